"""A flow is a generator. It yields what the host is to say, save or ask, and is sent each reply."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from voicehost.core.inputs import Fault, Medium, Utterance
from voicehost.core.meanings import Command, Meaning, Speech
from voicehost.core.outputs import Event, Secret
from voicehost.core.problem import Problem
from voicehost.core.records import Output
from voicehost.core.table import Table

T = TypeVar("T")

CONFIRMING = 12.0  # seconds for which a request waits for its yes


@dataclass(frozen=True)
class Line:
    """A sentence of grammars/, by its key. A value may be another Line, or a list to be read with "and"."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    unhurried: bool = False


@dataclass(frozen=True)
class Ask(Generic[T]):
    """Suspends the flow until `read` makes a reply of a meaning. A Line from it is said, and no reply."""

    line: Line | None
    expects: str
    read: Callable[[Meaning], T | Line | None]
    contexts: tuple[str, ...] = ()
    speech: Speech = Speech.NOTHING
    player: str | None = None
    only: tuple[str, ...] = ()  # who may reply; anyone if empty, or if the speaker is not known
    passing: bool = False  # play goes on around it, so the game's own sentences stay live
    lasting: bool = False  # a request of the table's, which stands while other requests move the game
    patience: float | None = None  # seconds of silence after which the flow is sent None
    asides: tuple[Secret, ...] = ()  # its private part
    typed_in_private: bool = False  # typed replies stay out of the transcript
    unasked: bool = False  # nothing is said or awaited, but the next typed line may answer it
    about: Command | None = None  # the request that it confirms
    replaces: "Ask[Any] | None" = None  # an open question that it takes in


@dataclass(frozen=True)
class Prompt:
    """Say again what is awaited."""


@dataclass(frozen=True)
class Dismiss:
    """The game has moved on: drop its questions, or only those that `player` could answer."""

    player: str | None = None


@dataclass(frozen=True)
class Enter:
    """Begin an activity in place of all others, or as a `visit` on top of them."""

    activity: Any
    visit: bool = False


@dataclass(frozen=True)
class Leave:
    """End a visit; with `everything`, or if there is none, end the evening."""

    everything: bool = False


@dataclass(frozen=True)
class Draft:
    """The table as it stands before a game is open, which is neither saved nor remembered."""

    table: Table


@dataclass(frozen=True)
class Pause:
    """Why play is held, if it is."""

    asked: bool = False  # by the table, so the end of a fault does not end it
    resumed: bool = False  # a saved game was opened, and its next move will do for "resume"
    faults: frozenset[Fault] = frozenset()

    def __bool__(self) -> bool:
        return self.asked or bool(self.faults)


@dataclass(frozen=True)
class Reteach:
    """Say each line in full once more."""


@dataclass(frozen=True)
class Forget:
    """The players have gone home: the next ones are told and taught afresh, and start a new tally."""


@dataclass(frozen=True)
class Moved:
    """A player or a team goes by a new name."""

    old: str
    new: str


@dataclass(frozen=True)
class Reversible:
    name: Line
    do: Callable[[], "Flow"]
    undo: Callable[[], "Flow"]


@dataclass(frozen=True)
class History:
    """Changes that are no rulings, the next to undo or redo last. It lapses when anything else changes."""

    done: tuple[Reversible, ...] = ()
    undone: tuple[Reversible, ...] = ()


# A Command or an Utterance is handled on the spot, as a phone's button or box needs.
Step = (
    Output
    | Line
    | Ask[Any]
    | Prompt
    | Dismiss
    | Enter
    | Leave
    | Draft
    | Pause
    | Reteach
    | Forget
    | Moved
    | History
    | Command
    | Utterance
)
Asking = Generator[Step, Any, T]
Flow = Generator[Step, Any, None]


def say(key: str, /, **values: Any) -> Line:
    return Line(key, values)


def refusal(problem: Problem) -> Line:
    """A problem's line, to be worded in the table's own language."""
    return Line(problem.key, problem.values)


def mention(key: str, /, **values: Any) -> Line:
    """A line that waits for a pause in the talk."""
    return Line(key, values, unhurried=True)


def event(kind: str, /, **fields: Any) -> Event:
    return Event(kind, fields)


def awaiting(expects: str, player: str | None = None) -> Event:
    return event("prompt", expects=expects, player=player)


def nothing(*_: object) -> Flow:
    yield from ()


def saying(key: str) -> Callable[..., Flow]:
    """A move that only says one line."""

    def move(*_: object) -> Flow:
        yield say(key)

    return move


def ask(question: Ask[T]) -> Asking[T | None]:
    """None if it lapsed or was taken back."""
    reply: T | None = yield question
    return reply


def one_of(*names: str) -> Callable[[Meaning], Command | None]:
    return lambda it: it if isinstance(it, Command) and it.name in names else None


def yes_no(line: Line | None, **manner: Any) -> Asking[bool | None]:
    reply = yield from ask(Ask(line, "yes-no", one_of("yes", "no"), ("yes-no",), **manner))
    return reply.name == "yes" if isinstance(reply, Command) else None


def agreed(command: Command, line: Line, otherwise: Line | None = None, **manner: Any) -> Asking[bool]:
    yes = yield from yes_no(line, patience=CONFIRMING, lasting=True, about=command, **manner)
    if not yes:
        yield otherwise or say("host.no_change")
    return bool(yes)


def is_certain(command: Command) -> bool:
    return bool(command.sure and command.heard.source.exclusive and command.heard.speaker)


def confirm(command: Command, line: Line, **manner: Any) -> Asking[bool]:
    """The one policy for a move that changes a score or the table, or ends a game.

    It needs a yes first if its source is shared, or if the host is unsure that it was meant.
    """
    return is_certain(command) or (yield from agreed(command, line, **manner))


def may_void(command: Command, line: Line) -> Asking[bool]:
    """A stray word or thumb must not wipe out a whole turn. What is typed is meant."""
    return command.heard.source.medium is Medium.TYPED or (yield from agreed(command, line))
