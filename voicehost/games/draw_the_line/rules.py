"""Draw the Line. Moves give facts and `apply` folds them in, as in listen_up; the facts are stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from voicehost.core.calls import Calls, Move, move_to
from voicehost.core.card import Path
from voicehost.core.clock import Began, Clocked, NotYet
from voicehost.core.limits import Count, IconNumber
from voicehost.core.pile import Dealt, Pile, Seen
from voicehost.core.seats import Continued, Ended, LastRound, Renamed, after_redo, renamed
from voicehost.core.table import Team

FEWEST_TEAMS, MOST_TEAMS = 2, 4
TEAM_SIZES = (2, 3)  # D1
MOST_ERRORS = 3  # D11
PAGES = 3  # D15
DEAD_HEAT = 0.05  # seconds


class Stage(StrEnum):
    PREPARING = "preparing"
    RACING = "racing"
    OVER = "over"


@dataclass(frozen=True)
class Called:
    team: str
    number: IconNumber
    move: Move


@dataclass(frozen=True)
class Missed:
    team: str
    said: str


@dataclass(frozen=True)
class Forgiven:
    """A team's latest X is erased."""

    team: str


@dataclass(frozen=True)
class Sketched:
    """A Sketcher's drawing so far, for those who let the host keep it."""

    team: str
    path: Path


@dataclass(frozen=True)
class Copied:
    """A Guesser's drawing so far: each call, in order, with the icon that it was taken for."""

    player: str
    calls: Calls


@dataclass(frozen=True)
class Prompted:
    """The host gave a Sketcher one of the calls of their path."""

    team: str
    step: Count  # its place among them, from 0


@dataclass(frozen=True)
class WholeTurns:
    """This round the teams play one after another, on different words; or after all they race."""

    on: bool = True


@dataclass(frozen=True)
class TurnTaken:
    team: str
    icons: Count | None  # how many it needed; None if it never got the word


@dataclass(frozen=True)
class TurnVoided:
    """The last whole turn is taken back."""


@dataclass(frozen=True)
class Replayed:
    """A spoiled card or a dead heat: the same round, on a new word."""


@dataclass(frozen=True)
class Decided:
    """A round's result. A second one for the same round replaces the first."""

    round: Count
    card: Count | None
    winner: str | None


@dataclass(frozen=True)
class Voided:
    """The last result is taken back."""

    round: Count  # the round that play goes on from


@dataclass(frozen=True)
class Regrouped:
    """The teams as they now are, and who sketches for each."""

    teams: tuple[Team, ...]
    sketchers: Mapping[str, str]


@dataclass(frozen=True)
class Awarded:
    """Rounds that the table gives a team, or takes away."""

    team: str
    points: int


@dataclass(frozen=True)
class Reverted:
    """The last change of the table is taken back."""


Changing = Regrouped | Renamed | Awarded | LastRound | Ended
Fact = (
    Dealt | Seen | Began | Clocked | NotYet | Called | Missed | Forgiven | Sketched | Copied | WholeTurns
    | Prompted | TurnTaken | TurnVoided | Replayed | Decided | Voided | Changing | Reverted | Continued
)  # fmt: skip


@dataclass(frozen=True)
class Word:
    """All that belongs to one word's preparation and race, and is erased with it (D12)."""

    card: int | None = None
    dealt: bool = False
    seen: bool = False
    left: float | None = None
    misses: tuple[Missed, ...] = ()
    calls: tuple[Called, ...] = ()
    prompts: tuple[Prompted, ...] = ()
    knowers: tuple[str, ...] = ()  # all who have been its Sketchers since it was seen
    sketches: Mapping[str, Path] = field(default_factory=dict)
    copies: Mapping[str, Calls] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """A change of the table, with what undo needs: how things stood before it."""

    fact: Changing
    before: Regrouped
    last_round: int | None
    rulings: tuple[int, int]  # how many results and whole turns
    misses: tuple[Missed, ...]
    continued: bool = False


