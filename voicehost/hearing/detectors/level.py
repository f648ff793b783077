"""Finds where speech starts and stops, by how far it stands above the room's own noise."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from voicehost.core.samples import Samples
from voicehost.hearing.detectors.noise import ONSET, ONSET_FRAMES, Noise
from voicehost.hearing.frames import Powers
from voicehost.hearing.protocols import LEAD, LONGEST, Burst

PAUSE = 20  # frames; longer than the silence inside a word, such as before the t of "cat"

# Ratios of power.
_FAINT = 5.0  # this far above the noise keeps a faint voice going;
_CLEAR = 20.0  # a strong voice must stay this far above, clear of the noise's own swells,
_RANGE = 300.0  # and this near to its peak, clear of the room's reverberation
_MURMUR = 200.0  # other people's talk stays below this
_SPEECH = 80.0  # and below this, once it is known for noise
_TOWERING = 10.0
_MURMURING = 45  # frames of it that end a word
_SOFT_END = 20
_SOFT_START = 20  # frames that a word's first consonants can take
_WORD = 70  # frames; longer speech is a sentence, whose last words are its softest


class LevelDetector:
    def __init__(self) -> None:
        self.burst: Burst | None = None
        self._noise = Noise()
        self._now = 0
        self._frames: deque[Samples] = deque(maxlen=LEAD + _SOFT_START + ONSET_FRAMES)
        self._powers: deque[Powers] = deque(maxlen=_SOFT_START + ONSET_FRAMES)
        self._rising = 0

    def push(self, frame: Samples, power: Powers | None, masked: Powers) -> Burst | None:
        self._now += 1
        if power is not None and self._noise.follow(power, masked, speech=self.burst is not None):
            self._leave_out_the_murmur()
        own = np.zeros(3) if power is None else power * (power > masked)
        # On three numbers, a hundred times a second, Python's own max, sum and any are the faster.
        above = max((own / self._noise.level).tolist()[:2])  # a hiss alone is a clink or a rustle
        self._frames.append(frame)
        self._powers.append(own)
        if burst := self.burst:
            burst.frames.append(frame)
            burst.powers.append(own)
        else:
            self._rising = self._rising + 1 if above > ONSET else 0
            if self._rising < ONSET_FRAMES:
                return None
            back = self._soft_start(list(self._powers), 0) or ONSET_FRAMES
            frames, powers = list(self._frames)[-back - LEAD :], list(self._powers)[-back:]
            burst = self.burst = Burst(self._now - back, self._now, frames, powers)
        burst.peak, burst.prominence = max(burst.peak, sum(own.tolist())), max(burst.prominence, above)
        if any((own > self._threshold(burst, sentence=burst.end - burst.start > _WORD)).tolist()):
            burst.end = self._now - 1  # the meter lags by a frame
        length, quiet = self._now - burst.start, self._now - 1 - burst.end
        paused = quiet >= (PAUSE if length < LONGEST * 2 // 3 else PAUSE // 4) or length >= LONGEST
        if paused or (length % 5 == 0 and len(burst.powers) - self._word(burst).stop >= _MURMURING):
            self.close()
        return burst

    def ends_within(self, ahead: Sequence[Powers]) -> bool:
        if not (burst := self.burst) or (quiet := self._now - 1 - burst.end) < ONSET_FRAMES:
            return False
        threshold = self._threshold(burst, sentence=burst.end - burst.start > _WORD)
        return quiet + len(ahead) >= PAUSE and not (np.array(ahead[: PAUSE - quiet]) > threshold).any()

    def close(self) -> None:
        if burst := self.burst:
            # Now that the voice's level is known, a murmur that came just before it can be left out.
            strong = (np.array(burst.powers) > self._threshold(burst))[:, :2].any(axis=1)
            lasting = np.convolve(strong, np.ones(ONSET_FRAMES))[: len(burst.powers)] >= ONSET_FRAMES
            if sure := int(lasting.argmax()):
                burst.start += sure + 1 - self._soft_start(burst.powers[: sure + 1], burst.peak / _RANGE / 10)
            if word := self._word(burst):
                first = self._now - len(burst.powers)
                burst.start = max(burst.start, first + word.start - _SOFT_START)
                burst.end = min(burst.end, first + word.stop + _SOFT_END)
            burst.over, burst.end = True, max(burst.end, burst.start + 1)
            # The next burst's lead must not repeat the end of this one.
            while len(self._frames) > self._now - burst.end:
                self._frames.popleft()
        self.burst, self._rising = None, 0
        self._powers.clear()

    def _leave_out_the_murmur(self) -> None:
        """The burst begins afresh, with the first word that is clear of the noise as it is now known."""
        if not (burst := self.burst):
            return
        powers = np.array(burst.powers)
        above = (powers / self._noise.level)[:, :2].max(axis=1)
        clear = np.union1d(np.flatnonzero(above > _CLEAR), [len(powers) - 1])
        first = int(clear[np.diff(clear, prepend=-PAUSE) > PAUSE // 2][-1])
        if (above[:first] > _SPEECH).any():
            return
        later = len(powers) - 1 - first
        back = later + max(1, self._soft_start(burst.powers[: len(burst.powers) - later], 0))
        start, peak = self._now - 1 - back, float(powers[first:].sum(axis=1).max())
        frames, kept = burst.frames[-back - LEAD :], burst.powers[-back:]
        self.burst = Burst(start, self._now - 1, frames, kept, peak, float(above[first:].max()))

    def _word(self, burst: Burst) -> range:
        """Where one word towers over a murmur, as of a television, the frames that it takes; or else none."""
        nothing = range(len(burst.powers), len(burst.powers))
        if not _WORD < len(burst.powers) < LONGEST // 3 or burst.prominence < _MURMUR:
            return nothing
        powers = np.array(burst.powers)[:, :2]
        loud = (powers.sum(axis=1) > burst.peak / _TOWERING) | (powers > self._noise.level[:2] * _MURMUR).any(
            axis=1
        )
        frames = np.flatnonzero(np.convolve(loud, np.ones(ONSET_FRAMES), "same") >= ONSET_FRAMES)
        return range(frames[0] - 2, frames[-1] + 2) if len(frames) and np.ptp(frames) < _WORD else nothing

    def _threshold(self, burst: Burst, *, sentence: bool = False) -> Powers:
        margin = min(max(burst.prominence**0.5, _FAINT), ONSET if sentence else _CLEAR)
        return np.maximum(self._noise.level * margin, burst.peak / _RANGE / (3 if sentence else 1))

    def _soft_start(self, powers: list[Powers], least: float) -> int:
        """How many of the last frames belong to the word that has just become plain."""
        back = gap = 0
        for age, power in enumerate(reversed(powers[-_SOFT_START - ONSET_FRAMES :]), 1):
            back, gap = (
                (age, 0) if np.any(power > np.maximum(self._noise.level * ONSET, least)) else (back, gap + 1)
            )
            if gap > 9:  # longer than the hush between the s and the t of "star"
                break
        return back
