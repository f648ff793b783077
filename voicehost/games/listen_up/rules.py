"""Listen Up!

A move is a function from the state to the facts that it causes, and `apply` folds a fact into the state.
Facts carry their points, so replaying a saved game judges nothing again. Their fields are stored.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from voicehost.core.card import Kind
from voicehost.core.clock import Began, Clocked, NotYet
from voicehost.core.house import HouseRules
from voicehost.core.pile import Dealt, Pile, Seen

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

    turn: int
    card: int | None
    kind: Kind
    ending: Ending
    points: Points
    right: tuple[str, ...] = ()
    offender: str | None = None
    answers: tuple[Answered, ...] = ()


@dataclass(frozen=True)
class Undone:
    points: Points
    turn: int  # the turn that play goes on from


Fact = (
    Dealt | Seen | KindCalled | Began | Clocked | NotYet | Finished | Answered | Withdrawn | Revealed
    | Adjusted | Spoiled | Scored | Undone
)  # fmt: skip


@dataclass(frozen=True)
class Ruling:
    """What undo takes back."""

    fact: Adjusted | Spoiled | Scored
    points: Points
    replaced: Scored | None = None


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    kinds: tuple[Kind, ...]  # of each card
    pile: Pile
    scores: Points
    turn: int = 0
    phase: Stage = Stage.READY
    dealt: bool = False
    seen: bool = False
    card: int | None = None
    kind: Kind | None = None
    left: float | None = None
    answers: tuple[Answered, ...] = ()
    revealed: bool = False
    last: Scored | None = None
    rulings: tuple[Ruling, ...] = field(default=(), repr=False)

    @property
    def turns(self) -> int:
        return len(self.players) * (2 if len(self.players) <= 5 else 1)  # L2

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

    def leader_of(self, turn: int) -> str:
        return self.players[turn % len(self.players)]  # L1

    def artists_of(self, turn: int) -> tuple[str, ...]:
        """From the leader's left, so that a different player answers first each turn."""
        return tuple(self.leader_of(turn + seat) for seat in range(1, len(self.players)))


def start(players: Iterable[str], kinds: Iterable[Kind], pile: Pile) -> State:
    players = tuple(players)
    return State(players, tuple(kinds), pile, dict.fromkeys(players, 0))


def deal(state: State, *, own_cards: bool) -> Dealt:
    return state.pile.deal(() if own_cards else range(len(state.kinds)))  # L3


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
        turn = ruling.fact.turn
    return Undone({player: -points for player, points in ruling.points.items()}, turn)


def _stands(result: Scored | None) -> bool:
    return result is not None and result.ending is not Ending.UNDONE


def _add(scores: Points, points: Points) -> Points:
    return {player: score + points.get(player, 0) for player, score in scores.items()}


def _ruled(state: State, ruling: Ruling) -> State:
    return replace(state, scores=_add(state.scores, ruling.points), rulings=(*state.rulings, ruling))


def _turn_to(state: State, turn: int) -> State:
    """A card that nobody has seen stays on top for whoever leads next."""
    state = replace(
        state,
        turn=turn,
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
    points = {player: result.points.get(player, 0) - before.get(player, 0) for player in state.players}
    state = replace(_ruled(state, Ruling(result, points, replaced)), last=result)
    return _turn_to(state, result.turn + 1) if result.turn == state.turn else state


def _undone(state: State, undone: Undone) -> State:
    ruling = state.rulings[-1]
    state = replace(state, scores=_add(state.scores, undone.points), rulings=state.rulings[:-1])
    if isinstance(ruling.fact, Scored) and ruling.fact == state.last:
        void = replace(ruling.fact, ending=Ending.UNDONE, points={}, right=(), offender=None)
        state = replace(state, last=ruling.replaced or void)
    return state if undone.turn == state.turn else _turn_to(state, undone.turn)


def apply(state: State, fact: Fact) -> State:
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
            return replace(state, answers=(*state.answers, fact))
        case Withdrawn(player=player):
            return replace(state, answers=tuple(it for it in state.answers if it.player != player))
        case Revealed():
            return replace(state, revealed=True)
        case Adjusted(player=player, points=points):
            return _ruled(state, Ruling(fact, {player: points}))
        case Spoiled():
            return _turn_to(replace(_ruled(state, Ruling(fact, {})), seen=True), state.turn)
        case Scored():
            return _scored(state, fact)
        case Undone():
            return _undone(state, fact)
