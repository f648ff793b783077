"""Several devices, each with a clock of its own, laid side by side at the rate of hearing."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from voicehost.core.samples import HEARING_RATE, Samples

KEPT = 10 * HEARING_RATE  # how far the reader may fall behind
WINDOW = round(1.5 * HEARING_RATE)  # in so long, some block was delivered without delay
# A track is moved only when it is clearly off, since each move makes the echo canceller learn again.
SLACK = round(0.025 * HEARING_RATE)
COMMON_SLACK = round(0.03 * HEARING_RATE)


class Track:
    """One stream. Its own frame n lies at frame n + shift of the timeline."""

    def __init__(self, channels: int) -> None:
        self._channels = channels
        self._blocks: deque[tuple[int, Samples]] = deque()
        self._length = 0
        self._shifts: deque[tuple[int, int]] = deque()  # where a block began, and the shift that it implies
        self.shift = 0

    @property
    def end(self) -> int:
        return self._length + self.shift

    @property
    def error(self) -> int:
        return self._shifts[0][1] - self.shift

    def add(self, samples: Samples, start: float) -> None:
        """Append a block that began no later than `start`, in seconds on the timeline."""
        shift = round(start * HEARING_RATE) - self._length
        if not self._shifts:
            self.shift = shift
        # Only the least shift counts, so one that is followed by a lesser can be forgotten.
        while self._shifts and self._shifts[-1][1] >= shift:
            self._shifts.pop()
        self._shifts.append((self._length, shift))
        while self._shifts[0][0] < self._length - WINDOW:
            self._shifts.popleft()
        self._blocks.append((self._length, samples))
        self._length += len(samples)
        while self._blocks[0][0] < self._length - KEPT and len(self._blocks) > 1:
            self._blocks.popleft()

    def take(self, start: int, end: int) -> Samples:
        """The frames between two places on the timeline, with silence for any that it lacks."""
        first, last = start - self.shift, end - self.shift
        taken = np.zeros((end - start, self._channels), np.float32)
        while self._blocks and self._blocks[0][0] + len(self._blocks[0][1]) <= first:
            self._blocks.popleft()
        for position, samples in self._blocks:
            if position >= last:
                break
            part = samples[max(0, first - position) : last - position]
            taken[max(0, position - first) :][: len(part)] = part
        return taken


def align(tracks: Sequence[Track]) -> None:
    """Make up for drift and dropouts. Devices that share a clock keep their exact distance."""
    if not tracks:
        return
    common = tracks[0].error
    for track in tracks[1:]:
        if abs(track.error - common) > SLACK:
            track.shift += track.error - common
    if abs(common) > COMMON_SLACK:
        for track in tracks:
            track.shift += common
