"""Which word is dealt, and how it reaches the Sketchers."""

from voicehost.conversation.flows import Dismiss, Flow, awaiting, say, yes_no
from voicehost.core.card import Side
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.pile import Seen
from voicehost.core.records import Reseated
from voicehost.games.draw_the_line import ears, rules
from voicehost.games.draw_the_line.play import DrawTheLine


def _lacks_channels(game: DrawTheLine) -> bool:
    """In a race each player by ear needs a channel; the earpiece and the screen serve one each."""
    shared = [it.channel for it in game.table.players if it.by_ear and it.channel is not Channel.PHONE]
    return len(shared) > len({Channel.EARPIECE, Channel.SCREEN} & set(shared))


def _eligible(game: DrawTheLine, side: str | None = None) -> list[int]:
    table, every = game.table, range(len(game.cards))
    if table.player(game.sketchers[0]).channel is Channel.OWN:
        return []
    cards = [it for it in every if game.cards[it].side in (None, side or table.house.side)] or list(every)
    if game.by_ear(game.sketchers) and not table.house.any_word:
        cards = [it for it in cards if game.cards[it].path] or cards
    return list(game.easy_among(cards, [*game.sketchers, *game.guessers]))


def deal(game: DrawTheLine) -> Flow:
    yield Dismiss()
    yield from game.record(game.state.pile.deal(_eligible(game)))


def prepare(game: DrawTheLine) -> Flow:
    game.forget_race()
    whole_turns = game.table.house.whole_turns or _lacks_channels(game)
    unbegun = not (game.state.turns or game.state.word.seen)
    if unbegun and whole_turns != (game.state.turns is not None):
        yield from game.record(rules.WholeTurns(whole_turns))
        yield say("draw-the-line.whole_turns" if whole_turns else "draw-the-line.race_after_all")
    yield game.round_event()
    word, pile, side = game.state.word, game.state.pile, game.table.house.side
    known = word.seen and word.card is not None and _eligible(game)
    if not known and not (
        word.dealt and (word.card in _eligible(game) if _eligible(game) else word.card is None)
    ):
        other = next(it.value for it in Side if it != side)
        if pile.deal(_eligible(game)).reshuffled and not pile.deal(_eligible(game, other)).reshuffled:
            sides = {"side": say(f"setup.side_{side}"), "other": say(f"setup.side_{other}")}
            if (yield from yes_no(say("draw-the-line.side_ran_out", **sides), passing=True)):
                yield Reseated(game.table.with_rules(side=other))
        yield from deal(game)
    yield from invite(game)


def say_round(game: DrawTheLine, *, in_full: bool = False) -> Flow:
    state = game.state
    if not state.turns:
        yield say("draw-the-line.round", round=state.round + 1)
    if state.round == state.last_round:
        yield say("host.last_round")
    if set(state.pages.values()) == {1} and len(state.playing) > 1 and not in_full:
        yield say("draw-the-line.all_sketch", names=state.holders)
        return
    for team in state.playing:
        yield say("draw-the-line.sketches", name=state.sketchers[team], team=team, page=state.pages[team])


def invite(game: DrawTheLine) -> Flow:
    if not game.state.word.dealt:
        return (yield from game.go_on())
    yield from say_round(game)
    channels = {game.table.player(name).channel for name in game.sketchers}
    typed = Channel.SCREEN in channels and not game.evening.world.equipment.voice
    manner = "phone" if channels == {Channel.PHONE} else "typed" if typed else "voice"
    if game.card and (missing := game.evening.unreached(game.sketchers)):
        yield say("phones.join_first", names=missing)
    else:
        yield say(f"draw-the-line.invite_{manner if game.card else 'own'}", count=len(game.sketchers))
    if names := game.by_ear(game.guessers):
        yield say("draw-the-line.make_noises", names=names, count=len(names))
    yield awaiting("ready")
    yield from ears.welcome(game)


def my_word(game: DrawTheLine, command: Command) -> Flow:
    if command.heard.speaker in game.table.names and command.heard.speaker not in game.sketchers:
        yield say("draw-the-line.sketchers_only", names=game.sketchers)
        return
    if not game.state.word.dealt:
        yield from deal(game)
    if (card := game.card) is None:
        return (yield from game.prompt())
    yield from game.record(Seen())
    # A Sketcher by ear goes last, and so keeps the earpiece.
    holders = sorted(game.sketchers, key=lambda name: game.table.player(name).by_ear)
    word = game.language.line("draw-the-line.word", answer=card.answer)
    if (yield from game.secrets.deliver(holders, word, card)) and not game.racing:
        yield from ears.hand_over_earpiece(game)
        yield from ears.offer_paths(game)
        yield say("draw-the-line.penalties")
        yield say("draw-the-line.prepare")
        yield awaiting("ready")


def new_word(game: DrawTheLine, _: Command) -> Flow:
    yield from game.record(rules.Replayed())
    yield say("draw-the-line.new_word")
    yield from game.go_on()
