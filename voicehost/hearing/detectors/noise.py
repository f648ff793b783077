"""The level of a room's noise, of which other people's talk may be a part."""

import numpy as np

from voicehost.hearing.frames import Powers

# Ratios of power.
ONSET = 10.0  # this far above the noise starts speech
_STANDING_OUT = 8.0  # above all but the loudest moments before it; nobody's own words differ so much
_MISJUDGED = 1.5
_UNBROKEN = 2.0  # sound counts as noise only up to this much above its median, so never if it is brief

# Frames.
ONSET_FRAMES = 4  # a click is shorter
_KEPT = 400
_ENOUGH = 60  # to judge by
_RISE = 30  # that a word may take to reach its peak
_SAME_VOICE = 100

_USUAL, _LOUDEST = 0.3, 0.95  # quantiles
_FAINTEST = 1e-8  # a microphone that gates to digital silence has no noise to stand above
_FIRST_GUESS = 3e-5  # the most that is taken for noise in the first second: a file may open with speech


class Noise:
    """It is learnt from the lulls. A murmur has none, and passes for speech until a voice stands out."""

    def __init__(self) -> None:
        self.level: Powers = np.full(3, _FIRST_GUESS)
        self._measured = self._standing = 0
        self._lulls, self._everything, self._unmasked = _Recent(), _Recent(), _Recent()
        self._swell, self._stood_out = np.inf, -_SAME_VOICE

    def follow(self, power: Powers, masked: Powers, *, speech: bool) -> bool:
        """True if what seemed to be speech until now has turned out to be a murmur."""
        self._measured += 1
        if self._measured < 3:  # the meter's window is not yet full
            return False
        self._everything.append(power)
        lull = not speech and not (np.minimum(power, masked) > self.level * ONSET).any()
        if lull or not self._lulls.count:
            self._lulls.append(power)
        if self._measured % 20 == 0 or self._measured < 10:
            # A fan that comes on seems to be speech, until even the quietest moments are as loud.
            level = np.maximum(_quantile(self._lulls.all(), _USUAL), _quantile(self._everything.all(), 0.02))
            self.level = np.clip(level, _FAINTEST, _FIRST_GUESS if self._measured < 100 else None)
        return self._stands_out((power * (power > masked)).tolist(), power) and self._take_for_noise()

    def _stands_out(self, own: list[float], power: Powers) -> bool:
        if voiced := own[0] + own[1]:
            self._unmasked.append(power)
        if self._measured % 20 == 0 and self._unmasked.count > _ENOUGH + _RISE:
            self._swell = float(_quantile(self._unmasked.but_the_last(_RISE)[:, :2].sum(axis=1), _LOUDEST))
        self._standing = self._standing + 1 if voiced > _STANDING_OUT * self._swell else 0
        if self._standing < ONSET_FRAMES:
            return False
        # A voice's later words stand out too, but what came before those was no murmur.
        first, self._stood_out = self._measured > self._stood_out + _SAME_VOICE, self._measured
        return first

    def _take_for_noise(self) -> bool:
        """Raises the level until what came before that voice would hardly have started speech."""
        before = self._unmasked.but_the_last(_RISE)
        needed = np.minimum(_quantile(before, _LOUDEST) / ONSET, _UNBROKEN * _quantile(before, 0.5))
        murmur = np.maximum(_quantile(before, _USUAL), needed)
        if not (murmur > _MISJUDGED * self.level)[:2].any():
            return False
        self.level, self._lulls = np.maximum(self.level, murmur), _Recent()
        for power in np.maximum(before, self.level):
            self._lulls.append(power)
        return True


class _Recent:
    """The powers of the last few seconds."""

    def __init__(self) -> None:
        self.count = 0
        self._powers = np.zeros((_KEPT, 3))

    def append(self, power: Powers) -> None:
        self._powers[self.count % _KEPT] = power
        self.count += 1

    def all(self) -> Powers:
        """In no order."""
        return self._powers[: self.count]

    def but_the_last(self, frames: int) -> Powers:
        return self._powers[np.arange(max(0, self.count - _KEPT), self.count - frames) % _KEPT]


def _quantile(powers: Powers, share: float) -> Powers:
    rank = int(share * len(powers))
    found: Powers = np.partition(powers, rank, axis=0)[rank]
    return found
