"""Listen Up!

A move is a function from the state to the facts that it causes, and `apply` folds a fact into the state.
Facts carry their points, so replaying a saved game judges nothing again. Their fields are stored.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce

from voicehost.core.card import Kind
from voicehost.core.clock import Began, Clocked, NotYet
from voicehost.core.house import HouseRules
from voicehost.core.limits import Count
from voicehost.core.pile import Dealt, Pile, Seen
from voicehost.core.seats import Continued, Ended, Joined, LastRound, Left, Renamed, after_redo, renamed
from voicehost.games.listen_up.order import Order

FEWEST_PLAYERS, MOST_PLAYERS = 3, 12

# For each right artist: the leader's points and the artist's (L7 to L9).
POINTS = {Kind.DRAWING: (1, 1), Kind.WORD: (2, 1), Kind.SPEED: (2, 2)}

Points = Mapping[str, int]


class Stage(StrEnum):
    READY = "ready"
    DESCRIBING = "describing"
    ANSWERING = "answering"
    OVER = "over"


class Ending(StrEnum):
    ANSWERED = "answered"
    NAMED_EARLY = "named-early"
    FALSE_INFORMATION = "false-information"
    UNDONE = "undone"


class Reason(StrEnum):
    QUESTION = "question"
    FOUL = "foul"
    TABLE = "table"


@dataclass(frozen=True)
class KindCalled:
    """The leader told the kind of a card from the table's own box."""

    kind: Kind


@dataclass(frozen=True)
class Finished:
    pass


@dataclass(frozen=True)
class Answered:
    player: str
    said: str  # empty for a pass
    right: bool = False
    lookalike: bool = False
    unheard: bool = False  # left for the table to rule on


@dataclass(frozen=True)
class Withdrawn:
    player: str


@dataclass(frozen=True)
class Revealed:
    """The card was shown before any answer was taken, for quick scoring."""


@dataclass(frozen=True)
class Adjusted:
    player: str
    points: int
    reason: Reason


@dataclass(frozen=True)
class Spoiled:
    pass


@dataclass(frozen=True)
class Scored:
    """A turn's result. A second one for the same turn replaces the first."""

    turn: Count
    card: Count | None
    kind: Kind
    ending: Ending
    points: Points
    right: tuple[str, ...] = ()
    offender: str | None = None
    answers: tuple[Answered, ...] = ()


@dataclass(frozen=True)
class Undone:
    points: Points
    turn: Count  # the turn that play goes on from


@dataclass(frozen=True)
class Skipped:
    player: str


@dataclass(frozen=True)
class BroughtForward:
    player: str
    passed: tuple[str, ...]  # the leaders who now wait


Reseating = Joined | Left | Renamed | Skipped | BroughtForward | LastRound | Ended
Fact = (
    Dealt | Seen | KindCalled | Began | Clocked | NotYet | Finished | Answered | Withdrawn | Revealed
    | Adjusted | Spoiled | Scored | Undone | Reseating | Continued
)  # fmt: skip


@dataclass(frozen=True)
class Ruling:
    """What undo takes back."""

    fact: Adjusted | Spoiled | Scored | Reseating
    points: Points
    replaced: Scored | None = None
    before: Order | None = None  # of a reseating
    continued: bool = False


@dataclass(frozen=True)
class State:
    order: Order
    kinds: tuple[Kind, ...]  # of each card
    pile: Pile
    totals: Points  # also of those who have left
    phase: Stage = Stage.READY
    dealt: bool = False
    seen: bool = False
    card: int | None = None
    kind: Kind | None = None
    left: float | None = None
    answers: tuple[Answered, ...] = ()
    answered_after: Points = field(default_factory=dict)  # so many rulings, for undo to take the newest
    revealed: bool = False
    last: Scored | None = None
    rulings: tuple[Ruling, ...] = field(default=(), repr=False)
    undone: tuple[Fact, ...] = field(default=(), repr=False)  # for redo, the next last

    @property
    def players(self) -> tuple[str, ...]:
        return self.order.players

    @property
    def scores(self) -> Points:
        return {player: self.totals[player] for player in self.players}

    @property
    def turn(self) -> int:
        return self.order.now

    @property
    def turns(self) -> int:
        return len(self.order.turns)

    @property
    def over(self) -> bool:
        return self.phase is Stage.OVER

    @property
    def leader(self) -> str:
        return self.leader_of(self.turn)

    @property
    def artists(self) -> tuple[str, ...]:
        return self.artists_of(self.turn)

    @property
    def winners(self) -> list[str]:
        return [player for player in self.players if self.scores[player] == max(self.scores.values())]

    @property
    def amendable(self) -> Scored | None:
        """The last turn's result stays open until the next leader is ready."""
        return self.last if self.phase in (Stage.READY, Stage.OVER) else None

    @property
    def newest_answer(self) -> Answered | None:
        """The last answer, if no ruling has come since and it can still be taken back."""
        open_ = self.answers and self.phase is Stage.ANSWERING and not self.revealed
        last = self.answers[-1] if open_ else None
        return last if last and self.answered_after[last.player] >= len(self.rulings) else None

    def leader_of(self, turn: int) -> str:
        return self.order.leader_of(turn)

    def artists_of(self, turn: int) -> tuple[str, ...]:
        return self.order.artists_of(turn)