@dataclass(frozen=True)
class State:
    teams: tuple[Team, ...]
    pile: Pile
    round: int = 0
    phase: Stage = Stage.PREPARING
    word: Word = Word()
    previous: Word = Word()  # the last word raced, to show its drawings and to overrule its guesses
    results: tuple[Decided, ...] = ()  # every ruling that stands or was replaced, oldest first
    turns: tuple[TurnTaken, ...] | None = None  # None in a race of all at once
    shifts: Mapping[str, int] = field(default_factory=dict)  # of each team's rota of Sketchers
    last_round: int | None = None  # if the table has cut the game short
    changes: tuple[Change, ...] = field(default=(), repr=False)
    undone: tuple[Fact, ...] = field(default=(), repr=False)  # for redo, the next last

    @property
    def over(self) -> bool:
        return self.phase is Stage.OVER

    @property
    def scores(self) -> dict[str, int]:
        winners = list({result.round: result.winner for result in self.results}.values())
        awards = [it.fact for it in self.changes if isinstance(it.fact, Awarded)]
        return {
            team.name: winners.count(team.name) + sum(it.points for it in awards if it.team == team.name)
            for team in self.teams
        }

    @property
    def winners(self) -> list[str]:
        most, cut_short = (
            max(self.scores.values()),
            self.last_round is not None and self.round > self.last_round,
        )
        needed = most if cut_short or most >= PAGES else PAGES  # D15
        return [team for team, wins in self.scores.items() if wins >= needed]

    @property
    def pages(self) -> dict[str, int]:
        return {team: min(max(wins, 0) + 1, PAGES) for team, wins in self.scores.items()}  # D13

    @property
    def errors(self) -> dict[str, int]:
        return {team.name: sum(miss.team == team.name for miss in self.word.misses) for team in self.teams}

    @property
    def sketchers(self) -> dict[str, str]:
        places = ((it, self.round + self.shifts.get(it.name, 0)) for it in self.teams)
        return {team.name: team.players[place % len(team.players)] for team, place in places}  # D14

    @property
    def newest_change(self) -> Change | None:
        """The last change of the table, if no ruling that stands has come since."""
        last, misses = self.changes[-1] if self.changes else None, self.word.misses
        if (
            last
            and misses == last.misses[: len(misses)]
            and (len(self.results), len(self.turns or ())) <= last.rulings
        ):
            return last
        return None

    @property
    def playing(self) -> list[str]:
        """The teams that this word is for."""
        names = [team.name for team in self.teams]
        return names if self.turns is None else [names[(self.round + len(self.turns)) % len(names)]]

    @property
    def holders(self) -> list[str]:
        """The Sketchers who hold this word."""
        return [self.sketchers[team] for team in self.playing]

    @property
    def all_guessers(self) -> list[str]:
        return [name for team in self.playing for name in self.guessers(team)]

    @property
    def standing(self) -> list[str]:
        return [team for team in self.playing if self.errors[team] < MOST_ERRORS]

    @property
    def amendable(self) -> Decided | None:
        """The last round's result stays open until the next race starts."""
        fresh = self.results and self.results[-1].round == self.round - 1
        return self.results[-1] if fresh and self.phase is not Stage.RACING and not self.turns else None

    def team_of(self, player: str) -> str:
        return next(team.name for team in self.teams if player in team.players)

    def guessers(self, team: str) -> list[str]:
        players = next(it.players for it in self.teams if it.name == team)
        return [player for player in players if player != self.sketchers[team]]

    def numbers(self, team: str) -> list[int]:
        return [call.number for call in self.word.calls if call.team == team]


def start(teams: Iterable[Team], pile: Pile) -> State:
    return State(tuple(teams), pile)


def call(state: State, team: str, number: int) -> Called:
    return Called(team, number, move_to(number, state.numbers(team)))


def close(state: State, winner: str | None, corners: int) -> list[Fact]:
    """The word is guessed, or nobody can guess it any more (D10, D12). `corners` score a whole turn."""
    if state.turns is None:
        return [Decided(state.round, state.word.card, winner)]
    team = state.playing[0]
    turn = TurnTaken(team, corners if winner else None)
    if len(state.turns) + 1 < len(state.teams):
        return [turn]
    icons = {it.team: it.icons for it in (*state.turns, turn) if it.icons is not None}
    fewest = [team for team, count in icons.items() if count == min(icons.values())]
    return [turn, Decided(state.round, state.word.card, fewest[0] if len(fewest) == 1 else None)]


def undo(state: State) -> Reverted | Forgiven | TurnVoided | Voided | None:
    """Take back the newest change, X or result. A result's round is replayed unless the next has begun."""
    if state.newest_change:
        return Reverted()
    if state.word.misses:
        return Forgiven(state.word.misses[-1].team)
    if state.turns:
        return TurnVoided()
    if not state.results:
        return None
    *earlier, last = state.results
    amendment = any(result.round == last.round for result in earlier)
    return Voided(last.round if state.amendable and not amendment else state.round)


def _with(state: State, word: Word) -> State:
    return replace(state, word=word)


def _next_word(state: State) -> State:
    """A word that nobody has seen stays on top, whoever sketches next."""
    previous = state.word if state.phase is Stage.RACING else state.previous
    word = Word() if state.word.seen else Word(state.word.card, state.word.dealt)
    return replace(state, phase=Stage.PREPARING, word=word, previous=previous)


