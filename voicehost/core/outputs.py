"""What the host gives out. Times are seconds on the room's clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Expect
from voicehost.core.picture import Point


@dataclass(frozen=True)
class Say:
    """A line for the whole table."""

    text: str
    unhurried: bool = False  # wait until nobody is speaking; drop the line if that takes over 5 s
    key: str = field(default="", compare=False)  # of its sentence in grammars/, if it is one
    values: Mapping[str, Any] = field(default_factory=dict, compare=False)


class Note(StrEnum):
    """A private line's kind on a phone. Every kind is announced; to a sighted player only WORDS are shown."""

    WORDS = "words"
    CARD = "card"  # turns the card face up
    PAD = "pad"  # says what the pad shows
    REQUEST = "request"  # from a teammate, shown under the heading


@dataclass(frozen=True)
class Secret:
    """Words for one player alone. It is no Say, so nothing that handles public lines can leak it."""

    text: str = field(repr=False)
    to: str
    channel: Channel
    card: Card | None = field(default=None, repr=False)  # for channels that can show a picture
    device: str | None = None  # the earpiece, from Equipment.outputs
    rate: int | None = None  # words a minute, if the player has a rate of their own
    strokes: tuple[tuple[Point, ...], ...] = field(default=(), repr=False)  # played after, as a Trace
    note: Note | None = None  # for a phone, if not what the rest implies


class Earcon(StrEnum):
    HEARD = "heard"  # neutral: something was understood
    LISTENING = "listening"
    RIGHT = "right"
    WRONG = "wrong"
    THING = "thing"  # a thing was named during a description
    PENALTY = "penalty"
    START = "start"
    TICK = "tick"
    SIXTY = "sixty"
    THIRTY = "thirty"
    TEN = "ten"
    BELL = "bell"
    UNCOVER = "uncover"  # loud: the whisper is over
    FANFARE = "fanfare"
    WAKE = "wake"
    SLEEP = "sleep"


@dataclass(frozen=True)
class Cue:
    earcon: Earcon
    at_once: bool = False  # mixed over whatever is playing, rather than queued behind it


@dataclass(frozen=True)
class Trace:
    """Lines drawn in sound, in picture coordinates: pitch for height, left and right for across."""

    strokes: tuple[tuple[Point, ...], ...]


@dataclass(frozen=True)
class Replay:
    """Play back the voice between two times, if the room still holds it; otherwise say `text`."""

    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Hush:
    """Stop speaking, and drop what is queued."""


@dataclass(frozen=True)
class Tune:
    volume: float  # 0 to 1
    rate: int  # words a minute


@dataclass(frozen=True)
class Rehearse:
    """Public lines that are likely soon, for a slow voice to render ahead."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class Event:
    """A public fact, as `--json` prints it."""

    event: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Exhibit:
    """A card that has been revealed, for any screen to show."""

    card: Card


Sound = Say | Secret | Cue | Trace | Replay | Hush | Tune | Rehearse | Expect
