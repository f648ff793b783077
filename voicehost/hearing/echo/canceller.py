"""Keeps the host from hearing itself."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np
from pywebrtc_audio import EchoCanceller

from voicehost.core.samples import Samples
from voicehost.hearing.echo.path import RoomFilter, find_delay, likeness, source
from voicehost.hearing.frames import FRAME, RATE, Meter, Powers

_LATEST = 160  # frames: the longest delay that is looked for
_TOO_LATE = 50  # a speaker this late is wireless, and its delay wanders
_LOOK = 90  # frames that one search for the delay compares
_TAIL = 25  # frames that a room rings for
_TICK = 8
_HISTORY = 400
_AUDIBLE = 1e-4
_FADE = 0.85  # of the echo's power from one frame to the next
_MARGIN = 10.0  # what is left of the echo swings this far above its median
_SWELL = 3.0  # a room's ringing does not die away evenly
_NOVICE = 200  # loud frames, before which each new sound of the host's can defeat the filter
_LEARNING = 400  # loud frames after which the filter is as good as it will get
_POOR, _GOOD = 0.2, 0.05  # the share of the echo's power that is left
_GONE = 10  # searches that miss an echo where it should be plain
_OWN = 0.5  # two different sounds do not correlate this well


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    power: Powers
    masked: Powers  # up to this much of the power may be the host's own
    over_host: bool
    mistaken: bool = False  # the echo has only now been found: what came before held it
    missing: bool = False  # a gap in the stream


GAP = Cleaned(np.zeros(FRAME, np.float32), np.zeros(3), np.zeros(3), False, missing=True)


class Echo:
    """One microphone's canceller. The room's filter subtracts the echo and WebRTC marks what is left."""

    def __init__(self) -> None:
        self.cannot_cancel = False
        self._silence = np.zeros(FRAME, np.float32)
        self._heard = deque([self._silence] * _HISTORY, _HISTORY)
        self._played = deque([self._silence] * _HISTORY, _HISTORY)
        self._speaking = deque([False] * _HISTORY, _HISTORY)
        self._idle = _HISTORY  # frames since anything was played
        self._sounding = 0  # frames since nothing was
        self._lasting = deque([False], _LOOK + _LATEST)
        self._until_search = 0
        self._misses = 0
        self._delay: int | None = None  # samples
        self._lag = 0  # frames by which the filter's input is held back
        self._filter: RoomFilter | None = None
        self._webrtc = EchoCanceller(RATE)
        self._meters = Meter(), Meter(), Meter(), Meter()
        self._envelope: Powers = np.zeros(3)
        self._ringing: Powers = np.zeros(3)
        self._loudest = self._gain = 0.0
        self._leaks: deque[Powers] = deque(maxlen=150)
        self._leak: Powers = np.zeros(3)
        self._shares: deque[float] = deque(maxlen=_LEARNING)
        self._learnt = 0
        self._moments: Powers = np.zeros(3)

    def clean(self, heard: Samples, played: Samples | None, speaking: bool) -> Cleaned:
        unreferenced = speaking and played is None
        self._note(heard, played, speaking)
        mistaken = self._idle < _LATEST + _LOOK and self._search()
        if self._idle > self._lag + 2 * _TAIL + (0 if self._filter else _TOO_LATE):
            return Cleaned(heard, self._meters[0].measure(heard), np.zeros(3), unreferenced, mistaken)
        late = self._played[-1 - self._lag]
        rest, moved = heard, False
        if self._filter:
            echo = self._filter.predict(heard, late)
            rest = heard - echo
            if moved := self._has_moved(rest, echo):
                self._filter.relearn()
                self._distrust()
        power = self._meters[0].measure(rest)
        masked = self._left_over(heard, late, power) if self._filter else np.zeros(3)
        # WebRTC also catches what no linear filter can, such as a small speaker's distortion.
        passed = self._meters[1].measure(self._webrtc.process(rest, late))
        caught = passed < power / 10
        masked = np.where(caught, np.inf, masked)
        # What it caught of the host's last syllable rings on, after it has let go.
        self._ringing = np.maximum(power * caught, _FADE * self._ringing)
        if not self._speaking[-1]:
            masked = np.maximum(masked, _SWELL * self._ringing * self._spoke(self._lag, self._lag + _TAIL))
        if self.cannot_cancel and self._spoke(self._lag - 10, self._lag + _TAIL):
            return Cleaned(self._silence, power, np.full(3, np.inf), True, mistaken)
        over = self._speaking[-1] and self._speaking[-1 - self._lag]
        return Cleaned(rest, power, np.full(3, np.inf) if moved else masked, over, mistaken)

    def skip(self, played: Samples | None, speaking: bool) -> Cleaned:
        """A frame that the microphone did not send, and from which nothing is to be learnt."""
        self._note(self._silence, played, speaking)
        if self._filter:
            self._filter.follow(self._played[-1 - self._lag])
        return GAP

    def is_own(self, frames: list[Samples]) -> bool:
        """Whether these frames, which end now, are mostly a copy of something that was played."""
        frames = frames[_LATEST - _HISTORY :]
        if self._idle >= len(frames) + _LATEST:
            return False
        return likeness(np.concatenate(frames), _last(self._played, len(frames) + _LATEST)) > _OWN

    def _note(self, heard: Samples, played: Samples | None, speaking: bool) -> None:
        audible = played is not None and np.count_nonzero(played) > 0 and np.abs(played).max() > _AUDIBLE
        self._idle, self._sounding = (0, self._sounding + 1) if audible else (self._idle + 1, 0)
        self._lasting.append(self._sounding > _TICK)
        self._heard.append(heard)
        self._played.append(self._silence if played is None else played)
        self._speaking.append(speaking and self._idle < _TAIL)

    def _spoke(self, newest: int, oldest: int) -> bool:
        return any(islice(reversed(self._speaking), max(newest, 0), oldest + 1))

    def _search(self) -> bool:
        """Looks for the echo now and then, and starts afresh if it is somewhere new."""
        self._until_search -= 1
        if self._until_search > 0:
            return False
        self._until_search = 15
        # Each tick matches the echoes of its neighbours, so ticks alone prove no long delay.
        span = _LOOK + (_LATEST if sum(self._lasting) >= _TAIL else _TOO_LATE)
        heard, played = _last(self._heard, _LOOK), _last(self._played, span)
        # A chime's steady note matches at any delay, so only speech overturns one that is known.
        speech = list(self._speaking)[-span:]
        if self._filter and sum(speech) < _TAIL:
            return False
        delay = find_delay(heard, played * np.repeat(speech, FRAME) if self._filter else played, self._delay)
        if delay is None:
            self._miss(heard)
            return False
        self._misses = 0
        if self._delay is not None and -FRAME <= delay - self._delay <= 4 * FRAME:
            return False
        self._delay, self._lag = delay, max(0, delay // FRAME - 1)
        sent = source(played, len(heard), delay)
        gain = float(heard @ heard / (sent @ sent + 1e-9))
        self._filter = RoomFilter(gain)
        for age in range(_LOOK, 1, -1):
            self._filter.predict(self._heard[-age], self._played[-age - self._lag])
        self._webrtc.reset()
        self._gain = gain
        self._distrust()
        self.cannot_cancel = self.cannot_cancel or self._lag > _TOO_LATE
        return True

    def _miss(self, heard: Samples) -> None:
        """Forgets an echo that has gone, as when headphones go in, or that was only a chance match."""
        if self._delay is None or not self._spoke(self._lag + _TAIL, self._lag + _LOOK - _TAIL):
            return
        sent = source(_last(self._played, _HISTORY), len(heard), self._delay)
        self._misses += bool(heard @ heard < self._gain * (sent @ sent) / 10)
        if self._misses >= _GONE:
            self._delay, self._lag, self._filter, self.cannot_cancel = None, 0, None, False
            self._webrtc.reset()

    def _distrust(self) -> None:
        """Until the filter has shown otherwise, it is taken to remove nothing."""
        self._leak, self._learnt = np.full(3, self._gain), 0
        self._leaks.clear()
        self._shares.clear()

    def _has_moved(self, rest: Samples, echo: Samples) -> bool:
        """A new volume or place leaves a rest that follows the predicted echo, as no player's voice does."""
        self._moments = 0.95 * self._moments + (rest @ echo, rest @ rest, echo @ echo)
        shared, left, predicted = self._moments
        return bool(shared**2 > _OWN**2 * left * predicted and left > _GOOD * predicted)

    def _left_over(self, heard: Samples, played: Samples, rest: Powers) -> Powers:
        """The most that may be left of the echo, judged by what was left of the host's last words."""
        self._envelope = np.maximum(self._meters[2].measure(played), _FADE * self._envelope)
        before, level = self._meters[3].measure(heard).sum(), self._envelope.sum()
        if self._speaking[-1 - self._lag]:
            self._loudest = max(level, 0.99 * self._loudest)
            if level > self._loudest / 10:
                self._leaks.append(rest / (self._envelope + 1e-12))
                self._shares.append(float(rest.sum() / (before + 1e-12)))
                self._learnt += 1
                if self._learnt % 20 == 0:
                    self._take_stock()
        return _MARGIN * self._leak * self._envelope

    def _take_stock(self) -> None:
        self._leak = np.quantile(self._leaks, 0.9 if self._learnt < _NOVICE else 0.5, axis=0)
        if self._learnt >= _LEARNING and self._lag <= _TOO_LATE:
            self.cannot_cancel = bool(np.median(self._shares) > (_GOOD if self.cannot_cancel else _POOR))


def _last(frames: deque[Samples], count: int) -> Samples:
    return np.concatenate(list(frames)[-count:])
