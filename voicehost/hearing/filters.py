"""Changes to a burst's sound that help the recogniser."""

from functools import cache

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicehost.hearing.detector import BANDS, FRAME, Samples
from voicehost.hearing.model import RATE

Spectra = NDArray[np.complex128]  # (moments, pitches)

TAPS = 128
_BRIGHTEST = 0.4  # an exponent of the pitch: a little over 2 dB an octave
_HISSY, _CLEAN = 28.0, 40.0  # dB from the treble's noise up to the voice's peak
_SIZE, _HOP = 512, 128
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1]).astype(np.float32)
_EARLY, _LATE = 3, 15  # hops: sound that comes back within these is the room's ringing
_SLOWER = 1.1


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


def retakes(frames: list[Samples]) -> list[list[Samples]]:
    """The same speech twice more, with less of the room. A word that was misheard seldom survives both."""
    samples = np.concatenate(frames)
    spectra = _unring(np.fft.rfft(sliding_window_view(np.pad(samples, _SIZE), _SIZE)[::_HOP] * _WINDOW))
    slower = soxr.resample(_sound(spectra, len(samples)), RATE, RATE * _SLOWER)
    takes = (slower, _sound(_damp(spectra), len(samples)))
    return [list(np.pad(take, (0, -len(take) % FRAME)).reshape(-1, FRAME)) for take in takes]


def _unring(spectra: Spectra) -> Spectra:
    """Takes from each pitch what its past predicts: weighted prediction error (Nakatani and others, 2010)."""
    span, dry = _LATE - _EARLY, np.empty_like(spectra)
    for first in range(0, spectra.shape[1], 32):  # a few pitches at a time, to keep memory small
        rest = wet = spectra[:, first : first + 32].T.astype(complex)
        past = sliding_window_view(np.pad(wet, ((0, 0), (_LATE - 1, 0))), span, axis=1)[:, : len(spectra)]
        for _ in range(2):
            power = np.abs(rest) ** 2
            power = np.maximum(power, power.mean(axis=1, keepdims=True) / 100) + 1e-12
            weighted = (past.conj() / power[:, :, None]).transpose(0, 2, 1)
            moments = weighted @ past
            ridge = np.trace(moments, axis1=1, axis2=2).real[:, None, None] / span / 100 + 1e-9
            room = np.linalg.solve(moments + ridge * np.eye(span), weighted @ wet[:, :, None])
            rest = wet - (past @ room)[:, :, 0]
        dry[:, first : first + 32] = rest.T
    return dry


def _damp(spectra: Spectra) -> Spectra:
    """Turns down whatever is no more than the fading of the sound 50 ms before."""
    power = np.abs(spectra) ** 2
    for moment in range(1, len(power)):
        power[moment] = 0.7 * power[moment - 1] + 0.3 * power[moment]
    fading = np.pad(power, ((6, 0), (0, 0)))[: len(power)] / 4
    damped: Spectra = spectra * np.maximum(0.3, 1 - fading / (power + 1e-12))
    return damped


def _sound(spectra: Spectra, length: int) -> Samples:
    pieces, overlap = np.fft.irfft(spectra) * _WINDOW, _SIZE // _HOP
    samples = np.zeros((len(pieces) + overlap, _HOP), np.float32)
    for part, hops in enumerate(np.split(pieces, overlap, axis=1)):
        samples[part : part + len(pieces)] += hops * 2 / overlap
    return samples.ravel()[_SIZE : _SIZE + length]
