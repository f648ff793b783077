"""Sound that travels over the home network: what the phones need of a sound room."""

from collections.abc import Callable
from typing import Protocol

from voicehost.core.inputs import Source
from voicehost.core.samples import Samples

MOST_SOURCES = 12
RATES = range(8000, 96001)
LONGEST_BLOCK = 2.0  # seconds


class Remote(Protocol):
    """Any thread may call these, and none waits. Sound past a limit is dropped, and costs only its source."""

    def add(self, source: Source, rate: int) -> bool:
        """Open a microphone, or change its owner. False if too many are open, or the rate is not in RATES."""

    def feed(self, source_id: str, time: float, samples: Samples) -> None:
        """Mono sound. `time` is that of its first sample, in seconds on the source's own clock."""

    def remove(self, source_id: str) -> None: ...

    def play_through(self, play: Callable[[Samples], None] | None) -> None:
        """In a room with no sound device, `play` is given all that the table hears: mono, at 16 kHz."""
