"""A microphone across the network, brought onto the room's clock.

Arrivals give its clock to within the network's least delay, and the sound itself gives the rest.
"""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from voicehost.core.samples import Samples
from voicehost.hearing.echo.canceller import Cleaned, Echo
from voicehost.hearing.frames import FRAME, RATE, Meter, Powers

LATE = 35  # frames for which a source is waited for
LAGS = range(-30, 31)  # frames
ROUND = 25  # frames between comparisons with the other microphones

# Samples.
_MARGIN = 4 * FRAME  # the room's own sound is a little late too, and an echo must not precede its cause
_SLACK = 3 * FRAME  # each move makes the echo canceller learn again
_WINDOW = 90 * RATE  # in so long, some block came without delay, and no clock has drifted by much
_LATELY = 8 * RATE
_SLOWER = 12 * FRAME  # if no block came sooner than this lately, the network itself has changed
_JUMP = RATE  # a clock that falls this far behind was stopped

_KEPT = 2 * LATE + 2 * len(LAGS) + ROUND  # frames
_MEMORY = 0.98  # a round
_CLEAR_PEAK = 4.0  # standard deviations
_ENOUGH = 20.0  # about one word's worth of onsets in common
_SETTLED = 3 * _ENOUGH  # less may be a chance match in the room's noise


class Onsets:
    """How much louder each frame is than those just before it."""

    def __init__(self) -> None:
        self.strengths = deque([np.zeros(3)] * _KEPT, _KEPT)
        self._meter = Meter()
        self._before: deque[Powers] = deque(maxlen=3)

    def push(self, frame: Samples | None) -> None:
        if frame is None:
            self._before.clear()
            return self.strengths.append(np.zeros(3))
        level = np.log(self._meter.measure(frame) + 1e-10)
        rise = level - self._before[0] if len(self._before) == 3 else np.zeros(3)
        self._before.append(level)
        return self.strengths.append(np.clip(rise - 0.7, 0, 3))  # noise alone flickers by less

    def latest(self, ago: int, count: int) -> Powers:
        return np.array(list(self.strengths)[_KEPT - ago - count : _KEPT - ago])


class RemoteMicrophone:
    """Its frame n holds what the room's microphone has in frame n - `lag`."""

    def __init__(self, now: int) -> None:
        self.echo, self.onsets = Echo(), Onsets()
        self.lag = 0
        self.aligned = math.inf  # the room's frame from which `lag` is known
        self.end = now  # the first frame that is not yet cleaned
        self._frames: deque[Cleaned] = deque(maxlen=_KEPT)
        self._samples = np.zeros(0, np.float32)  # from `end` on; a gap is not a number
        self._offset: int | None = None  # from its clock to the room's
        self._offsets: deque[tuple[int, int]] = deque()  # when a block came, and the offset that it implies
        self._likeness = np.zeros(len(LAGS))

    def receive(self, time: float, samples: Samples, now: int) -> None:
        """`now` is the room's sample. No sound is placed much later, so a flood fills nothing."""
        first = round(time * RATE)
        at = first + self._follow_clock(now + _MARGIN - first - len(samples), now) - self.end * FRAME
        gap = at - len(self._samples)
        gap = 0 if abs(gap) < FRAME // 4 else gap
        fresh = np.clip(np.nan_to_num(samples[max(0, -gap) :]), -4, 4)
        self._samples = np.concatenate((self._samples, np.full(max(0, gap), np.nan, np.float32), fresh))

    def clean(self, played: Sequence[tuple[Samples | None, bool]], now: int) -> None:
        """Takes the host's voice out of all that has come. `played` ends at the room's frame `now`."""
        while self.end < now and (len(self._samples) >= FRAME or self.end < now - LATE):
            frame, self._samples = self._samples[:FRAME], self._samples[FRAME:]
            whole = len(frame) == FRAME and not np.isnan(frame).any()
            reference = played[self.end - now]
            self._frames.append(self.echo.clean(frame, *reference) if whole else self.echo.skip(*reference))
            self.onsets.push(frame if whole else None)
            self.end += 1

    def since(self, frame: int) -> list[Cleaned]:
        """What it has from the room's frame on."""
        count = self.end - self.lag - frame
        return [self._frames[-age] for age in range(count, 0, -1)] if count <= len(self._frames) else []

    def align(self, others: Powers, frame: int) -> None:
        """`others` are the onsets that other microphones had in the round up to the room's `frame`."""
        own = self.onsets.latest(self.end - frame - LAGS[-1], ROUND + len(LAGS) - 1)
        likeness = sum(np.correlate(own[:, band], others[:, band]) for band in range(3))
        self._likeness = _MEMORY * self._likeness + likeness
        above = self._likeness - np.median(self._likeness)
        spread = 1.5 * np.median(np.abs(above))
        known = above[LAGS.index(self.lag)]
        if above.max() > max(_ENOUGH, _CLEAR_PEAK * spread):
            if above.max() > 1.3 * known:
                self.lag = LAGS[int(above.argmax())]
            if above.max() > _SETTLED:
                self.aligned = min(self.aligned, self.end)

    def _follow_clock(self, offset: int, now: int) -> int:
        if self._offset is not None and offset - self._offset > _JUMP:
            self._offsets.clear()
        # Only the least offset counts, so one that is followed by a lesser can be forgotten.
        while self._offsets and self._offsets[-1][1] >= offset:
            self._offsets.pop()
        self._offsets.append((now, offset))
        lately = next(it for at, it in self._offsets if at >= now - _LATELY)
        while self._offsets[0][0] < now - _WINDOW or self._offsets[0][1] < lately - _SLOWER:
            self._offsets.popleft()
        least = self._offsets[0][1]
        if self._offset is None or abs(least - self._offset) > _SLACK:
            self._offset = least
        return self._offset
