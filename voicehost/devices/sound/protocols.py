"""What a sound room needs of its microphones and speakers."""

from dataclasses import dataclass
from typing import Protocol

from voicehost.core.inputs import Fault
from voicehost.core.samples import Samples
from voicehost.voice.mixer import Mixer


@dataclass(frozen=True)
class Span:
    """A stretch of the room's time, at the rate of hearing."""

    samples: Samples  # (frames, microphones)
    played: Samples | None = None  # by the table's speaker
    host_speaking: bool = False
    age: float = 0.0  # seconds since it ended, in a room that is dozing


class Output(Protocol):
    """Neither `ready` nor `missing` while it opens."""

    mixer: Mixer
    openings: int  # changes whenever it has gone and come back

    @property
    def ready(self) -> bool: ...

    @property
    def missing(self) -> bool: ...

    @property
    def busy(self) -> bool: ...

    @property
    def speaking(self) -> bool: ...

    def pump(self) -> None:
        """Called when the mixer has been given something."""


class Devices(Protocol):
    @property
    def speaker(self) -> Output: ...

    def earpiece(self, name: str) -> Output:
        """The output of that name and never another. The earpiece before it is let go."""

    def capture(self, *, quiet: bool) -> Span | None:
        """The sound since the last call, which may be none; None once a recording has ended.

        `quiet` tells that nobody is speaking.
        """

    def play_on(self) -> None:
        """Let a moment pass for the outputs alone."""

    def drain(self) -> None:
        """Wait for the last of the sound to leave the loudspeaker."""

    def faults(self) -> set[Fault]: ...

    def close(self) -> None: ...
