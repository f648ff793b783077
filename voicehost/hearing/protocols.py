"""The parts of hearing that are passed in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from voicehost.core.samples import Samples
from voicehost.hearing.frames import Powers
from voicehost.hearing.readings import ALTERNATIVES, Readings

# Phrases to listen for, each as likely as it is frequent. None is the open vocabulary.
Vocabulary = tuple[str, ...] | None
Oddness = Callable[[str], float]  # how unlikely anyone is to say a text, as a cost

LEAD = 40  # frames heard by the recogniser before the start, for soft first sounds
LONGEST = 1500  # frames; endless speech or noise is cut here


@dataclass
class Burst:
    """Speech without a pause in it."""

    start: int  # early rather than late, until it is over
    end: int  # so far
    frames: list[Samples] = field(repr=False)  # from a little before the start
    powers: list[Powers] = field(repr=False)  # from the start
    peak: float = 0.0
    prominence: float = 0.0  # the peak, as a multiple of the noise
    over: bool = False


class Detector(Protocol):
    """Finds where one microphone's speech starts and stops."""

    def push(self, frame: Samples, power: Powers | None, masked: Powers) -> Burst | None:
        """The burst that this frame belongs to. Power up to `masked` may be another's; a gap has none.

        A burst that gives way to another before it is over was only noise.
        """

    def ends_within(self, ahead: Sequence[Powers]) -> bool:
        """Whether the frames that will come next complete the pause after the burst."""

    def close(self) -> None:
        """End the burst in progress."""


@dataclass(frozen=True)
class Recognised:
    readings: Readings  # in normal spelling, with UNKNOWN for speech outside the vocabulary
    confidence: float  # that the truth is among them; below 1


class Decoding(Protocol):
    """One pass over speech that may still be growing."""

    def feed(self, frames: Sequence[Samples]) -> None:
        """The frames that follow those already fed."""

    def partial(self) -> str: ...

    def finish(self) -> Recognised: ...

    def cancel(self) -> None: ...


class Recogniser(Protocol):
    def start(self, vocabulary: Vocabulary, most: int = ALTERNATIVES) -> Decoding:
        """A decoding that gives at most so many readings."""

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Do the slow part of `start` now, rather than when a player is waiting."""

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        """The phrases that can never be recognised."""


@dataclass(frozen=True)
class Names:
    ours: frozenset[str] = frozenset()  # which this table says far more often than other people do
    given: frozenset[str] = frozenset()  # which anyone may have, where strangers' names are due

    def __contains__(self, word: str) -> bool:
        return word in self.ours or word in self.given

    def given_in(self, text: str) -> int:
        return sum(word in self.given for word in text.split())


class Rescorer(Protocol):
    """A second opinion on another recogniser's readings."""

    def rescore(self, samples: Samples, readings: Readings, article: Callable[[str], str]) -> Readings:
        """The readings of a word or two, ranked by both opinions. `article` may be put before a reading."""

    def retranscribe(
        self, samples: Samples, transcripts: Readings, names: Names, oddness: Oddness
    ) -> Readings:
        """The same for sentences, to which it may add its own."""


@dataclass(frozen=True)
class Model:
    """May be shared by any number of Listeners on one thread."""

    recogniser: Recogniser
    detector: Callable[[], Detector]
    rescorer: Rescorer | None = None

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        return self.recogniser.lacks(phrases)
