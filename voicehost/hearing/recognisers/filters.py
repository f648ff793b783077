"""A change to a burst's sound that helps the recogniser."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicehost.hearing.frames import BANDS, FRAME, RATE

TAPS = 128
_BRIGHTEST = 0.4  # an exponent of the pitch: a little over 2 dB an octave
_HISSY, _CLEAN = 28.0, 40.0  # dB from the treble's noise up to the voice's peak


def brightener(frames: NDArray[np.float32]) -> NDArray[np.float64]:
    """A filter that raises the treble, since rooms boom and their noise rumbles; but not where it hisses."""
    power = np.abs(np.fft.rfft(frames * np.hanning(FRAME))) ** 2
    hiss = np.quantile(power[:, BANDS[2] * FRAME // RATE :].sum(axis=1), 0.2)
    clearance = 10 * np.log10((power.sum(axis=1).max() + 1e-12) / (hiss + 1e-12))
    return _tilt(round(float(np.interp(clearance, (_HISSY, _CLEAN), (0, _BRIGHTEST))), 2))


@cache
def _tilt(exponent: float) -> NDArray[np.float64]:
    gains = (np.fft.rfftfreq(TAPS, 1 / RATE) + 200) ** exponent
    taps: NDArray[np.float64] = np.roll(np.fft.irfft(gains), TAPS // 2) * np.hanning(TAPS + 1)[:-1]
    return taps / np.linalg.norm(taps)
