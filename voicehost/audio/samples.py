"""Sound in memory: float32, with full scale at 1."""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

HEARING_RATE = 16000
PLAYING_RATE = 48000


def resample(samples: Samples, source: float, target: float) -> Samples:
    if source == target or not len(samples):
        return samples
    return np.asarray(soxr.resample(samples, source, target), dtype=np.float32)


class Resampler:
    """Changes the rate of a stream of (frames, channels) blocks, holding back a few milliseconds."""

    def __init__(self, source: float, target: float, channels: int, quality: str = "LQ") -> None:
        # The better filters hold back tens of milliseconds, which every reply would wait for.
        same = source == target
        self._stream = None if same else soxr.ResampleStream(source, target, channels, quality=quality)

    def __call__(self, samples: Samples, *, last: bool = False) -> Samples:
        if self._stream is None:
            return samples
        return np.asarray(self._stream.resample_chunk(np.ascontiguousarray(samples), last))


def frames(seconds: float) -> int:
    return round(seconds * PLAYING_RATE)
