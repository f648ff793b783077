"""Telling a dead microphone from a quiet room."""

from collections import deque

import numpy as np

from voicehost.core.samples import HEARING_RATE, Samples

# Seconds of exact zeros that mean a fault. A microphone with a noise gate gives zeros whenever
# nobody speaks, so it is given longer than a speed card's two minutes.
AFTER_HISS = 3.0
FROM_THE_START = 8.0
WHEN_GATED = 150.0
_STRETCH = HEARING_RATE // 20
_STEADY = 4.0  # over a second, speech varies more in level than this and hiss less


class ZeroWatch:
    def __init__(self) -> None:
        self._limit = FROM_THE_START
        self._zeros = 0.0
        self._unmeasured = np.zeros(0, np.float32)
        self._levels: deque[float] = deque(maxlen=20)

    @property
    def dead(self) -> bool:
        return self._zeros >= self._limit

    def feed(self, samples: Samples, *, host_speaking: bool) -> None:
        if samples.any():
            self._zeros = 0.0
            if self._limit == FROM_THE_START:
                self._limit = WHEN_GATED
        elif not host_speaking:  # a speakerphone may shut its microphone while it plays
            self._zeros += len(samples) / HEARING_RATE
        if self._limit == WHEN_GATED:
            self._look_for_hiss(samples)

    def _look_for_hiss(self, samples: Samples) -> None:
        rest = np.concatenate([self._unmeasured, samples])
        while len(rest) >= _STRETCH:
            self._levels.append(float(rest[:_STRETCH].std()))
            rest = rest[_STRETCH:]
            if len(self._levels) == self._levels.maxlen and max(self._levels) < _STEADY * min(self._levels):
                self._limit = AFTER_HISS
        self._unmeasured = rest
