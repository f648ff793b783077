"""Undo, redo, and the questions that settle an argument: why, and who said what."""

from voicehost.conversation import seating
from voicehost.conversation.flows import Flow, may_void, say
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.seats import last_request, next_request
from voicehost.games.draw_the_line import results, rules, seats
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Awarded, Decided, Forgiven, Missed, Regrouped


def _revert(game: DrawTheLine, change: rules.Change) -> Flow:
    before, fact = game.state, change.fact
    request = last_request(before.changes)
    yield from game.record(*[rules.Reverted()] * len(request))
    if teams := [it.fact.team for it in reversed(request) if isinstance(it.fact, Awarded)]:
        yield say("draw-the-line.undone_award", team=teams if teams[1:] else teams[0])
        yield from game.say_scores()
    else:
        yield say("draw-the-line.undone_teams") if isinstance(fact, Regrouped) else seating.undone(fact)
    yield from seats.carry_on(game, before)


def undo(game: DrawTheLine, command: Command) -> Flow:
    state, fact = game.state, rules.undo(game.state)
    if state.newest_change:
        return (yield from _revert(game, state.newest_change))
    if fact is None:
        yield say("host.nothing_to_undo")
        return
    if not isinstance(fact, Forgiven):
        agreed = yield from may_void(command, say("draw-the-line.confirm_void"))
        if not agreed or rules.undo(game.state) != fact:
            return
    game.accepted = None
    yield from game.record(fact)
    if isinstance(fact, Forgiven):
        yield say("draw-the-line.undone_x", team=fact.team, count=game.state.errors[fact.team])
    elif isinstance(fact, rules.TurnVoided):
        yield say("draw-the-line.undone_turn")
    else:
        yield say("draw-the-line.undone_round")
        yield from game.say_scores()
    yield from [game.round_event()] if game.racing else game.go_on()


def _redo(game: DrawTheLine, _: Command) -> Flow:
    before = game.state
    if not before.undone:
        yield say("host.nothing_to_redo")
        return
    yield say("host.redone")
    match fact := before.undone[-1]:
        case Missed(team, said):
            yield from results.wrong(game, team, said)
        case Decided():
            yield from results.amend(game, fact)
        case _:
            yield from game.record(*next_request(before.undone))
            yield from seats.carry_on(game, before) if isinstance(fact, rules.Changing) else game.go_on()


def _why(game: DrawTheLine, command: Command) -> Flow:
    state = game.state
    award = state.newest_change.fact if state.newest_change else None
    if isinstance(award, Awarded):
        yield say("draw-the-line.why_award")
        yield from game.say_points({award.team: award.points})
    elif state.word.misses:
        yield from _what_said(game, command)
        yield say("draw-the-line.why_x")
    elif state.results:
        winner = state.results[-1].winner
        yield say("draw-the-line.why_won" if winner else "draw-the-line.why_nobody", team=winner)
    else:
        yield say("host.nothing_to_explain")


def _what_said(game: DrawTheLine, command: Command) -> Flow:
    state, asked = game.state, game.team_of(command) if {"name", "team"} & command.slots.keys() else None
    misses = [it for it in (state.word if game.racing else state.previous).misses if it.said]
    teams = [team for team in dict.fromkeys(it.team for it in misses) if asked in (None, team)]
    for team in teams:
        yield say("draw-the-line.guessed", team=team, said=[it.said for it in misses if it.team == team])
    if not teams:
        yield say("host.nothing_said")


DISPUTES = Moves("disputes", {"redo": _redo, "why": _why, "what-said": _what_said}, standing=True)