def start(players: Iterable[str], kinds: Iterable[Kind], pile: Pile) -> State:
    order = Order.of(tuple(players))
    return State(order, tuple(kinds), pile, dict.fromkeys(order.players, 0))


def begin(state: State, house: HouseRules) -> Began:
    return Began(house.timer if state.kind is Kind.SPEED and house.timer else None)  # L9


def question(artist: str) -> Adjusted:
    return Adjusted(artist, -1, Reason.QUESTION)  # L10


def foul(state: State) -> Adjusted:
    return Adjusted(state.leader, -1, Reason.FOUL)


def in_play(state: State) -> Scored:
    """The present turn, as a result with no points yet, for one of the three endings to fill."""
    kind = state.kind or Kind.DRAWING
    return Scored(state.turn, state.card, kind, Ending.UNDONE, {}, answers=state.answers)


def answered(state: State, turn: Scored, right: Iterable[str]) -> Scored:
    right = set(right)
    artists = tuple(artist for artist in state.artists_of(turn.turn) if artist in right)
    for_leader, for_artist = POINTS[turn.kind]
    points = {state.leader_of(turn.turn): for_leader * len(artists), **dict.fromkeys(artists, for_artist)}
    return replace(turn, ending=Ending.ANSWERED, points=points, right=artists, offender=None)


def named_early(state: State, turn: Scored, offender: str, house: HouseRules) -> Scored:  # L11
    others = [artist for artist in state.artists_of(turn.turn) if artist != offender]
    leader = state.leader_of(turn.turn)
    points = {offender: -1, leader: len(others) + house.count_leader, **dict.fromkeys(others, 1)}
    return replace(turn, ending=Ending.NAMED_EARLY, points=points, right=(), offender=offender)


def false_information(state: State, turn: Scored) -> Scored:  # L12
    points = {state.leader_of(turn.turn): -2}
    return replace(turn, ending=Ending.FALSE_INFORMATION, points=points, right=(), offender=None)


def undo(state: State) -> Undone | None:
    """Take back the last ruling. A turn whose result goes is led again, unless the next has begun."""
    if not state.rulings:
        return None
    ruling = state.rulings[-1]
    turn = state.turn
    if isinstance(ruling.fact, Scored) and ruling.fact == state.amendable and not _stands(ruling.replaced):
        turn = ruling.fact.turn if state.leader_of(ruling.fact.turn) in state.players else turn
    return Undone({player: -points for player, points in ruling.points.items()}, turn)


def voids_a_turn(state: State) -> bool:
    """Whether undo would take away a whole turn's result, rather than an amendment or a point."""
    ruling = state.rulings[-1] if state.rulings else None
    return ruling is not None and isinstance(ruling.fact, Scored) and not _stands(ruling.replaced)


def penalties(state: State) -> dict[str, int]:
    """The latest that each player has had in or since the last result, the newest first, unless repaid."""
    found: dict[str, int] = {}
    for ruling in reversed(state.rulings):
        fact = ruling.fact
        if isinstance(fact, Adjusted):
            found.setdefault(fact.player, 0 if fact.reason is Reason.TABLE else -fact.points)
        elif isinstance(fact, Scored):
            for name, points in fact.points.items() if fact == state.amendable else ():
                found.setdefault(name, -points)
            break
    return {name: points for name, points in found.items() if points > 0 and name in state.players}


def _stands(result: Scored | None) -> bool:
    return result is not None and result.ending is not Ending.UNDONE


def _add(scores: Points, points: Points) -> Points:
    return {player: score + points.get(player, 0) for player, score in scores.items()}


def _ruled(state: State, ruling: Ruling) -> State:
    return replace(state, totals=_add(state.totals, ruling.points), rulings=(*state.rulings, ruling))


def _turn_to(state: State, turn: int) -> State:
    """A card that nobody has seen stays on top for whoever leads next."""
    state = replace(
        state,
        order=state.order.at(turn),
        phase=Stage.OVER if turn >= state.turns else Stage.READY,
        left=None,
        answers=(),
        revealed=False,
    )
    if state.seen or state.card is None:
        return replace(state, dealt=False, seen=False, card=None, kind=None)
    return state


