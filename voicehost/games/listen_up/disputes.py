"""Undo, redo, and the questions that settle an argument: why, and who said what."""

from voicehost.conversation import seating
from voicehost.conversation.flows import Flow, Line, confirm, may_void, say
from voicehost.conversation.structure import Moves
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.seats import last_request, next_request
from voicehost.games.listen_up import answers, results, rules, seats
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import (
    Adjusted,
    Answered,
    Ending,
    Reason,
    Ruling,
    Scored,
    Skipped,
    Spoiled,
    State,
)


def _undone(state: State, ruling: Ruling) -> Line:
    match fact := ruling.fact:
        case Scored(turn=turn):
            kind = "turn" if rules.voids_a_turn(state) else "amendment"
            return say(f"listen-up.undone_{kind}", leader=state.leader_of(turn))
        case Spoiled():
            return say("listen-up.undone_spoiled")
        case Skipped(name):
            return say("listen-up.undone_skip", name=name)
        case rules.BroughtForward(name):
            return say("listen-up.undone_next", name=name)
    return seating.undone(fact)


def undo(game: ListenUp, command: Command) -> Flow:
    state = game.state
    if answer := state.newest_answer:
        return (yield from answers.withdraw(game, answer.player))
    if not state.rulings:
        yield say("host.nothing_to_undo")
        return
    ruling = state.rulings[-1]
    if isinstance(ruling.fact, Scored) and rules.voids_a_turn(state):
        line = say("listen-up.confirm_void", leader=state.leader_of(ruling.fact.turn))
        if not (yield from may_void(command, line)) or game.state.rulings[-1:] != (ruling,):
            return
    state, game.accepted = game.state, None
    request = last_request(state.rulings)
    if isinstance(ruling.fact, Adjusted):
        names = [name for it in reversed(request) for name in it.points]
        yield say(f"listen-up.undone_{ruling.fact.reason}", name=names if request[1:] else names[0])
    else:
        yield from (_undone(state, it) for it in request)
    yield from results.rule(game, (rules.undo(game.state) for _ in request))
    if isinstance(ruling.fact, rules.Reseating):
        yield from seats.carry_on(game, state)
    elif game.state.turn != state.turn or game.state.over:
        yield from game.go_on()


def _redo(game: ListenUp, _: Command) -> Flow:
    before = game.state
    if not before.undone:
        yield say("host.nothing_to_redo")
        return
    yield say("host.redone")
    yield from results.rule(game, next_request(before.undone))
    fact = before.undone[-1]
    if isinstance(fact, Answered | Scored) or game.state.over:
        yield from game.go_on() if game.state.phase is not rules.Stage.DESCRIBING else ()
    elif isinstance(fact, rules.Reseating):
        yield from seats.carry_on(game, before)


def _why(game: ListenUp, command: Command) -> Flow:
    """The last change of score, or the last turn that the named player had a part in."""
    state, name = game.state, next(iter(command.named), None)
    facts = (it.fact for it in reversed(state.rulings))
    fact = next(
        (
            it
            for it in facts
            if isinstance(it, Scored) or (isinstance(it, Adjusted) and name in (None, it.player))
        ),
        None,
    )
    if fact is None:
        yield say("host.nothing_to_explain")
    elif isinstance(fact, Adjusted):
        yield say(f"listen-up.because_{fact.reason}", name=fact.player)
        yield from game.say_points({fact.player: fact.points})
    else:
        for_leader, for_artist = rules.POINTS[fact.kind]
        key = "nobody" if fact.ending is Ending.ANSWERED and not fact.right else fact.ending
        yield say(
            f"listen-up.why_{key}",
            leader=state.leader_of(fact.turn),
            kind=say(f"listen-up.a_{fact.kind}"),
            names=fact.right,
            name=fact.offender,
            for_leader=for_leader,
            for_artist=for_artist,
        )
        for answer in (it for it in fact.answers if it.player == name and name not in fact.right):
            yield say("listen-up.said" if answer.said else "listen-up.passed", name=name, said=answer.said)
        yield from game.say_points(fact.points)
    if name:
        yield say("listen-up.total", name=name, count=state.scores[name])


def _what_said(game: ListenUp, command: Command) -> Flow:
    """An answer on a phone stays sealed until the reveal."""
    state = game.state
    given = state.answers or (state.last.answers if state.last else ())
    wanted = [it for it in given if it.player in command.named or not command.named]
    for answer in wanted:
        sealed = (
            state.answers and not state.revealed and game.table.player(answer.player).channel is Channel.PHONE
        )
        key = "sealed" if sealed or answer.unheard else "said" if answer.said else "passed"
        yield say(f"listen-up.{key}", name=answer.player, said="" if sealed else answer.said)
    if not wanted:
        yield say("host.nothing_said")


def _let_off(game: ListenUp, command: Command) -> Flow:
    owed = rules.penalties(game.state)
    speaker = (command.heard.speaker,) if "myself" in command.slots else ()
    name = next((it for it in (*command.named, *speaker) if it in owed), next(iter(owed)))
    # "He wasn't asking Ada" names only the leader.
    others = [it for it in command.named if it != game.state.leader or not command.in_own_words]
    if others and name not in command.named:
        yield say("listen-up.no_penalty", name=others[0])
    elif (yield from confirm(command, say("listen-up.confirm_let_off", name=name))):
        points = rules.penalties(game.state).get(name)
        yield from (
            results.adjust(game, Adjusted(name, points, Reason.TABLE)) if points else [say("host.no_change")]
        )


PENALISED = Moves("penalised", {"let-off": _let_off}, lambda it: rules.penalties(it.state), standing=True)
DISPUTES = Moves("disputes", {"redo": _redo, "why": _why, "what-said": _what_said}, standing=True)
