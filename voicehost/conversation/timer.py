"""The audible timer."""

import math

from voicehost.conversation.flows import Flow, event, mention
from voicehost.core.grammar import Language
from voicehost.core.outputs import Cue, Earcon

MARKS = {120: None, 60: Earcon.SIXTY, 30: Earcon.THIRTY, 10: Earcon.TEN, 0: Earcon.BELL}
EXTENSION = 60  # seconds


def _ticks(left: float) -> int:
    """Ticks still to come: every half second at the end, every second before that, every two at first."""
    return math.ceil(min(left, 10) * 2 + min(max(left - 10, 0), 20) + max(left - 30, 0) / 2)


def start(left: float | None) -> Flow:
    yield Cue(Earcon.START, at_once=True)
    if left is not None:
        yield event("timer", left=round(left))


def run(left: float, after: float) -> Flow:
    """Sound what falls between two readings of the timer."""
    marks = [mark for mark in MARKS if after <= mark < left]
    for mark in marks:
        yield event("timer", left=mark)
        if earcon := MARKS[mark]:
            yield Cue(earcon, at_once=True)
        if 0 < mark <= 60:
            yield mention("host.seconds_mark", count=mark)
    if not marks and _ticks(after) < _ticks(left):
        yield Cue(Earcon.TICK, at_once=True)


def in_words(language: Language, left: float) -> str:
    minutes, seconds = divmod(math.ceil(left), 60)
    parts = [language.line("host.minutes", count=minutes)] if minutes else []
    if seconds or not minutes:
        parts.append(language.line("host.seconds", count=seconds))
    return " ".join(parts)
