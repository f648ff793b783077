"""Announces and amends what turns and penalties do to the scores."""

from collections.abc import Iterable
from functools import partial

from voicehost.conversation.ending import announce_winners
from voicehost.conversation.flows import Asking, Flow, confirm, say
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.games.listen_up import rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Adjusted, Ending, Reason, Scored, Stage


def _live(game: ListenUp) -> bool:
    return game.state.phase in (Stage.DESCRIBING, Stage.ANSWERING)


def _turn(game: ListenUp) -> Asking[Scored | None]:
    """The turn that a call is about: the one in play, or the last while it can be amended."""
    turn = rules.in_play(game.state) if _live(game) else game.state.amendable
    if turn is None:
        yield say("listen-up.nothing_to_amend")
    return turn


def _rule(game: ListenUp, fact: Scored | Adjusted | rules.Undone) -> Flow:
    """Save a ruling, and announce exactly what it changed."""
    before = game.state.scores
    yield from game.record(fact)
    order, scores = fact.points if isinstance(fact, Scored) else (), game.state.scores
    yield from game.say_points({name: scores[name] - before[name] for name in (*order, *scores)})


def _end(game: ListenUp, result: Scored) -> Flow:
    yield from _rule(game, result)
    if not game.state.over and not game.evening.preferences.brief:
        yield from game.say_scores()
    yield from game.go_on()


def _reveal(game: ListenUp) -> Flow:
    if _live(game) and game.card and not game.state.revealed:
        yield from game.reveal(game.card)


def score(game: ListenUp, right: Iterable[str]) -> Flow:
    result = rules.answered(game.state, rules.in_play(game.state), right)
    yield from _reveal(game)
    yield Cue(Earcon.RIGHT if result.right else Earcon.WRONG)
    heard = [answer for answer in result.answers if not answer.unheard]
    for answer in heard:
        verdict = "right" if answer.player in result.right else "wrong" if answer.said else "passed"
        yield say(f"listen-up.{verdict}", name=answer.player, said=answer.said)
    if others := [name for name in result.right if all(answer.player != name for answer in heard)]:
        yield say("listen-up.got_it", names=others)
    for answer in heard:
        if answer.lookalike and answer.player not in result.right:
            yield say("listen-up.lookalike", name=answer.player, said=answer.said)
    if game.card and any(player.by_ear for player in game.table.players):
        yield from game.trace(game.card)
    yield from _end(game, result)


def _trace(game: ListenUp, _: Command) -> Flow:
    card = game.card_at(game.state.last.card) if game.state.last else None
    # After a reshuffle the last card may be on top again.
    yield from (
        game.trace(card) if card and card.picture and card != game.card else [say("listen-up.no_picture")]
    )


def adjust(game: ListenUp, fact: Adjusted) -> Flow:
    yield Cue(Earcon.PENALTY if fact.points < 0 else Earcon.RIGHT)
    yield say(f"listen-up.because_{fact.reason}", name=fact.player)
    yield from _rule(game, fact)
    if game.state.over:
        yield from announce_winners(game)


def spoil(game: ListenUp, *, by_leader: bool = True) -> Flow:
    yield say("listen-up.spoiled" if by_leader else "listen-up.out", leader=game.state.leader)
    yield from game.record(rules.Spoiled())
    yield from game.go_on()


def named_early(game: ListenUp, name: str) -> Flow:
    if turn := (yield from _turn(game)):
        yield Cue(Earcon.PENALTY)
        yield say("listen-up.named_early", name=name)
        yield from _reveal(game)
        yield from _end(game, rules.named_early(game.state, turn, name, game.table.house))


def said_answer(game: ListenUp, name: str | None) -> Flow:
    yield from named_early(game, name) if name in game.state.artists else spoil(game, by_leader=bool(name))


def _artist(game: ListenUp, name: str | None) -> Asking[str | None]:
    """The name, if it is an artist's in the turn that a call is about."""
    turn = yield from _turn(game)
    if turn and name not in game.table.names:
        yield say("host.name_the_player")
    elif turn and name == game.state.leader_of(turn.turn):
        yield say("listen-up.was_leader", leader=name)
    else:
        return name if turn else None
    return None


def _report_question(game: ListenUp, command: Command) -> Flow:
    name = yield from _artist(game, command.player)
    if name and (yield from confirm(command, say("listen-up.confirm_question", name=name))):
        yield from adjust(game, rules.question(name))


def _report_answer(game: ListenUp, command: Command) -> Flow:
    name = command.player if _live(game) else (yield from _artist(game, command.player))
    if name and (yield from confirm(command, say("listen-up.confirm_named", name=name))):
        yield from said_answer(game, name) if _live(game) else named_early(game, name)


def _false_information(game: ListenUp, command: Command) -> Flow:
    if (turn := (yield from _turn(game))) is None:
        return
    leader = game.state.leader_of(turn.turn)
    if turn.ending is Ending.FALSE_INFORMATION:
        yield say("host.no_change")
    elif (yield from confirm(command, say("listen-up.confirm_false", leader=leader))):
        yield Cue(Earcon.PENALTY)
        yield say("listen-up.false_information", leader=leader)
        yield from _reveal(game)
        yield from _end(game, rules.false_information(game.state, turn))


def _overrule(right: bool, game: ListenUp, command: Command) -> Flow:
    if (turn := (yield from _turn(game))) is None:
        return
    wrong = [answer.player for answer in turn.answers if answer.said and answer.player not in turn.right]
    name = yield from _artist(game, command.slots.get("name", wrong[0] if len(wrong) == 1 else None))
    verb = "accept" if right else "reject"
    if name is None:
        return
    if turn.ending in (Ending.NAMED_EARLY, Ending.FALSE_INFORMATION):
        yield say("listen-up.turn_was_stopped")
    elif (name in turn.right) == right:
        yield say("host.no_change")
    elif (yield from confirm(command, say(f"listen-up.confirm_{verb}", name=name))):
        turn = game.state.amendable or turn  # another ruling may have come first
        yield say(f"listen-up.{verb}ed", name=name)
        if right:
            said = next((answer.said for answer in turn.answers if answer.player == name), "")
            yield from game.accept(game.card_at(turn.card), said)
        others = [it for it in turn.right if it != name]
        yield from _end(game, rules.answered(game.state, turn, [*others, name] if right else others))


def _point(points: int, game: ListenUp, command: Command) -> Flow:
    key, name = "listen-up.confirm_give" if points > 0 else "listen-up.confirm_take", command.player
    if name and (yield from confirm(command, say(key, name=name))):
        yield from adjust(game, Adjusted(name, points, Reason.TABLE))


def undo(game: ListenUp) -> Flow:
    state, undone = game.state, rules.undo(game.state)
    if undone is None:
        yield say("host.nothing_to_undo")
        return
    match state.rulings[-1].fact:
        case Adjusted(player=name, reason=reason):
            yield say(f"listen-up.undone_{reason}", name=name)
        case Scored(turn=turn):
            yield say("listen-up.undone_turn", leader=state.leader_of(turn))
        case _:
            yield say("listen-up.undone_spoiled")
    yield from _rule(game, undone)
    if undone.turn != state.turn or game.state.over:
        yield from game.go_on()


CALLS = Moves(
    "calls",
    {
        "false-information": _false_information,
        "asked": _report_question,
        "named": _report_answer,
        "give-point": partial(_point, 1),
        "take-point": partial(_point, -1),
    },
)
AMENDING = Moves(
    "amending", {"accept": partial(_overrule, True), "reject": partial(_overrule, False), "trace": _trace}
)
