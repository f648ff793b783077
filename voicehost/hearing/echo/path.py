"""How the speaker's sound reaches the microphone: how late, and through what room."""

import numpy as np

from voicehost.core.samples import Samples
from voicehost.hearing.frames import FRAME, RATE

# Standard deviations. Two unrelated voices pass the first every few minutes, and have reached 13.
_CLEAR_PEAK, _SURE_PEAK = 9.0, 15.0
_ALIKE = 0.3  # a correlation that such chance matches stay under
_SPAN = 40  # frames of reverberation that the filter follows
_MEMORY = 0.9995  # a frame: the room is forgotten over 20 s, since people and clocks drift


def _size(samples: int) -> int:
    return 1 << (samples - 1).bit_length()


def source(played: Samples, length: int, delay: int) -> Samples:
    """The samples of `played` whose echo, so late, is the last `length` that were heard."""
    return played[len(played) - length - delay : len(played) - delay]


def find_delay(heard: Samples, played: Samples, expected: int | None) -> int | None:
    """Samples by which `heard` lags the longer `played`, both ending now; None if it holds no echo.

    This is cross-correlation with the phase transform (Knapp and Carter, 1976).
    """
    size, lags = _size(len(played)), len(played) - len(heard)
    edge = np.minimum(1, np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1]) / FRAME)
    near, far = np.fft.rfft(heard * edge, size), np.fft.rfft(played, size)
    cross = far * near.conj() / ((np.abs(far) + 0.05 * np.abs(far).mean()) * np.abs(near) + 1e-12)
    cross[: 150 * size // RATE] = cross[4000 * size // RATE :] = 0
    everywhere = np.abs(np.fft.irfft(cross, size))
    match = everywhere[lags::-1]
    # Chance matches crowd where the two sounds overlap, so a peak is judged by its neighbourhood.
    peak = int(match.argmax())
    around = everywhere.take(np.arange(-RATE // 10, RATE // 10) + lags - peak, mode="wrap")
    spread = np.sqrt(np.mean(around**2))
    if match[peak] <= _CLEAR_PEAK * spread:
        return None
    if match[peak] <= _SURE_PEAK * spread and likeness(heard, source(played, len(heard), peak)) < _ALIKE:
        return None
    # Ticks match at every beat: keep to the delay that is known, or else take the shortest.
    good = np.flatnonzero(match > 0.6 * match[peak])
    return int(good[np.abs(good - (expected or 0)).argmin()])


def likeness(heard: Samples, played: Samples) -> float:
    """The correlation, 0 to 1, of `heard` with the stretch of the longer `played` that it is most like."""
    near, far = np.diff(heard).astype(float), np.diff(played).astype(float)
    size, lags = _size(len(far)), len(far) - len(near) + 1
    match = np.fft.irfft(np.fft.rfft(far, size) * np.fft.rfft(near, size).conj(), size)[:lags]
    total = np.concatenate(([0], np.cumsum(far**2)))
    energy = total[len(near) :] - total[:lags]
    return float(np.max(np.abs(match) / np.sqrt((energy + 1e-3 * energy.max()) * (near @ near) + 1e-20)))


class RoomFilter:
    """Predicts the echo from what was played, and keeps learning while players talk.

    WebRTC's own filter spans 50 ms and mutes the rest of a room's echo together with the players.
    This is a partitioned frequency-domain Kalman filter (Kuech, Mabande and Enzner, 2014).
    """

    def __init__(self, gain: float) -> None:
        shape = (_SPAN, FRAME + 1)
        self._response = np.zeros(shape, np.complex64)
        self._played = np.zeros(shape, np.complex64)
        self._power = np.zeros(shape, np.float32)
        self._first_doubt = (0.3 * gain * 0.85 ** np.arange(_SPAN))[:, None].astype(np.float32)
        self._doubt = np.broadcast_to(self._first_doubt, shape).copy()
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._previous = np.zeros(FRAME, np.float32)
        self._turn = 0

    def relearn(self) -> None:
        np.maximum(self._doubt, self._first_doubt, out=self._doubt)

    def follow(self, played: Samples) -> None:
        self._played[1:], self._power[1:] = self._played[:-1], self._power[:-1]
        self._played[0] = np.fft.rfft(np.concatenate((self._previous, played)))
        self._power[0] = np.abs(self._played[0]) ** 2
        self._previous = played

    def predict(self, heard: Samples, played: Samples) -> Samples:
        self.follow(played)
        echo: Samples = np.fft.irfft((self._played * self._response).sum(axis=0))[FRAME:].astype(np.float32)
        error = np.fft.rfft(np.concatenate((np.zeros_like(heard), heard - echo))).astype(np.complex64)
        self._noise = 0.8 * self._noise + 0.2 * np.abs(error) ** 2
        step = self._doubt / ((self._doubt * self._power).sum(axis=0) + self._noise + 1e-10)
        self._response += step * self._played.conj() * error
        self._doubt *= _MEMORY * (1 - 0.25 * step * self._power)
        self._doubt += (1 - _MEMORY) * np.abs(self._response) ** 2
        # Each partition must stay one frame long. That is the costly step, so they take turns.
        self._turn = (self._turn + 1) % 4
        taps = np.fft.irfft(self._response[self._turn :: 4])[:, :FRAME]
        self._response[self._turn :: 4] = np.fft.rfft(taps, 2 * FRAME)
        return echo
