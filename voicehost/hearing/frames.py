"""Hearing counts time in frames of 10 ms, and measures each in three bands."""

import numpy as np
from numpy.typing import NDArray

from voicehost.core.samples import HEARING_RATE, Samples

Powers = NDArray[np.float64]

RATE = HEARING_RATE
FRAME = RATE // 100
BANDS = (200, 1000, 3000, 7500)  # Hz: the voice, its formants, its hiss

_SPAN = 3 * FRAME
_WINDOW = np.hanning(_SPAN + 2)[1:-1] * (16 / 3) ** 0.5 / _SPAN  # scaled to give a sound's mean square
_EDGES = np.array(BANDS) * _SPAN // RATE * 2


class Meter:
    """The power of the latest 30 ms in each of three bands."""

    def __init__(self) -> None:
        self._recent = np.zeros(_SPAN)

    def measure(self, frame: Samples) -> Powers:
        self._recent = np.concatenate((self._recent[FRAME:], frame))
        parts = np.fft.rfft(self._recent * _WINDOW).view(float)  # real and imaginary, in turn
        return np.add.reduceat(parts * parts, _EDGES)[:-1]