def _settled(state: State, round: int) -> State:
    if round != state.round:
        state = replace(_next_word(state), round=round, turns=None)
    if state.winners:
        return replace(_next_word(state) if state.phase is Stage.RACING else state, phase=Stage.OVER)
    return replace(state, phase=Stage.PREPARING) if state.over else state


def _regrouped(state: State, fact: Regrouped) -> State:
    """The word is put aside if a Guesser knows it, or if a race loses a Sketcher or a team."""
    shifts = {it.name: it.players.index(fact.sketchers[it.name]) - state.round for it in fact.teams}
    after = replace(state, teams=fact.teams, shifts=shifts)
    same_teams = after.scores.keys() == state.scores.keys()
    after = after if same_teams or not state.turns else replace(after, turns=())
    leaked = not {*state.word.knowers}.isdisjoint(after.all_guessers)
    broken = state.phase is Stage.RACING and (after.holders != state.holders or not same_teams)
    return _settled(_next_word(after) if leaked or broken else after, state.round)


def _changed(state: State, fact: Changing) -> State:
    if isinstance(fact, Renamed):
        state = renamed(state, fact.old, fact.new)
    rulings, before = (len(state.results), len(state.turns or ())), Regrouped(state.teams, state.sketchers)
    change = Change(fact, before, state.last_round, rulings, state.word.misses)
    state = replace(state, changes=(*state.changes, change))
    if isinstance(fact, LastRound | Ended):
        state = replace(state, last_round=state.round - isinstance(fact, Ended))
    return _regrouped(state, fact) if isinstance(fact, Regrouped) else _settled(state, state.round)


def _reverted(state: State) -> State:
    change = state.changes[-1]
    state = replace(state, changes=state.changes[:-1], last_round=change.last_round)
    if isinstance(change.fact, Renamed):
        state = renamed(state, change.fact.new, change.fact.old)
    elif isinstance(change.fact, Regrouped):
        state = _regrouped(state, change.before)
    undone = (*state.undone, *[Continued()] * change.continued, change.fact)
    return _settled(replace(state, undone=undone), state.round)


def apply(state: State, fact: Fact) -> State:
    if isinstance(fact, Began | NotYet | Missed | TurnTaken | Replayed | Decided | Changing | Continued):
        state = replace(state, undone=after_redo(state.undone, fact))
    state = _apply(state, fact)
    if not state.word.seen or state.over:
        return state
    return _with(
        state, replace(state.word, knowers=tuple(dict.fromkeys((*state.word.knowers, *state.holders))))
    )


def _apply(state: State, fact: Fact) -> State:
    word = state.word
    match fact:
        case Dealt(card=card):
            return replace(state, pile=state.pile.after(fact), word=Word(card, dealt=True))
        case Seen():
            return _with(state, replace(word, seen=True))
        case Began(left=left):
            return replace(state, phase=Stage.RACING, word=replace(word, seen=True, left=left))  # D6
        case Clocked(left=left):
            return _with(state, replace(word, left=left))
        case NotYet():
            return replace(
                state, phase=Stage.PREPARING, word=replace(word, left=None, calls=(), prompts=(), copies={})
            )
        case Called():
            return _with(state, replace(word, calls=(*word.calls, fact)))
        case Prompted():
            return _with(state, replace(word, prompts=(*word.prompts, fact)))
        case Missed():
            return _with(state, replace(word, misses=(*word.misses, fact)))
        case Forgiven(team=team):
            at = max(place for place, miss in enumerate(word.misses) if miss.team == team)
            state = replace(state, undone=(*state.undone, word.misses[at]))
            return _with(state, replace(word, misses=word.misses[:at] + word.misses[at + 1 :]))
        case Sketched(team=team, path=path):
            return _with(state, replace(word, seen=True, sketches={**word.sketches, team: path}))
        case Copied(player=player, calls=calls):
            return _with(state, replace(word, copies={**word.copies, player: calls}))
        case WholeTurns(on=on):
            return replace(state, turns=() if on else None)
        case TurnTaken():
            return replace(_next_word(state), turns=(*(state.turns or ()), fact))
        case TurnVoided():
            turns = state.turns or ()
            return replace(_next_word(state), turns=turns[:-1], undone=(*state.undone, *turns[-1:]))
        case Replayed():
            return _next_word(_with(state, replace(word, seen=True)))
        case Decided(round=round):
            return _settled(replace(state, results=(*state.results, fact)), round + 1)
        case Voided(round=round):
            last = state.results[-1]
            undone = (*state.undone, last) if last.round >= round - 1 else ()
            return _settled(replace(state, results=state.results[:-1], undone=undone), round)
        case Continued():
            return replace(state, changes=(*state.changes[:-1], replace(state.changes[-1], continued=True)))
        case Reverted():
            return _reverted(state)
        case _:
            return _changed(state, fact)
