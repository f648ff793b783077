"""One remark that several microphones heard is one utterance."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from voicehost.core.inputs import Medium, Source, Utterance
from voicehost.core.samples import Samples
from voicehost.hearing.leakage import Claim
from voicehost.hearing.readings import pooled

ANYONE = Source("microphones", Medium.SPOKEN)

_TOGETHER = 0.35  # seconds between the starts of two copies, until their clocks are aligned
_PATIENCE, _PATIENCE_ADRIFT = 0.4, 1.0  # seconds for which a better copy is waited for
_SCRAP = 0.14  # seconds; the first sound of a word can be loudest in a neighbour's microphone
_RINGING = 0.1  # seconds after a word, in which a far microphone may only begin to hear it
_TAIL = 0.6  # seconds after a word, by which the room has stopped ringing
_LOUDER, _FAR_LOUDER = 2.5, 30.0  # times the power


@dataclass(frozen=True)
class Copy:
    heard: Utterance
    claim: Claim
    frames: list[Samples] = field(repr=False)
    ready: float  # when it was finished


class Merger:
    def __init__(self) -> None:
        self.waiting: list[Copy] = []
        self._released: deque[Copy] = deque(maxlen=12)

    def release(self, now: float, pending: Iterable[tuple[float, Claim]]) -> list[Copy]:
        """The remarks that are settled. `pending` are the starts and claims of speech still being heard."""
        pending, released = list(pending), []
        self.waiting.sort(key=lambda copy: (copy.claim.own, copy.claim.level), reverse=True)
        for copy in list(self.waiting):
            if any(_repeats(copy, other) for other in self._released):
                self.waiting.remove(copy)
            elif not any(_may_yield(copy, *rival, now) for rival in pending):
                self.waiting.remove(copy)
                self._released.append(replace(copy, frames=[]))
                released.append(_merged(copy, [other for other in self.waiting if _repeats(other, copy)]))
        return released


def _is_scrap(heard: Utterance) -> bool:
    return heard.end - heard.start < _SCRAP


def _may_yield(copy: Copy, start: float, claim: Claim, now: float) -> bool:
    if not claim.best or abs(start - copy.heard.start) >= _TOGETHER:
        return False
    if claim.adrift or copy.claim.adrift:
        return now < copy.ready + _PATIENCE_ADRIFT
    doubtful = claim.level > _LOUDER * copy.claim.level or not copy.claim.own or _is_scrap(copy.heard)
    return doubtful and now < copy.ready + _PATIENCE


def _repeats(copy: Copy, better: Copy) -> bool:
    one, other = copy.heard, better.heard
    if one.source == other.source:
        return False
    alike = any(reading.text == other.text for reading in one.readings)
    together, adrift = abs(one.start - other.start) < _TOGETHER, copy.claim.adrift or better.claim.adrift
    if other.start < one.end < other.end + _TAIL and better.claim.level > _FAR_LOUDER * copy.claim.level:
        return True  # the room's ringing
    if together and adrift and None in (one.source.owner, other.source.owner):
        return True  # each seemed to have it alone, since they had it at different moments
    if not copy.claim.own:
        overlap = min(one.end, other.end) - max(one.start, other.start)
        return overlap > (-_RINGING if alike else (one.end - one.start) / 2)
    fainter = better.claim.level > _LOUDER * copy.claim.level
    # Two who race may say the same word, and the quicker to finish has the lower level.
    leaked = _is_scrap(one) or adrift or (alike and copy.claim.outdone)
    return fainter and leaked and together


def _merged(best: Copy, others: list[Copy]) -> Copy:
    copies = [copy.heard for copy in (best, *others)]
    heard = replace(
        best.heard,
        source=best.heard.source if best.claim.own else ANYONE,
        readings=pooled([one.readings for one in copies]),
        transcripts=pooled([one.transcripts for one in copies]),
    )
    return replace(best, heard=heard)
