"""The leader's card, and its picture a part at a time."""

from collections.abc import Callable

from voicehost.conversation import picture_by_ear
from voicehost.conversation.flows import Flow, awaiting, say
from voicehost.conversation.pad_by_ear import Told
from voicehost.conversation.structure import Move, Moves
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.pile import Seen
from voicehost.games.listen_up import replaying
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Stage
from voicehost.language.pictures.mind import gist, short_steps, step_of_part, usually_drawn
from voicehost.language.words.numbers import number

WHISPERED_PARTS = 4  # more would not fit in five seconds


def invite(game: ListenUp) -> Flow:
    """How this leader gets the card."""
    channel = game.table.player(game.state.leader).channel
    typed = channel is Channel.SCREEN and not game.evening.world.equipment.voice
    if game.card and (missing := game.evening.unreached([game.state.leader])):
        yield say("phones.join_first", names=missing)
    elif game.card:
        manner = "_phone" if channel is Channel.PHONE else "_typed" if typed else ""
        yield say(f"listen-up.invite{manner}")


def help_by_ear(game: ListenUp) -> Flow:
    if game.table.player(game.state.leader).by_ear and game.card and game.state.phase is not Stage.ANSWERING:
        yield say(f"by-ear.help_steps_{game.state.phase}")
    if game.state.phase is Stage.DESCRIBING and any(player.by_ear for player in game.table.players):
        yield say("by-ear.help_replay")


def my_card(game: ListenUp, command: Command) -> Flow:
    card, player = game.card, game.table.player(game.state.leader)
    if not (yield from game.from_leader(command.heard)):
        return
    if card is None:
        yield from game.prompt()
        return
    line, whispered = game.language.line, player.channel is Channel.WHISPER
    parts = [part.name for part in card.picture][: WHISPERED_PARTS if whispered else None]
    text = line(
        "listen-up.card" if parts else "listen-up.card_word", answer=card.answer, parts=", ".join(parts)
    )
    by_ear = player.by_ear and bool(card.picture)
    if by_ear and game.secrets.can_prompt(player.name):
        game.step = 0
        text = f"{text} {_words(game, card, 0)}"
    elif by_ear:
        text = line("by-ear.card_and_gist", answer=card.answer, gist=gist(card))
    elif player.by_ear and usually_drawn(card):
        text = line("by-ear.card_usually", answer=card.answer, gist=usually_drawn(card))
    yield from game.record(Seen())
    if (yield from game.secrets.deliver([player.name], text, card)) and game.state.phase is Stage.READY:
        yield say("by-ear.offer_steps" if by_ear and whispered else "listen-up.say_ready", leader=player.name)
        yield awaiting("ready", player.name)


def _steps(game: ListenUp, card: Card) -> list[str]:
    return picture_by_ear.steps(card, exact=game.exact, named=True)


def _words(game: ListenUp, card: Card, step: int) -> str:
    steps, line, leader = _steps(game, card), game.language.line, game.state.leader
    if step:
        return steps[step - 1] if step < len(steps) else line("by-ear.last_step", step=steps[-1])
    if not game.secrets.can_prompt(leader) and not game.exact:
        return " ".join(steps)  # one whisper, rather than one for each
    whole, brief = picture_by_ear.opening(card, exact=game.exact), game.table.player(leader).brief
    return line("by-ear.overview", brief=brief, wake=game.evening.preferences.wake_word, overview=whole)


def _for_leader(words: Callable[[ListenUp, Card, Command], Told]) -> Move:
    """A move that tells the leader more of the picture."""

    def move(game: ListenUp, command: Command) -> Flow:
        card, leader = game.card, game.state.leader
        if not (yield from game.from_leader(command.heard)):
            return
        if card is None or not card.picture:
            yield say("listen-up.no_picture")
        elif game.state.phase is Stage.DESCRIBING and not game.secrets.can_prompt(leader):
            yield say("listen-up.no_private_channel", leader=leader)
        else:
            yield from game.record(Seen())
            yield from game.secrets.tell(leader, *words(game, card, command))

    return move


def _at(game: ListenUp, card: Card, step: int) -> Told:
    game.step = min(max(step, 0), len(_steps(game, card)))
    return _words(game, card, game.step), ()


def _stepping(by: int) -> Move:
    """An artist steps through the leader's words with the same three commands."""
    for_leader = _for_leader(
        lambda game, card, _: _at(game, card, 0 if game.step is None else game.step + by)
    )

    def move(game: ListenUp, command: Command) -> Flow:
        speaker, leader = command.heard.speaker, game.table.player(game.state.leader)
        artist = speaker != leader.name if speaker else by < 1 and game.step is None and not leader.by_ear
        if game.state.phase is Stage.DESCRIBING and (artist or (not speaker and game.replayed is not None)):
            yield from replaying.move_by(game, by)
        else:
            yield from for_leader(game, command)

    return move


def _restyle(game: ListenUp, card: Card, command: Command) -> Told:
    game.exact = command.name == "exact"
    return _at(game, card, 0)


def _part(game: ListenUp, card: Card, command: Command) -> Told:
    """By its name, or by its number, which the table may overhear."""
    steps, line = short_steps(card), game.language.line
    asked = command.slots.get("number") or command.slots.get("words", "")
    named = step_of_part(steps, asked)
    step = number(asked) or 0 if named is None else named + 1
    if not 1 <= step <= len(steps):
        parts = (line("by-ear.part", number=place, part=it.part) for place, it in enumerate(steps, 1))
        return line("by-ear.no_part", parts="; ".join(parts)), ()
    game.exact = False
    return _at(game, card, step)[0], steps[step - 1].strokes


def _where(game: ListenUp, card: Card, command: Command) -> Told:
    if step_of_part(short_steps(card), command.slots.get("words", "")) is not None:
        return _part(game, card, command)
    return picture_by_ear.where_is(
        game.language, card, command, len(short_steps(card)), exact=False, named=True
    )


def _trace(game: ListenUp, card: Card, _: Command) -> Told:
    """Before the first step, the whole picture."""
    count = game.step or len(_steps(game, card))
    return game.language.line("by-ear.so_far"), picture_by_ear.traced(card, count, exact=game.exact)


def enough(game: ListenUp, _: Command) -> Flow:
    game.step = None
    yield awaiting("ready", game.state.leader)


def _follows(game: ListenUp) -> bool:
    return game.step is not None or game.table.player(game.state.leader).by_ear


geometry = _for_leader(lambda game, card, _: _at(game, card, 0))
STEPS = {"next": _stepping(1), "back": _stepping(-1), "again": _stepping(0)}
_PARTS = {"part": _for_leader(_part)}
_SHAPES = {
    "exact": _for_leader(_restyle),
    "short-steps": _for_leader(_restyle),
    "where-shape": _for_leader(_where),
    "trace-shapes": _for_leader(_trace),
}
# A part's name would give the card away.
BEFORE_DESCRIBING = tuple(
    Moves(context, moves, _follows, typed_in_private=True)
    for context, moves in (("shapes", _SHAPES), ("parts", _PARTS))
)
WHILE_DESCRIBING = (
    Moves("shapes-aside", _SHAPES | _PARTS, _follows, typed_in_private=True),
    replaying.REPLAYING,
)
