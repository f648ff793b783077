"""Announces and amends what turns and penalties do to the scores."""

from collections.abc import Iterable
from functools import partial

from voicehost.conversation.ending import announce_winners
from voicehost.conversation.flows import Asking, Flow, confirm, say
from voicehost.conversation.seating import ask_whom
from voicehost.conversation.structure import Moves
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.seats import as_one
from voicehost.games.listen_up import rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Adjusted, Ending, Reason, Scored, Stage
from voicehost.language.words.matching import mentions

COMEBACK = 2  # points behind
MOST_POINTS = 100  # in one ruling


def _live(game: ListenUp) -> bool:
    return game.state.phase in (Stage.DESCRIBING, Stage.ANSWERING)


def _turn(game: ListenUp) -> Asking[Scored | None]:
    """The turn that a call is about: the one in play, or the last while it can be amended."""
    turn = rules.in_play(game.state) if _live(game) else game.state.amendable
    if turn is None:
        yield say("listen-up.nothing_to_amend")
    return turn


def rule(game: ListenUp, facts: Iterable[rules.Fact | None]) -> Flow:
    """Save the rulings of one request, and announce exactly what they changed."""
    before, fact = game.state, None
    for fact in facts:
        yield from game.record(fact)
    order, totals = fact.points if isinstance(fact, Scored) else (), game.state.totals
    changes = {name: totals[name] - before.totals.get(name, totals[name]) for name in (*order, *totals)}
    if any(changes.values()) or isinstance(fact, Scored):
        yield from game.say_points(changes)


def _mark(game: ListenUp, before: rules.State) -> Flow:
    """The full scores only when the lead changes, or a time round ends."""
    state = game.state
    if state.over:
        return
    first, new_lead = state.winners[0], state.winners != before.winners
    if (
        new_lead
        and state.winners == [first]
        and max(before.scores.values()) - before.scores[first] >= COMEBACK
    ):
        yield say("host.comeback", name=first)
    if (new_lead or state.order.round != before.order.round) and not game.evening.preferences.brief:
        yield from game.say_scores()


def _end(game: ListenUp, result: Scored) -> Flow:
    before = game.state
    yield from rule(game, [result])
    yield from _mark(game, before)
    yield from game.go_on()


def _reveal(game: ListenUp) -> Flow:
    if _live(game) and game.card and not game.state.revealed:
        yield from game.reveal(game.card)


def score(game: ListenUp, right: Iterable[str]) -> Flow:
    """The table has heard each answer and its echo, so only those that were sealed are read out."""
    before, card = game.state, game.card
    result = rules.answered(before, rules.in_play(before), right)
    yield from _reveal(game)
    yield Cue(Earcon.RIGHT if result.right else Earcon.WRONG)
    yield from game.record(result)
    for answer in (it for it in result.answers if it.said and it.player not in result.right):
        if answer.lookalike:
            yield say("listen-up.lookalike", name=answer.player, said=answer.said)
        elif game.table.player(answer.player).channel is Channel.PHONE:
            yield say("listen-up.said", name=answer.player, said=answer.said)
    if result.right:
        each = say("listen-up.each", count=len(result.right), points=rules.POINTS[result.kind][1])
        yield say("listen-up.got_it", names=result.right, each=each)
        yield from game.say_points({before.leader: result.points[before.leader]})
    else:
        yield say("listen-up.nobody_got_it")
    if not (before.revealed or all(it.channel is Channel.PHONE for it in game.table.players)):
        yield say("listen-up.show_drawings")
    if card and any(player.by_ear for player in game.table.players):
        yield from game.trace(card)
    yield from _mark(game, before)
    yield from game.go_on()


def _trace(game: ListenUp, _: Command) -> Flow:
    card = game.card_at(game.state.last.card) if game.state.last else None
    # After a reshuffle the last card may be on top again.
    yield from (
        game.trace(card) if card and card.picture and card != game.card else [say("listen-up.no_picture")]
    )


def adjust(game: ListenUp, *facts: Adjusted) -> Flow:
    fact = facts[-1]
    yield Cue(Earcon.PENALTY if fact.points < 0 else Earcon.RIGHT)
    yield say(f"listen-up.because_{fact.reason}", name=fact.player)
    yield from rule(game, as_one(facts))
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
    if turn and name == game.state.leader_of(turn.turn):
        yield say("listen-up.was_leader", leader=name)
    elif turn and name not in game.state.artists_of(turn.turn):
        yield say("listen-up.no_artist", name=name) if name else say("host.name_the_player")
    else:
        return name if turn else None
    return None


def _accused(game: ListenUp, command: Command) -> Asking[str | None]:
    """In "Ben asked Ada how big it is", the artist."""
    names = yield from ask_whom(game, command)
    return next((name for name in names if name != game.state.leader), next(iter(names), None))


def _report_question(game: ListenUp, command: Command) -> Flow:
    named = yield from _accused(game, command)
    name = named and (yield from _artist(game, named))
    if name and (yield from confirm(command, say("listen-up.confirm_question", name=name))):
        yield from adjust(game, rules.question(name))


