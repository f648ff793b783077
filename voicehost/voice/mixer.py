"""Everything that one output plays."""

import threading
from dataclasses import dataclass, replace

import numpy as np

from voicehost.core.samples import Samples, frames

FADE = frames(0.008)  # a sound that is cut dead clicks


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples  # (frames, 1 or 2) at the playing rate
    speech: bool = False
    hold: int | None = None  # frames until the next may start: over its tail, or after a breath
    lasting: bool = False  # plays on through a hush


class Mixer:
    """Clips on a timeline that moves only as it is pulled. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._clips: list[tuple[int, Clip]] = []
        self._position = 0
        self._queue_end = 0

    @property
    def busy(self) -> bool:
        return bool(self._clips)

    @property
    def speaking(self) -> bool:
        """Speech is playing or queued."""
        return any(clip.speech for _, clip in self._clips)

    def queue(self, clip: Clip, pause: float = 0.0) -> None:
        """Play `clip`, `pause` seconds after all that is queued."""
        with self._lock:
            start = max(self._position, self._queue_end) + frames(pause)
            self._queue_end = start + (clip.hold or len(clip.samples))
            self._clips = [*self._clips, (start, clip)]

    def overlay(self, clip: Clip) -> None:
        """Play `clip` now, over whatever is playing. What is queued later waits for its `hold`."""
        with self._lock:
            self._queue_end = max(self._queue_end, self._position + (clip.hold or 0))
            self._clips = [*self._clips, (self._position, clip)]

    def hush(self, *, wholly: bool = False) -> None:
        with self._lock:
            now = self._queue_end = self._position
            kept = []
            for start, clip in [] if wholly else self._clips:
                if clip.lasting:
                    kept.append((min(start, now), clip))
                elif start < now:
                    rest = clip.samples[now - start :][:FADE]
                    fade = np.linspace(1, 0, len(rest), dtype=np.float32)[:, None]
                    kept.append((now, replace(clip, samples=rest * fade)))
            self._clips = kept

    def pull(self, count: int) -> tuple[Samples, bool]:
        """The next `count` frames in stereo, and whether they are part of a spoken passage."""
        mixed = np.zeros((count, 2), np.float32)
        with self._lock:
            first, last = self._position, self._position + count
            speech = False
            for start, clip in self._clips:
                # The breath between two sentences belongs to the passage.
                speech |= clip.speech and start < last + frames(0.4)
                if start < last:
                    part = clip.samples[max(0, first - start) : last - start]
                    offset = max(0, start - first)
                    mixed[offset : offset + len(part)] += part
            self._clips = [(start, clip) for start, clip in self._clips if start + len(clip.samples) > last]
            self._position = last
            if not self._clips:  # an idle mixer may not be pulled, so a breath would never pass
                self._queue_end = last
        return np.clip(mixed, -1, 1, out=mixed), speech
