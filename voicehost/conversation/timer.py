"""The audible timer."""

import math

from voicehost.conversation.talk import Talk
from voicehost.core.outputs import Earcon

MARKS = {120: None, 60: Earcon.SIXTY, 30: Earcon.THIRTY, 10: Earcon.TEN, 0: Earcon.BELL}
EXTENSION = 60  # seconds


def _ticks(left: float) -> int:
    """Ticks still to come: every half second at the end, every second before that, every two at first."""
    return math.ceil(min(left, 10) * 2 + min(max(left - 10, 0), 20) + max(left - 30, 0) / 2)


def start(talk: Talk, left: float | None) -> None:
    talk.cue(Earcon.START, at_once=True)
    if left is not None:
        talk.event("timer", left=round(left))


def run(talk: Talk, left: float, elapsed: float) -> float:
    """Sound what falls within `elapsed` seconds, and give the time left after them."""
    after = max(left - elapsed, 0.0)
    marks = [mark for mark in MARKS if after <= mark < left]
    for mark in marks:
        talk.event("timer", left=mark)
        if earcon := MARKS[mark]:
            talk.cue(earcon, at_once=True)
        if 0 < mark <= 60:
            talk.speak(talk.line("host.seconds_mark", count=mark), unhurried=True)
    if not marks and _ticks(after) < _ticks(left):
        talk.cue(Earcon.TICK, at_once=True)
    return after


def in_words(talk: Talk, left: float) -> str:
    minutes, seconds = divmod(math.ceil(left), 60)
    parts = [talk.line("host.minutes", count=minutes)] if minutes else []
    if seconds or not minutes:
        parts.append(talk.line("host.seconds", count=seconds))
    return " ".join(parts)