def _gives_away(game: ListenUp, command: Command) -> bool:
    """Whether a report may be of the card itself, and not of some other thing that was said."""
    said = command.slots.get("said", "")
    return "early" in command.slots or game.card is None or mentions(said, game.card)


def _foul(game: ListenUp, command: Command) -> Flow:
    fouls, leader = game.table.house.fouls, game.state.leader
    if fouls != "penalty":
        yield say("listen-up.fouls_off" if fouls == "off" else "listen-up.foul_called", leader=leader)
    elif (yield from confirm(command, say("listen-up.confirm_called_foul", leader=leader))):
        yield from adjust(game, Adjusted(leader, -1, Reason.FOUL))


def report_foul(game: ListenUp, command: Command) -> Flow:
    """ "Ben said kite" is another matter if Ben is an artist, or the card is a kite."""
    said = command.slots.get("said", "")
    by_artist = command.named and game.state.leader not in command.named
    if (game.card and mentions(said, game.card)) or (by_artist and _gives_away(game, command)):
        yield from _report_answer(game, command)
    elif by_artist:
        yield say("listen-up.leaders_foul", leader=game.state.leader)
    else:
        yield from _foul(game, command)


def _report_answer(game: ListenUp, command: Command) -> Flow:
    if command.in_own_words and "early" not in command.slots and not _live(game):
        return (yield from _overrule(True, game, command))  # "Tom said magnet": he was misheard
    name = yield from _accused(game, command)
    if name == game.state.leader and command.in_own_words and not _gives_away(game, command):
        return (yield from _foul(game, command))
    name = name if _live(game) or not name else (yield from _artist(game, name))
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
        before, result = game.state, rules.false_information(game.state, turn)
        yield say("listen-up.false_information", leader=leader, count=-result.points[leader])
        if any(turn.points.values()):
            yield say("listen-up.turn_withdrawn")
        yield from _reveal(game)
        yield from game.record(result)
        yield from _mark(game, before)
        yield from game.go_on()


def _disputed(game: ListenUp, command: Command, turn: Scored, right: bool) -> Asking[tuple[str, ...]]:
    """Whose answers are meant: by name, by the answer itself, or the only one that it could be."""
    leader = game.state.leader_of(turn.turn)
    if named := tuple(it for it in command.named if it != leader) or command.named:
        return named
    open_ = [it for it in turn.answers if it.said and (it.player in turn.right) != right]
    quoted = [it for it in open_ if mentions(command.slots.get("said", ""), Card(it.said))]
    if quoted or len(open_) == 1:
        return tuple(it.player for it in quoted or open_)
    return (yield from ask_whom(game, command))


def _overrule(right: bool, game: ListenUp, command: Command) -> Flow:
    if (turn := (yield from _turn(game))) is None:
        return
    disputed, verb = (yield from _disputed(game, command, turn, right)), "accept" if right else "reject"
    for name in disputed:
        if not (yield from _artist(game, name)):
            return
    names = [name for name in disputed if (name in turn.right) != right]
    if turn.ending in (Ending.NAMED_EARLY, Ending.FALSE_INFORMATION):
        yield say("listen-up.turn_was_stopped")
    elif disputed and not names:
        yield say("host.no_change")
    elif names and (yield from confirm(command, say(f"listen-up.confirm_{verb}", name=names))):
        if (turn := game.state.amendable) is None:  # another ruling may have come first
            yield say("listen-up.nothing_to_amend")
            return
        yield say(f"listen-up.{verb}ed", name=names)
        said = next((answer.said for answer in turn.answers if answer.player in names and right), "")
        yield from game.accept(game.card_at(turn.card), said)
        others = [it for it in turn.right if it not in names]
        yield from _end(game, rules.answered(game.state, turn, [*others, *names] if right else others))


def _points(sign: int, game: ListenUp, command: Command) -> Flow:
    points = game.points_asked(command, sign, command.named)
    count, everyone = abs(points), "everyone" in command.slots and not command.named
    if "total" in command.slots and not points:
        return (yield from game.say_scores())
    if not 0 < count <= MOST_POINTS:
        yield say("host.points_range", most=MOST_POINTS)
        return
    names = game.state.players if everyone else (yield from ask_whom(game, command))
    giver = command.slots.get("giver")
    if names and (yield from game.confirm_points(command, points, names, giver)):
        changes = ((giver, -points), *((it, points) for it in names))
        facts = [
            Adjusted(str(it), change, Reason.TABLE) for it, change in changes if it in game.state.players
        ]
        yield from adjust(game, *facts) if facts else [say("host.no_change")]


CALLS = Moves(
    "calls",
    {
        "false-information": _false_information,
        "asked": _report_question,
        "named": _report_answer,
        "give-point": partial(_points, 1),
        "take-point": partial(_points, -1),
    },
)
AMENDING = Moves(
    "amending", {"accept": partial(_overrule, True), "reject": partial(_overrule, False), "trace": _trace}
)
