"""Sound in memory: float32, with full scale at 1."""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

HEARING_RATE = 16000
PLAYING_RATE = 48000


def frames(seconds: float) -> int:
    return round(seconds * PLAYING_RATE)


def from_pcm(data: bytes, channels: int = 1) -> Samples:
    return np.frombuffer(data, np.int16).reshape(-1, channels).astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()


def resample(samples: Samples, source: float, target: float) -> Samples:
    if source == target or not len(samples):
        return samples
    return np.asarray(soxr.resample(samples, source, target), dtype=np.float32)


class Resampler:
    """Changes the rate of a stream of (frames, channels) blocks."""

    def __init__(self, source: int, target: int, channels: int, quality: str = "LQ") -> None:
        same = source == target
        self._stream = None if same else soxr.ResampleStream(source, target, channels, quality=quality)

    def __call__(self, samples: Samples, *, last: bool = False) -> Samples:
        if self._stream is None:
            return samples
        return np.asarray(self._stream.resample_chunk(np.ascontiguousarray(samples), last))


class Downsampler:
    """Brings a live stream to the rate of hearing.

    soxr holds back up to 20 ms, which every reply would wait for, so the usual rates, being whole
    multiples, go through a short filter that holds back 1 ms.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self._step = rate // HEARING_RATE
        whole = self._step > 1 and rate % HEARING_RATE == 0
        self._other = None if whole else Resampler(rate, HEARING_RATE, channels)
        taps = np.arange(-16 * self._step, 16 * self._step + 1)
        shape = np.sinc(2 * 7300 / rate * taps) * np.kaiser(len(taps), 6)
        self._filter = (shape / shape.sum()).astype(np.float32)
        self._held = np.zeros((len(taps) - 1, channels), np.float32)

    def __call__(self, samples: Samples) -> Samples:
        if self._other:
            return self._other(samples)
        held = np.concatenate([self._held, samples])
        count = max(0, (len(held) - len(self._filter)) // self._step + 1)
        self._held = held[count * self._step :]
        if not count or not held.any():
            return np.zeros((count, held.shape[1]), np.float32)
        filtered = [np.convolve(channel, self._filter, "valid")[:: self._step] for channel in held.T]
        return np.stack(filtered, axis=1, dtype=np.float32)
