"""With a microphone for each team: takes the neighbours' voices out of each one."""

from dataclasses import replace

import numpy as np

from voicehost.hearing.echo.canceller import Cleaned
from voicehost.hearing.frames import BANDS, FRAME, RATE, Powers

DELAY = 3  # frames by which the output lags
_WINDOW = np.sqrt(np.hanning((DELAY + 1) * FRAME + 1)[:-1])
_EDGES = np.array(BANDS) * len(_WINDOW) // RATE
_LEAK = 0.25  # a neighbour arrives about 12 dB down, give or take 6 dB at any one pitch
_FADE = 0.7  # a frame: the leak has come further, so it rings on after the neighbour's own microphone
_SWELL = 4.0  # noise alone seldom rises this far above its usual power


class Separator:
    """Two voices seldom share a pitch at one instant, so each goes to the microphone where it is loudest."""

    def __init__(self, microphones: int) -> None:
        self._recent = np.zeros((microphones, len(_WINDOW)))
        self._output = np.zeros((microphones, len(_WINDOW)))
        self._ringing = np.zeros((microphones, len(_WINDOW) // 2 + 1))
        self._noise = np.zeros_like(self._ringing)
        self._frames = 0

    def separate(self, frames: list[Cleaned]) -> list[Cleaned]:
        self._recent = np.hstack((self._recent[:, FRAME:], [frame.samples for frame in frames]))
        spectra = np.fft.rfft(self._recent * _WINDOW)
        power = np.abs(spectra) ** 2 + 1e-20
        self._follow_noise(power)
        self._ringing = np.maximum(power - _SWELL * self._noise, _FADE * self._ringing)
        leak = _LEAK * (self._ringing.sum(axis=0) - self._ringing)
        # A leak is turned down to the noise and no further: holes of dead silence confuse the recogniser.
        gain = np.maximum(power**2 / (power**2 + leak**2), np.sqrt(np.minimum(1, self._noise / power)))
        self._output = np.pad(self._output[:, FRAME:], ((0, 0), (0, FRAME)))
        self._output += np.fft.irfft(spectra * gain) * _WINDOW * (2 / (DELAY + 1))
        # Only what clearly outweighs the neighbours counts as this microphone's speech.
        clear = np.add.reduceat(power * (power > leak / _LEAK), _EDGES, axis=1)[:, :-1]
        share = clear / np.add.reduceat(power, _EDGES, axis=1)[:, :-1]
        return [
            replace(
                frame,
                samples=self._output[index, :FRAME].astype(np.float32),
                masked=np.where(share[index] < 0.5, np.inf, frame.masked),
            )
            for index, frame in enumerate(frames)
        ]

    def _follow_noise(self, power: Powers) -> None:
        """Creeps toward each pitch's median, so slowly that a word hardly moves it."""
        self._frames += 1
        if self._frames <= 2 * DELAY:
            self._noise = power.copy()
        self._noise *= np.exp(np.sign(power - self._noise) * max(0.02, 5 / self._frames))
