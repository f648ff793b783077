"""What passes between the dialogue and the world. Times are seconds on the room's clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from voicehost.core.card import Card, Cell
from voicehost.core.picture import Point


@dataclass(frozen=True)
class Reading:
    text: str
    gap: float  # how far its score lies behind the best reading's


@dataclass(frozen=True)
class Utterance:
    """One utterance or typed line."""

    text: str
    start: float = 0.0
    end: float = 0.0
    alternatives: tuple[Reading, ...] = ()  # best first, the best included; none when typed
    speaker: str | None = None  # only when certain: a typed name, a phone
    microphone: int | None = None  # None when typed
    private: bool = False  # from a phone: the table did not hear it
    over_host: bool = False  # began over the host's speech, so most of it may be lost


@dataclass(frozen=True)
class Tick:
    now: float
    speech_since: float | None = None  # start of the earliest utterance not yet delivered as Utterance
    host_speaking: bool = False  # speech is playing or queued, on any output


class Fault(StrEnum):
    MICROPHONE = "microphone"
    SILENT_MICROPHONE = "silent-microphone"
    SPEAKER = "speaker"
    EARPIECE = "earpiece"
    ECHO = "echo"  # cannot be cancelled, so the host no longer listens while it speaks
    SAVING = "saving"


@dataclass(frozen=True)
class Trouble:
    fault: Fault
    over: bool = False


class Action(StrEnum):
    ARRIVE = "arrive"
    DEPART = "depart"
    SIT = "sit"
    STAND = "stand"
    PRESS = "press"  # a control, by its sentence
    SAY = "say"
    ANSWER = "answer"
    LOOK = "look"
    DRAW = "draw"
    TAP = "tap"
    NEW_LINE = "new-line"
    RUB_OUT = "rub-out"
    CLEAR = "clear"
    READY_PATH = "ready-path"


@dataclass(frozen=True)
class Touched:
    """What was done on a phone."""

    phone: str = field(repr=False)
    action: Action
    text: str = field(default="", repr=False)
    sheet: str = ""  # the card that the page was showing: a move for an earlier one is dropped
    number: int = 0  # of a tapped icon; for a drawing, how many of its strokes stay
    cell: Cell = field(default=(0, 0), repr=False)
    strokes: tuple[str, ...] = field(default=(), repr=False)  # each "X,Y X,Y ...", from 0 to 999


Input = Utterance | Tick | Trouble | Touched


@dataclass(frozen=True)
class Say:
    """A line for the whole table."""

    text: str
    unhurried: bool = False  # wait until nobody is speaking; drop the line if that takes over 5 s


class Channel(StrEnum):
    PHONE = "phone"
    SCREEN = "screen"
    EARPIECE = "earpiece"
    BOOKLET = "booklet"
    WHISPER = "whisper"
    OWN = "own"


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


class Speech(StrEnum):
    """What may be said besides the sentences of the live contexts."""

    NOTHING = "nothing"
    GUESS = "guess"
    DESCRIPTION = "description"
    NUMBER = "number"
    RACE = "race"  # icon numbers, icons' names and noises, guesses
    LETTERS = "letters"
    ANYTHING = "anything"  # the open vocabulary, for names


@dataclass(frozen=True)
class Expect:
    """What the recogniser listens for, from the next utterance on."""

    contexts: tuple[str, ...]  # groups of sentences in grammars/en/hear/
    speech: Speech = Speech.NOTHING
    names: tuple[str, ...] = ()  # every way in which a player is called, in normal spelling
    teams: tuple[str, ...] = ()
    things: tuple[str, ...] = field(default=(), repr=False)  # the pile's words, beside the lexicon
    wake_word: str = "referee"
    keep_voice: bool = False  # hold utterances in memory for Replay, until this turns false


@dataclass(frozen=True)
class Event:
    """A public fact, as `--json` prints it."""

    event: str
    fields: Mapping[str, Any] = field(default_factory=dict)


Sound = Say | Secret | Cue | Trace | Replay | Hush | Tune | Rehearse | Expect


@dataclass(frozen=True)
class Equipment:
    """What this table has, for set-up to offer."""

    voice: bool = False  # the host hears and speaks
    microphones: int = 0
    outputs: tuple[str, ...] = ()  # sound outputs besides the table's speaker
    screen: bool = False
    phones: bool = False
