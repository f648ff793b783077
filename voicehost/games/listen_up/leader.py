"""The leader's card, and its picture a shape at a time."""

from voicehost.conversation.flows import Flow, awaiting, say
from voicehost.conversation.structure import Move
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.pile import Seen
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Stage
from voicehost.language.pictures.geometry import overview, steps

WHISPERED_PARTS = 4  # more would not fit in five seconds


def invite(game: ListenUp) -> Flow:
    """How this leader gets the card."""
    channel = game.table.player(game.state.leader).channel
    typed = channel is Channel.SCREEN and not game.evening.world.equipment.voice
    if game.card:
        manner = "_phone" if channel is Channel.PHONE else "_typed" if typed else ""
        yield say(f"listen-up.invite{manner}")


def help_by_ear(game: ListenUp) -> Flow:
    if game.table.player(game.state.leader).by_ear and game.card:
        yield say(f"listen-up.help_steps_{game.state.phase}")
    if game.state.phase is Stage.DESCRIBING and any(player.by_ear for player in game.table.players):
        yield say("listen-up.help_replay")


def my_card(game: ListenUp, command: Command) -> Flow:
    card, player = game.card, game.table.player(game.state.leader)
    if not (yield from game.from_leader(command.heard)):
        return
    if card is None:
        yield from game.prompt()
        return
    parts = [part.name for part in card.picture][
        : WHISPERED_PARTS if player.channel is Channel.WHISPER else None
    ]
    key = "listen-up.card" if parts else "listen-up.card_word"
    text = game.language.line(key, answer=card.answer, parts=", ".join(parts))
    by_ear = player.by_ear and bool(card.picture)
    if by_ear and game.secrets.can_prompt(player.name):
        game.step = 0
        text = f"{text} {_words(game)}"
    yield from game.record(Seen())
    if (yield from game.secrets.deliver([player.name], text, card)) and game.state.phase is Stage.READY:
        offer = by_ear and player.channel is Channel.WHISPER
        yield say("listen-up.offer_shapes" if offer else "listen-up.say_ready", leader=player.name)
        yield awaiting("ready", player.name)


def _words(game: ListenUp) -> str:
    assert game.card and game.step is not None
    shapes, brief = steps(game.card.picture), game.table.player(game.state.leader).brief
    if game.step == 0:
        wake, whole = game.evening.preferences.wake_word, overview(game.card.picture)
        return game.language.line("listen-up.overview", brief=brief, wake=wake, overview=whole)
    if game.step < len(shapes):
        return shapes[game.step - 1]
    return game.language.line("listen-up.last_shape", shape=shapes[-1])


def _step_to(game: ListenUp, command: Command, step: int) -> Flow:
    card, leader = game.card, game.state.leader
    if not (yield from game.from_leader(command.heard)):
        return
    if card is None or not card.picture:
        yield say("listen-up.no_picture")
    elif game.state.phase is Stage.DESCRIBING and not game.secrets.can_prompt(leader):
        yield say("listen-up.no_private_channel", leader=leader)
    else:
        game.step = min(step, len(steps(card.picture)))
        yield from game.record(Seen())
        yield from game.secrets.tell(leader, _words(game))


def geometry(game: ListenUp, command: Command) -> Flow:
    yield from _step_to(game, command, 0)


def enough(game: ListenUp, _: Command) -> Flow:
    game.step = None
    yield awaiting("ready", game.state.leader)


STEPS: dict[str, Move] = {
    "next": lambda game, it: _step_to(game, it, 0 if game.step is None else game.step + 1),
    "back": lambda game, it: _step_to(game, it, (game.step or 1) - 1),
    "again": lambda game, it: _step_to(game, it, game.step or 0),
}
