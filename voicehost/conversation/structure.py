"""What a conversation is made of: an evening, its stack of activities, their phases and their moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from voicehost.conversation.flows import Ask, Asking, Flow, History, Pause, nothing
from voicehost.core.card import Card, Deck
from voicehost.core.equipment import Equipment
from voicehost.core.grammar import ENGLISH, Language
from voicehost.core.inputs import Fault, Input, Tick, Trouble
from voicehost.core.meanings import Command, FreeSpeech, Speech
from voicehost.core.names import check_names
from voicehost.core.outputs import Say, Secret
from voicehost.core.preferences import Preferences, Presets
from voicehost.core.records import Opened, Remembered, SavedGame
from voicehost.core.table import Table, Team
from voicehost.language.understanding.classifier import Classify

Move = Callable[[Any, Command], Flow]  # is given the activity
Seats = tuple[tuple[str, ...], tuple[Team, ...]]
Awaited = tuple[str, str | None]  # a prompt event's `expects` and `player`


@dataclass(frozen=True)
class Moves:
    """The moves that one context's sentences stand for, by intent."""

    context: str
    moves: Mapping[str, Move]
    when: Callable[[Any], object] = lambda _: True
    standing: bool = False  # they work in a pause, and leave an open question standing
    typed_in_private: bool = False  # typed, they stay out of the transcript


@dataclass(frozen=True)
class Phase:
    """What is legal now. What to listen for, the help and the phones' buttons all follow from it."""

    groups: tuple[Moves, ...] = ()  # where sentences are alike, a later group's wins
    speech: Speech = Speech.NOTHING
    overhear: Callable[[Any, FreeSpeech], Asking[bool]] | None = None  # false if the words meant nothing
    enter: Callable[[Any], Flow] | None = None  # deals if need be, and prompts; `prompt` if None
    prompt: Callable[[Any], Flow] = nothing
    awaits: Callable[[Any], Awaited] = lambda _: ("choice", None)
    help: Callable[[Any], Flow] = nothing
    tick: Callable[[Any, Tick], Flow] = nothing
    time_up: Callable[[Any], Flow] = nothing
    reseated: Callable[[Any], Flow] = nothing  # a house rule, or how a player is served, has changed
    nudges: Callable[[Any], bool] = lambda _: False  # a long silence means lost, rather than busy
    opening: tuple[str, ...] = ()  # moves that also end a pause
    fixed: Callable[[Any], Collection[str]] = lambda _: ()  # house rules that cannot change just now
    keep_voice: bool = False
    insists: bool = False  # its question is asked again after any other business
    admits: Collection[str] | None = None  # if given, all else that is said leaves no trace in the room
    refusal: str | None = "host.not_now"  # the line for a move that is not legal now


class Activity(ABC):
    """What the host is busy with: standby, the lobby, a game, a practice turn."""

    saved = False  # its facts and its table go to the journal

    def __init__(self, evening: "Evening") -> None:
        self.evening = evening

    @property
    @abstractmethod
    def phase(self) -> Phase: ...

    @abstractmethod
    def begin(self) -> Flow: ...

    @property
    def table(self) -> Table:
        return self.evening.table

    @property
    def language(self) -> Language:
        return self.evening.world.language

    @property
    def unfinished(self) -> bool:
        return False

    @property
    def left(self) -> float | None:
        """Seconds on the timer, if one applies now."""
        return None

    @property
    def progress(self) -> int:
        """Rises with each card, so that the wording varies from one to the next."""
        return 0

    @property
    def things(self) -> tuple[str, ...]:
        """The words of its cards, for the recogniser."""
        return ()

    @property
    def awaited(self) -> tuple[str, ...]:
        """The players or teams that play is waiting for."""
        return tuple(filter(None, self.phase.awaits(self)[1:]))

    def coming_answers(self) -> set[str]:
        return set()

    def tick(self, tick: Tick, elapsed: float) -> Flow:
        yield from self.phase.tick(self, tick)

    def restart_timer(self, left: float) -> Flow:
        yield from ()

    def trouble(self, trouble: Trouble) -> Flow | None:
        """Its own way with a fault, in place of a pause."""
        return None


class Service:
    """Something that lasts the whole evening, beside the activities: the phones, or standby."""

    groups: tuple[Moves, ...] = ()

    def begin(self) -> Flow:
        yield from ()

    def receive(self, message: Input) -> Flow:
        """Each input, after the activity has had it."""
        yield from ()

    def seat(self, table: Table) -> Asking[Table]:
        """A new game's table, as this service would have it."""
        yield from ()
        return table

    def misses(self, name: str) -> bool:
        """Whether the player's cards are to come by this service, which cannot reach them yet."""
        return False

    def rename(self, old: str, new: str) -> None:
        """A player or a team goes by a new name, from this step on."""

    def help(self) -> Flow:
        yield from ()

    def carry_on(self) -> Flow:
        """The table has left. If no service enters an activity now, the host stops."""
        yield from ()


