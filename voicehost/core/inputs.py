"""What reaches the host. Times are seconds on the room's clock."""

from dataclasses import dataclass, replace
from enum import StrEnum

from voicehost.core.touches import Touched

LONGEST_LINE = 2000  # characters
CERTAIN = 1.0  # the confidence of words that were typed, spelt or confirmed; no recogniser reaches it


class Medium(StrEnum):
    TYPED = "typed"
    SPOKEN = "spoken"
    PRESSED = "pressed"


@dataclass(frozen=True)
class Source:
    id: str
    medium: Medium
    owner: str | None = None  # a player or a team
    exclusive: bool = False  # only its owner uses it. A microphone never is: it hears the neighbour too
    private: bool = False  # the table does not hear it
    channel: int | None = None  # which of the room's microphones

    def owned_by(self, owner: str) -> "Source":
        return replace(self, owner=owner, exclusive=self.medium is not Medium.SPOKEN)


KEYBOARD = Source("keyboard", Medium.TYPED)


def microphone(channel: int = 0) -> Source:
    return Source(f"microphone {channel}", Medium.SPOKEN, channel=channel)


@dataclass(frozen=True)
class Reading:
    """One entry of a recogniser's n-best list."""

    text: str
    gap: float = 0.0  # how far its log likelihood lies behind the best reading's


@dataclass(frozen=True)
class Utterance:
    source: Source
    readings: tuple[Reading, ...]  # at least one, the best first
    confidence: float = CERTAIN
    start: float = 0.0
    end: float = 0.0
    over_host: bool = False  # began over the host's speech, so most of it may be lost
    # The same speech heard with an open vocabulary, where the grammar's readings would not do.
    # It may hold invented words, so it is understood but never said or shown.
    transcripts: tuple[Reading, ...] = ()
    addressed: bool = False  # to the host whatever its words, as a phone's box for the host is

    @property
    def text(self) -> str:
        return self.readings[0].text

    @property
    def speaker(self) -> str | None:
        return self.source.owner

    @property
    def spoken(self) -> bool:
        return self.source.medium is Medium.SPOKEN

    @property
    def certain(self) -> bool:
        return self.confidence >= CERTAIN

    def reworded(self, text: str) -> "Utterance":
        return replace(self, readings=(Reading(text),), transcripts=())

    def confirmed(self, text: str) -> "Utterance":
        return replace(self.reworded(text), confidence=CERTAIN, over_host=False)


def typed(text: str, at: float = 0.0, source: Source = KEYBOARD) -> Utterance:
    return Utterance(source, (Reading(text),), CERTAIN, at, at)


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
    PUBLIC_EARPIECE = "public-earpiece"  # the microphone hears it, so its secret was not played
    VOICE = "voice"  # the speech engine keeps failing
    ECHO = "echo"  # cannot be cancelled, so the host no longer listens while it speaks
    SAVING = "saving"


@dataclass(frozen=True)
class Trouble:
    fault: Fault
    over: bool = False


Input = Utterance | Tick | Trouble | Touched
