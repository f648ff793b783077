"""Announces and amends Xs and rounds."""

from voicehost.conversation.flows import Asking, Flow, confirm, say
from voicehost.conversation.structure import Move, Moves
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.guesser import trace_reveal
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.progress import corners_used
from voicehost.games.draw_the_line.rules import Decided, Forgiven, TurnTaken


def right(game: DrawTheLine, team: str, said: str) -> Flow:
    yield Cue(Earcon.RIGHT)
    yield say("draw-the-line.right" if said else "draw-the-line.accepted", team=team, said=said)
    yield from close(game, team)


def wrong(game: DrawTheLine, team: str, said: str) -> Flow:
    yield from game.record(rules.Missed(team, said))
    yield game.round_event()
    yield Cue(Earcon.WRONG)
    yield say("draw-the-line.wrong" if said else "draw-the-line.wrong_unheard", team=team, said=said)
    yield say("draw-the-line.xs", count=game.state.errors[team])
    if not game.state.standing:
        return (yield from close(game, None))
    if team not in game.state.standing:
        yield say("draw-the-line.benched", team=team)
    yield from _hint(game)


def _hint(game: DrawTheLine, *_: object) -> Flow:
    if not game.state.word.misses:
        yield say("draw-the-line.no_hint_yet")
    elif game.card is None:
        yield say("draw-the-line.read_hint")
    elif game.card.hint:
        yield say("draw-the-line.hint", hint=game.card.hint)


def close(game: DrawTheLine, winner: str | None) -> Flow:
    if game.card:
        yield from game.reveal(game.card)
        yield from trace_reveal(game, game.card)
    for fact in rules.close(game.state, winner, corners_used(game, game.state.playing[0])):
        yield from game.record(fact)
        if isinstance(fact, TurnTaken):
            key = "draw-the-line.no_icons" if fact.icons is None else "draw-the-line.icons_used"
            yield say(key, team=fact.team, count=fact.icons)
        elif isinstance(fact, Decided):
            yield from _announce(game, fact)
    yield from game.go_on()


def _announce(game: DrawTheLine, result: Decided) -> Flow:
    yield say("draw-the-line.won" if result.winner else "draw-the-line.nobody_won", team=result.winner)
    if result.winner and not game.state.over:
        yield from game.say_scores()


def replay(game: DrawTheLine, reason: str) -> Flow:
    yield say(f"draw-the-line.{reason}")
    if game.card:
        yield from game.reveal(game.card)
    yield from game.record(rules.Replayed())
    yield from game.go_on()


def _give_up(game: DrawTheLine, command: Command) -> Flow:
    if (yield from confirm(command, say("draw-the-line.confirm_give_up"))) and game.racing:
        yield from close(game, None)


def _spoiled(game: DrawTheLine, command: Command) -> Flow:
    if (yield from confirm(command, say("draw-the-line.confirm_spoiled"))) and game.racing:
        yield from replay(game, "spoiled")


def _may_overrule(game: DrawTheLine, command: Command, key: str, team: str) -> Asking[bool]:
    """Only those who knew the word can judge a guess (D10)."""
    state, speaker = game.state, command.heard.speaker
    round_ = state.round if game.racing else state.round - 1
    judges = [it.players[round_ % len(it.players)] for it in state.teams]
    if speaker in game.table.names and speaker not in judges:
        yield say("draw-the-line.sketchers_rule")
        return False
    return (yield from confirm(command, say(key, team=team))) and game.state.round == state.round


def _accept(game: DrawTheLine, command: Command) -> Flow:
    state, result = game.state, game.state.amendable
    if not game.racing and result is None:
        yield say("draw-the-line.nothing_to_overrule")
        return
    word = state.word if game.racing else state.previous
    named, own = game.team_of(command) if command.slots else None, game.team_of(command.heard)
    misses = [miss for miss in word.misses if named in (None, miss.team)]
    miss = next((it for it in reversed(misses) if it.team == own), misses[-1] if misses else None)
    team = named or (miss.team if miss else None)
    if team is None or (game.racing and team not in state.playing):
        yield say("draw-the-line.accept_whose", team=state.playing[0])
    elif result and result.winner == team:
        yield say("host.no_change")
    elif (yield from _may_overrule(game, command, "draw-the-line.confirm_accept", team)):
        yield Cue(Earcon.RIGHT)
        yield say("draw-the-line.accepted", team=team)
        yield from game.accept(game.card_at(word.card), miss.said if miss else "")
        yield from _amend(game, Decided(result.round, result.card, team)) if result else close(game, team)


def _reject(game: DrawTheLine, command: Command) -> Flow:
    result, named = game.state.amendable, game.team_of(command) if command.slots else None
    if result is None or result.winner is None or named not in (None, result.winner):
        yield say("draw-the-line.nothing_to_overrule")
    elif (yield from _may_overrule(game, command, "draw-the-line.confirm_reject", result.winner)):
        yield from _amend(game, Decided(result.round, result.card, None))


def _amend(game: DrawTheLine, result: Decided) -> Flow:
    yield from game.record(result)
    yield from _announce(game, result)
    yield from game.go_on()


def undo(game: DrawTheLine, _: Command) -> Flow:
    if (fact := rules.undo(game.state)) is None:
        yield say("host.nothing_to_undo")
        return
    yield from game.record(fact)
    if isinstance(fact, Forgiven):
        yield say("draw-the-line.undone_x", team=fact.team, count=game.state.errors[fact.team])
    elif isinstance(fact, rules.TurnVoided):
        yield say("draw-the-line.undone_turn")
    else:
        yield say("draw-the-line.undone_round")
        yield from game.say_scores()
    yield from [game.round_event()] if game.racing else game.go_on()


MOVES: dict[str, Move] = {"hint": _hint, "give-up": _give_up, "spoiled": _spoiled}
OVERRULING = Moves("overruling", {"accept": _accept, "reject": _reject})