@dataclass(frozen=True)
class GameSpec:
    """A game, as one value. The callables are given its own state, facts and activity."""

    id: str
    facts: Mapping[str, type]  # by stored name, so that classes may be renamed
    start: Callable[[Opened], Any]
    apply: Callable[[Any, Any], Any]
    play: Callable[["GameSpec", "Evening", SavedGame], Activity]
    phase: Callable[[Any], Phase]
    players: range
    check_table: Callable[[Table], None] = lambda _: None  # raises a Problem
    check_saved: Callable[[SavedGame], None] = lambda _: None  # raises a ValueError or a LookupError
    fleeting: tuple[type, ...] = ()  # facts that come too often to wait on the disk for each
    timer: str = "timer"  # the house rule that is meant by "the timer"
    deals: Callable[[Card], bool] = lambda _: True
    seats: Callable[[Any], Seats | None] = lambda _: None  # who plays now, if that can change
    seat: Callable[[Language, Table], Table] = lambda _, table: table  # as a new game has it, unasked
    introduce: Callable[[Table], Flow] = nothing  # what set-up must mention
    # Replies to its set-up questions of the first release: those before the way for cards, and those after.
    early_replies: Callable[[Activity], Flow] = nothing
    late_replies: Callable[[Activity], Flow] = nothing
    # The one filter for secrets: the state as a viewer may see it, and the cards by their places.
    view: Callable[[Any, Table, Sequence[Card], str | None], tuple[Any, Mapping[int, Card]]] | None = None
    pages: Callable[..., Any] | None = None
    touch: Callable[..., Flow] = nothing
    led: "GameSpec | None" = None  # the same game with the host leading
    practice: Callable[["Evening", set[str]], Activity] | None = None


@dataclass(frozen=True)
class Games:
    specs: tuple[GameSpec, ...]

    @property
    def ids(self) -> list[str]:
        return [spec.id for spec in self.specs]

    def named(self, game: str) -> GameSpec:
        return self.specs[self.ids.index(game)]

    def of(self, table: Table) -> GameSpec:
        spec = self.named(table.game)
        return spec.led if table.house.host_leads and spec.led else spec

    def check(self, table: Table, wake_word: str) -> None:
        """Raise a Problem unless this table can play its game."""
        check_names([*table.names, *(team.name for team in table.teams)], wake_word)
        self.of(table).check_table(table)


@dataclass(frozen=True)
class World:
    """All that the conversation is told of the outside."""

    games: Games
    equipment: Equipment
    deck: Callable[[str], Deck]  # for a game's id
    built_in: Callable[[str], Deck]  # for practice, whatever deck is in play
    lacks: Callable[[Iterable[str]], frozenset[str]]  # those phrases that the recogniser cannot hear
    seed: int
    fixed_shuffle: bool = False  # the same seed must deal the same cards, whatever was played lately
    in_order: bool = False
    language: Language = ENGLISH
    presets: Presets = field(default_factory=Presets)
    classify: Classify = lambda _: {}  # without one, only the plain forms are understood


@dataclass(eq=False)
class Question:
    ask: Ask[Any]
    flow: Flow
    said: Say


@dataclass
class Frame:
    activity: Activity
    pause: Pause
    questions: list[Question] = field(default_factory=list)  # the newest last
    unasked: Question | None = None  # taken if the next typed line answers it, and otherwise dropped


@dataclass
class Evening:
    """Flows read this. Only the host writes it, from what they yield."""

    world: World
    preferences: Preferences
    table: Table = field(default_factory=Table)
    now: float = 0.0
    wanted_at: float = 0.0  # when someone last surely meant something for the host
    stack: list[Frame] = field(default_factory=list)
    services: tuple[Service, ...] = ()
    games_opened: int = 0
    ended: bool = False
    revealed: tuple[str, ...] = ()  # answers, since the host started
    winners: dict[int, tuple[str, ...]] = field(default_factory=dict)  # players, by the game's number
    last_lines: tuple[Say | Secret, ...] = ()
    history: History = field(default_factory=History)
    told: frozenset[Fault] = frozenset()  # faults that are mentioned only once

    @property
    def activity(self) -> Activity:
        return self.stack[-1].activity

    @property
    def pause(self) -> Pause:
        return self.stack[-1].pause if self.stack else Pause()

    @property
    def question(self) -> Question | None:
        return next(reversed(self.stack[-1].questions), None) if self.stack else None

    @property
    def seated(self) -> bool:
        """Whether a game is open."""
        return any(frame.activity.saved for frame in self.stack)

    def unreached(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if any(it.misses(name) for it in self.services)]

    def remember(self, **changes: Any) -> Remembered:
        return Remembered(replace(self.preferences, **changes))
