"""Slows wrong codes and floods, and drops a move that comes twice. Times are seconds on any steady clock."""

import hmac
from collections import deque

from voicehost.core.touches import Touched
from voicehost.phones.wire import MOST_A_SECOND, SMALLEST_BLOCK, SOUND_A_SECOND, SOUND_AT_ONCE

LONGEST_WAIT = 60.0
FORGOTTEN_AFTER = 3600.0
MOST_ADDRESSES = 1024
MOST_TABS = 256


class Door:
    """Each wrong code doubles its address's wait. Until that is over, no code is looked at."""

    def __init__(self, code: str) -> None:
        self._code = code.encode()
        self._barred: dict[str, tuple[float, float]] = {}  # until when, and for how long

    def wait(self, address: str, now: float) -> float:
        return max(self._barred.get(address, (now, 0))[0] - now, 0.0)

    def opens(self, address: str, code: str, now: float) -> bool:
        if self.wait(address, now):
            return False
        if hmac.compare_digest(code.encode(), self._code):
            return True
        until, last = self._barred.pop(address, (now, 0.0))
        wait = 1.0 if now - until > FORGOTTEN_AFTER else min(max(2 * last, 1.0), LONGEST_WAIT)
        self._barred[address] = now + wait, wait
        if len(self._barred) > MOST_ADDRESSES:
            del self._barred[next(iter(self._barred))]
        return False


class Pace:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MOST_A_SECOND)

    def allows(self, now: float) -> bool:
        allowed = len(self._times) < MOST_A_SECOND or now - self._times[0] >= 1
        self._times.append(now)
        return allowed


class Allowance:
    """A token bucket, for a microphone's bytes."""

    def __init__(self, now: float) -> None:
        self._left, self._at = float(SOUND_AT_ONCE), now

    def allows(self, size: int, now: float) -> bool:
        self._left = min(self._left + (now - self._at) * SOUND_A_SECOND, SOUND_AT_ONCE)
        self._left, self._at = self._left - max(size, SMALLEST_BLOCK), now
        return self._left >= 0


class Receipts:
    """The last move taken from each tab. After a break, a tab sends again all that it has no receipt for."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, str], int] = {}

    def take(self, move: Touched) -> bool:
        """Whether it is new."""
        if not move.tab:
            return True
        last = self._last.pop((move.phone, move.tab), 0)
        self._last[move.phone, move.tab] = max(last, move.serial)
        if len(self._last) > MOST_TABS:
            del self._last[next(iter(self._last))]
        return move.serial > last

    def of(self, phone: str) -> dict[str, int]:
        return {tab: serial for (owner, tab), serial in self._last.items() if owner == phone}