def _scored(state: State, result: Scored) -> State:
    replaced = state.last if state.last and state.last.turn == result.turn else None
    before = replaced.points if replaced else {}
    points = {player: result.points.get(player, 0) - before.get(player, 0) for player in state.totals}
    state = _ruled(state, Ruling(result, points, replaced))
    if state.last is None or result.turn >= state.last.turn:
        state = replace(state, last=result)
    return _turn_to(state, result.turn + 1) if result.turn == state.turn else state


def _in_order(state: State, order: Order) -> State:
    """A turn whose leader has changed starts afresh. Whoever has left takes their answer along."""
    leaders = (it.turns[it.now : it.now + 1] for it in (state.order, order))
    same = len({tuple(turn.leader for turn in turns) for turns in leaders}) == 1
    state = replace(
        state,
        order=order,
        totals={**dict.fromkeys(order.players, 0), **state.totals},
        answers=tuple(it for it in state.answers if it.player in order.players),
    )
    if same:
        return state
    void = state.last and state.last.turn >= state.turn  # the undone result of the turn that was due
    return _turn_to(replace(state, last=None) if void else state, state.turn)


def _reseated(state: State, fact: Reseating) -> State:
    before = state.order
    match fact:
        case Renamed(old, new):
            state = renamed(state, old, new)
        case Joined(player):
            state = _in_order(state, before.joined(player))
        case Left(player):
            state = _in_order(state, before.left(player))
        case Skipped(player):
            state = _in_order(state, before.skipped(player))
        case BroughtForward(passed=passed):
            state = _in_order(state, reduce(Order.skipped, passed, before))
        case LastRound():
            state = _in_order(state, before.last_round())
        case Ended():
            state = _in_order(state, before.ended())
    return _ruled(state, Ruling(fact, {}, before=None if isinstance(fact, Renamed) else before))


def _unseated(state: State, fact: Reseating, before: Order | None) -> State:
    """Exactly as it was, unless turns have been led since."""
    match fact:
        case Renamed(old, new):
            return renamed(state, new, old)
        case _ if before and before.now == state.turn:
            return _in_order(state, before)
        case Joined(player):
            return _in_order(state, state.order.left(player))
        case Left(player):
            return _in_order(state, state.order.joined(player))
        case LastRound() if before:
            return _in_order(state, state.order.extended(before.rounds))
    return state


def _undone(state: State, undone: Undone) -> State:
    ruling = state.rulings[-1]
    state = replace(state, totals=_add(state.totals, undone.points), rulings=state.rulings[:-1])
    if isinstance(ruling.fact, Reseating):
        state = _unseated(state, ruling.fact, ruling.before)
    elif isinstance(ruling.fact, Scored) and ruling.fact == state.last:
        void = replace(ruling.fact, ending=Ending.UNDONE, points={}, right=(), offender=None)
        state = replace(state, last=ruling.replaced or void)
    if not isinstance(ruling.fact, Spoiled):
        state = replace(state, undone=(*state.undone, *[Continued()] * ruling.continued, ruling.fact))
    return state if undone.turn == state.turn else _turn_to(state, undone.turn)


def apply(state: State, fact: Fact) -> State:
    if not isinstance(fact, Dealt | Seen | Clocked | Undone | Withdrawn):
        state = replace(state, undone=after_redo(state.undone, fact))
    match fact:
        case Dealt(card=card):
            kind = None if card is None else state.kinds[card]
            return replace(state, pile=state.pile.after(fact), dealt=True, seen=False, card=card, kind=kind)
        case Seen():
            return replace(state, seen=True)
        case KindCalled(kind=kind):
            return replace(state, kind=kind)
        case Began(left=left):
            return replace(state, phase=Stage.DESCRIBING, seen=True, left=left)
        case Clocked(left=left):
            return replace(state, left=left)
        case Finished():
            return replace(state, phase=Stage.ANSWERING)  # L6
        case NotYet() if state.phase is Stage.ANSWERING:
            return replace(state, phase=Stage.DESCRIBING)
        case NotYet():
            return replace(state, phase=Stage.READY, left=None)
        case Answered():
            after = {**state.answered_after, fact.player: len(state.rulings)}
            return replace(state, answers=(*state.answers, fact), answered_after=after)
        case Withdrawn(player=player):
            undone = (*state.undone, *(it for it in state.answers if it.player == player))
            return replace(
                state, answers=tuple(it for it in state.answers if it.player != player), undone=undone
            )
        case Revealed():
            return replace(state, revealed=True)
        case Adjusted(player=player, points=points):
            return _ruled(state, Ruling(fact, {player: points}))
        case Spoiled():
            return _turn_to(replace(_ruled(state, Ruling(fact, {})), seen=True), state.turn)
        case Scored():
            return _scored(state, fact)
        case Continued():
            return replace(state, rulings=(*state.rulings[:-1], replace(state.rulings[-1], continued=True)))
        case Undone():
            return _undone(state, fact)
        case _:
            return _reseated(state, fact)
