"""Finds where speech starts and stops, by how far it stands above the room's own noise."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from voicehost.hearing.model import RATE

Samples = NDArray[np.float32]
Powers = NDArray[np.float64]

FRAME = RATE // 100  # everything here counts frames of 10 ms
PAUSE = 20  # longer than the silence inside a word, such as before the t of "cat"
LEAD = 30  # heard by the recogniser before the start, for soft first sounds
LONGEST = 1500  # endless speech or noise is cut here, or at any dip in the last third

_ONSET = 10.0  # powers, as multiples of the noise: this much starts speech,
_SUSTAIN = 5.0  # and this much keeps it going,
_RANGE = 300.0  # unless it is this far below the speaker's peak, as a room's reverberation is
_ONSET_FRAMES = 4  # a click is shorter
_NOISE_FRAMES = 600
_NOISE_PERCENTILE = 25  # even fluent speech leaves the room to itself for about this much of the time
_FAINTEST = 1e-8  # a microphone that gates to digital silence has no noise to stand above

_WINDOW = np.hanning(3 * FRAME + 2)[1:-1]
_EDGES = np.array([200, 1000, 3000, 7500]) * len(_WINDOW) // RATE  # vowels, formants, hiss


class Meter:
    """The power of the latest 30 ms in each of three bands."""

    def __init__(self) -> None:
        self._recent = np.zeros(len(_WINDOW))

    def measure(self, frame: Samples) -> Powers:
        self._recent = np.concatenate((self._recent[FRAME:], frame))
        power = np.abs(np.fft.rfft(self._recent * _WINDOW)) ** 2
        return np.add.reduceat(power, _EDGES)[:-1] * (16 / 3 / len(_WINDOW) ** 2)


@dataclass
class Burst:
    """Speech without a pause in it."""

    start: int
    end: int  # so far
    frames: list[Samples] = field(repr=False)  # from a little before the start
    peak: float = 0.0
    over: bool = False


class Detector:
    def __init__(self) -> None:
        self.burst: Burst | None = None
        self.noise: Powers = np.full(3, np.inf)
        self._now = 0
        self._powers: deque[Powers] = deque(maxlen=_NOISE_FRAMES)
        self._lead: deque[Samples] = deque(maxlen=2 * LEAD)
        self._stirring: deque[bool] = deque(maxlen=LEAD)
        self._rising = 0

    def push(self, frame: Samples, power: Powers, masked: Powers) -> Burst | None:
        """The burst that this frame belongs to. Power up to `masked` may be somebody else's."""
        self._now += 1
        self._follow_noise(power, masked)
        own = np.where(power > masked, power, 0)
        above = own / self.noise
        if self.burst is None:
            self._lead.append(frame)
            self._stirring.append(bool(above.max() > _SUSTAIN))
            self._rising = self._rising + 1 if above[:2].max() > _ONSET else 0
            if self._rising >= _ONSET_FRAMES:
                self.burst = self._open()
            return self.burst
        burst = self.burst
        burst.frames.append(frame)
        burst.peak = max(burst.peak, float(own.sum()))
        if np.any((above > _SUSTAIN) & (own > burst.peak / _RANGE)):
            burst.end = self._now - 1
        length, quiet = self._now - burst.start, self._now - 1 - burst.end
        if quiet >= (PAUSE if length < LONGEST * 2 // 3 else PAUSE // 4) or length >= LONGEST:
            burst.over = True
            self.drop()
        return burst

    def drop(self) -> None:
        """Forget the speech in progress."""
        if self.burst is not None:
            self._lead.clear()
            if (quiet := self._now - 1 - self.burst.end) > 0:
                self._lead.extend(self.burst.frames[-quiet:])
        self.burst, self._rising = None, 0
        self._stirring.clear()

    def _open(self) -> Burst:
        back = gap = 0
        for age, stirring in enumerate(reversed(self._stirring), 1):
            back, gap = (age, 0) if stirring else (back, gap + 1)
            if gap > 6:  # longer than the hush between the s and the t of "star"
                break
        return Burst(self._now - back, self._now, list(self._lead)[-back - LEAD :])

    def _follow_noise(self, power: Powers, masked: Powers) -> None:
        if self._now < 3:  # the meter's window is not yet full
            return
        self._powers.append(power)
        if self._now % 10 == 0 or self._now < 10:
            self.noise = np.maximum(np.percentile(self._powers, _NOISE_PERCENTILE, axis=0), _FAINTEST)
