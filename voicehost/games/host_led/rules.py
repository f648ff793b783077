"""Either game with the host as leader or Sketcher: a few cards, and points for each right answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from voicehost.core.limits import Count
from voicehost.core.pile import Dealt, Pile
from voicehost.core.seats import Continued, Ended, Joined, LastRound, Left, Renamed, renamed

MOST_PLAYERS = 12
CARDS = 5
TRIES = 3  # as many as Draw the Line's Xs
EARLY_POINTS, LATE_POINTS = 2, 1


@dataclass(frozen=True)
class Stepped:
    step: Count  # how many shapes or icons have been given


@dataclass(frozen=True)
class Restyled:
    """The picture is told afresh: exactly, or in short steps again. That holds for later cards too."""

    exact: bool
    step: Count  # that counts as given: the last, if the last had been


@dataclass(frozen=True)
class Tried:
    player: str
    said: str  # empty for a pass
    points: int  # 0 when wrong


@dataclass(frozen=True)
class Untried:
    """The last answer is taken back."""


@dataclass(frozen=True)
class Shown:
    pass


@dataclass(frozen=True)
class Corrected:
    player: str
    points: int


@dataclass(frozen=True)
class Unseated:
    """The last change of who plays, or of for how long, is taken back."""


Seating = Joined | Left | Renamed | LastRound | Ended
Fact = Dealt | Stepped | Restyled | Tried | Untried | Shown | Corrected | Seating | Unseated | Continued


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    pile: Pile
    cards: int
    scores: Mapping[str, int]
    shown: int = 0
    card: int | None = None
    step: int = 0
    furthest: int = 0  # the most steps that have been given on this card
    exact: bool = False
    tries: tuple[Tried, ...] = ()
    last_points: Mapping[str, int] | None = None  # on the last card shown
    last_tries: tuple[Tried, ...] = ()
    kept: Mapping[str, int] = field(default_factory=dict)  # the points of those who have left
    before: "tuple[tuple[Seating, ...], State] | None" = field(default=None, repr=False)  # until play goes on
    continued: bool = False

    @property
    def over(self) -> bool:
        return self.shown >= self.cards

    @property
    def winners(self) -> list[str]:
        return [player for player in self.players if self.scores[player] == max(self.scores.values())]

    @property
    def waiting(self) -> list[str]:
        """Alone, a player has three tries. Together they have one each, or a "no" would help the next."""

        def done(player: str) -> bool:
            tries = [it for it in self.tries if it.player == player]
            return any(it.points or not it.said for it in tries) or len(tries) >= most

        count = len(self.players)
        most = TRIES if count == 1 else 1
        return [it for seat in range(count) if not done(it := self.players[(self.shown + seat) % count])]


def start(players: Iterable[str], pile: Pile, cards: int = CARDS) -> State:
    players = tuple(players)
    return State(players, pile, cards, dict.fromkeys(players, 0))


def points(state: State, steps: int) -> int:
    """An answer before the last step earns more, so that there is a best to beat."""
    return EARLY_POINTS if state.furthest < steps else LATE_POINTS


def _without(points: Mapping[str, int], player: str) -> dict[str, int]:
    return {name: it for name, it in points.items() if name != player}


def _seated(state: State, fact: Seating) -> State:
    match fact:
        case Joined(player=player):
            scores, kept = {**state.scores, player: state.kept.get(player, 0)}, _without(state.kept, player)
            return replace(state, players=(*state.players, player), scores=scores, kept=kept)
        case Left(player=player):
            return replace(
                state,
                players=tuple(it for it in state.players if it != player),
                scores=_without(state.scores, player),
                kept={**state.kept, player: state.scores[player]},
                last_points=state.last_points and _without(state.last_points, player),
            )
        case Renamed(old=old, new=new):
            return renamed(state, old, new)
        case LastRound():
            return replace(state, cards=state.shown + 1)
        case Ended():
            return replace(state, cards=state.shown, card=None, tries=())


def apply(state: State, fact: Fact) -> State:
    if isinstance(fact, Unseated):
        return state.before[1] if state.before else state
    if isinstance(fact, Continued):
        return replace(state, continued=True)
    if isinstance(fact, Seating):
        facts, start = state.before if state.before and state.continued else ((), state)
        state = _seated(replace(state, before=None, continued=False), fact)
        return replace(state, before=((*facts, fact), start))
    if fact != Stepped(state.step):  # a step that is said again, as after a resume, changes nothing
        state = replace(state, before=None)
    match fact:
        case Dealt(card=card):
            return replace(state, pile=state.pile.after(fact), card=card, step=0, furthest=0, tries=())
        case Stepped(step=step):
            return replace(state, step=step, furthest=max(step, state.furthest))
        case Restyled(exact=exact, step=step):
            return replace(state, exact=exact, step=1, furthest=step)
        case Tried():
            return replace(state, tries=(*state.tries, fact))
        case Untried():
            return replace(state, tries=state.tries[:-1])
        case Shown():
            won = {it: sum(try_.points for try_ in state.tries if try_.player == it) for it in state.players}
            scores = {player: score + won[player] for player, score in state.scores.items()}
            state = replace(state, scores=scores, last_points=won, last_tries=state.tries)
            return replace(state, shown=state.shown + 1, card=None, tries=())
        case Corrected(player=player, points=now):
            last = state.last_points or {}
            scores = {**state.scores, player: state.scores[player] - last.get(player, 0) + now}
            return replace(state, scores=scores, last_points={**last, player: now})
