"""With several microphones: whose voice is whose, and the neighbours' taken out of each."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from voicehost.hearing.echo.canceller import Cleaned
from voicehost.hearing.frames import BANDS, FRAME, RATE, Powers
from voicehost.hearing.protocols import LONGEST

DELAY = 3  # frames by which the output lags
_WINDOW = np.sqrt(np.hanning((DELAY + 1) * FRAME + 1)[:-1])
_EDGES = np.array(BANDS) * len(_WINDOW) // RATE
_SLICES = np.arange(_EDGES[0], _EDGES[-1], 3)  # of 75 Hz: a room colours a single pitch too much
_FADE = 0.7  # a frame: the leak has come further, so it rings on after the neighbour's own microphone
_MEMORY = 0.95  # a frame; a room's reverberation dies sooner
_LEVELLING = 1000  # frames over which the gains are judged

# Ratios of power.
_LEAK = 0.25  # a neighbour arrives about 12 dB down, give or take 6 dB at any one pitch
_SWELL = 3.0  # noise alone seldom rises this far above its mean
_NEAR = 4.0  # a sound is made near the microphone where it is loudest, if this far above the median
_SHARED_FIRST = 1.6  # a microphone with no owner is preferred by this much
_TIE = 1.3
_STANDING_OUT = 2.0  # above the median microphone
_BY_CHANCE = 3.2  # the loudest of several that are equally far away can be this far above it
_OUTDONE = 2.3
_GAINS = 30.0  # the most by which two devices are taken to differ

_LULL = 0.7  # in log power above the quietest moments
_OWN = 0.25  # the least share of a microphone's sound that is made near it, when its owner speaks
_SURELY_OWN = 0.6
_BEGUN, _AUDIBLE = 0.15, 0.03  # that share in a single frame, and its part of the loudest frame's
_FRESH = 0.25  # a neighbour who has just begun was at most this loud a moment before
_SUSTAINED = 8  # frames; a leak can seem near for a few, since no two clocks quite agree


@dataclass(frozen=True)
class Claim:
    """How one microphone stands among the others, over a stretch of speech."""

    own: bool  # the speech was made near it
    best: bool  # or at least, no other heard it better
    level: float = 0.0
    outdone: bool = False  # another microphone was far louder meanwhile
    adrift: bool = False  # its clock was not yet aligned with the others'


ALONE = Claim(own=True, best=True)


class Separator:
    """Two voices seldom share a pitch at one instant, so each goes to the microphone where it is loudest.

    The first `matched` microphones are the room's, with like gains. The others are levelled by the
    room's noise, which is much the same everywhere.
    """

    def __init__(self, shared: Sequence[bool], matched: int) -> None:
        self._matched = matched
        self._bonus = np.where(shared, _SHARED_FIRST, 1.0)
        self._recent = np.zeros((len(shared), len(_WINDOW)))
        self._output = np.zeros_like(self._recent)
        self._ringing = np.zeros((len(shared), len(_WINDOW) // 2 + 1))
        self._noise = np.full_like(self._ringing, 1e-20)
        self._frames, self._lulls = np.zeros((2, len(shared)), int)
        self._levels = np.full((len(shared), _LEVELLING), np.inf)
        self._floors = np.zeros(len(shared))
        self._gains = np.ones((len(shared), 1))
        self._lately = np.zeros((3, len(shared)))
        self._history: deque[Powers] = deque(maxlen=2 * LONGEST)  # sound made near, all sound, and its power

    def separate(self, frames: list[Cleaned]) -> list[Cleaned]:
        self._recent = np.hstack((self._recent[:, FRAME:], [frame.samples for frame in frames]))
        spectra = np.fft.rfft(self._recent * _WINDOW)
        power = spectra.real**2 + spectra.imag**2 + 1e-20
        self._follow_noise(power)
        voice = (power - _SWELL * self._noise) * self._gains
        # What may be left of the host's voice is nobody's.
        voice[[bool((frame.power <= frame.masked).all()) for frame in frames]] = 0
        self._ringing = np.maximum(voice, _FADE * self._ringing)
        talkers = self._talkers()
        leak = _LEAK * _loudest_other(self._ringing * talkers[:, None]) / self._gains
        # A leak is turned down to the noise and no further: holes of dead silence confuse the recogniser.
        gain = np.maximum(power**2 / (power**2 + leak**2), np.sqrt(np.minimum(1, self._noise / power)))
        self._output = np.hstack((self._output[:, FRAME:], np.zeros((len(frames), FRAME))))
        self._output += np.fft.irfft(spectra * gain) * _WINDOW * (2 / (DELAY + 1))
        # Only what clearly outweighs the neighbours counts as this microphone's speech.
        clear = np.add.reduceat(power * (power > leak / _LEAK), _EDGES, axis=1)[:, :-1]
        theirs = clear < 0.5 * np.add.reduceat(power, _EDGES, axis=1)[:, :-1]
        return [
            replace(frame, samples=samples.astype(np.float32), masked=np.where(mask, np.inf, frame.masked))
            for frame, samples, mask in zip(frames, self._output[:, :FRAME], theirs, strict=True)
        ]

    def claim(self, index: int, since: int, until: int) -> Claim:
        """Over the speech between so many frames ago."""
        span = islice(reversed(self._history), max(0, until - DELAY), since + 1)
        near, total, power = np.sum([np.zeros_like(self._lately), *span], axis=0)
        favoured, level = power * self._bonus, float(power[index])
        # Someone with no microphone is about as loud in all of them, and nearest to one by chance.
        margin = _BY_CHANCE if level == power.max() else _STANDING_OUT
        stands_out = len(power) < 3 or level > margin * np.sort(power)[(len(power) - 2) // 2]
        if near[index] > (_OWN if stands_out else _SURELY_OWN) * total[index]:
            return Claim(True, True, level, bool(power.max() > _OUTDONE * level))
        return Claim(False, bool(favoured[index] * _TIE >= favoured.max()), level)

    def leaked(self, index: int, since: int, until: int) -> int:
        """How many frames at the start of that speech were a neighbour's, who began just then."""
        span = np.array([*islice(reversed(self._history), until, since + 2 * _SUSTAINED)][::-1])
        if len(span) < max(since - until, _SUSTAINED) + 2 * _SUSTAINED:
            return 0
        before, (near, total, _) = span[:_SUSTAINED, 0], span[2 * _SUSTAINED :].swapaxes(0, 1)
        own = near[:, index] > np.maximum(_BEGUN * total[:, index], _AUDIBLE * near[:, index].max())
        first = int((np.convolve(own, np.ones(_SUSTAINED), "valid") == _SUSTAINED).argmax())
        nearest = int(near[:first].sum(axis=0).argmax())
        fresh = before[:, nearest].max() < _FRESH * near[:first, nearest].max(initial=0)
        return first if fresh and nearest != index else 0

    def _talkers(self) -> Powers:
        """Which microphones have somebody speaking near them."""
        slices = np.add.reduceat(self._ringing, _SLICES, axis=1)[:, :-1] ** 0.5
        ordered, middle = np.sort(slices, axis=0), (len(slices) - 2) // 2
        near = slices * ((slices == ordered[-1]) & (slices > _NEAR**0.5 * ordered[middle]))
        sums = np.array([near.sum(axis=1), slices.sum(axis=1), (slices**2).sum(axis=1)])
        self._history.append(sums)
        self._lately = _MEMORY * self._lately + sums
        talkers: Powers = self._lately[0] > _OWN * self._lately[1]
        return talkers

    def _follow_noise(self, power: Powers) -> None:
        """Learns from the lulls alone: a phone that is held to talk sends little else than speech."""
        levels = np.log(power[:, _EDGES[0] : _EDGES[2]]).mean(axis=1)
        whole = (
            np.abs(self._recent).reshape(len(power), -1, FRAME).max(axis=2).min(axis=1) > 0
        )  # no gap in the stream
        self._levels[whole, self._frames[whole] % _LEVELLING] = levels[whole]
        self._frames += whole
        if (whole & ((self._frames % 25 == 0) | (self._frames < 25))).any():
            self._level()
        lull = whole & (levels < self._floors + _LULL)
        self._lulls += lull
        self._noise += (power - self._noise) * (lull / np.clip(self._lulls, 1, 50))[:, None]

    def _level(self) -> None:
        counts = np.minimum(self._frames, _LEVELLING)
        self._floors = np.sort(self._levels)[np.arange(len(counts)), counts // 8]
        floors, known = self._floors.copy(), counts > 0
        if (matched := floors[: self._matched][known[: self._matched]]).size:
            floors[: self._matched] = matched.mean()
        gains = np.clip(np.exp(np.median(floors[known]) - floors), 1 / _GAINS, _GAINS)
        self._gains = np.where(known, gains, 1)[:, None]


def _loudest_other(powers: Powers) -> Powers:
    """For each row, the greatest of the other rows."""
    second, first = np.sort(powers, axis=0)[-2:]
    others: Powers = np.where(powers == first, second, first)
    return others
