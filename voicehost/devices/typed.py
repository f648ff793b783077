"""Rooms without sound: a script, whose `wait` lines are the clock, and the wall clock for typed play."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.inputs import LONGEST_LINE, Input, Tick, typed
from voicehost.core.outputs import Sound
from voicehost.core.problem import Problem
from voicehost.system.encoding import decode

LONGEST_WAIT = 86_400  # seconds
_WAIT = re.compile(r"wait\s+([-+]?[\d.,]\S*(?:\s+\S+)?)", re.IGNORECASE)
_BEAT = 0.02  # seconds between looks at the keyboard


def script_steps(lines: Iterable[str]) -> Iterator[str | float]:
    for number, text in enumerate(lines, 1):
        text = text.strip().lstrip("\ufeff")
        if text.startswith("#") or not text:
            continue
        if len(text) > LONGEST_LINE:
            raise Problem("problems.script_line_long", line=number, most=LONGEST_LINE)
        if wait := _WAIT.fullmatch(text):
            if not re.fullmatch(r"\d*\.?\d+", wait[1]) or float(wait[1]) > LONGEST_WAIT:
                raise Problem("problems.script_wait", line=number, most=LONGEST_WAIT)
            yield float(wait[1])
        else:
            yield text


def read_script(name: str) -> Iterable[str | float]:
    """A file is checked whole before the game starts; standard input is taken as it comes."""
    if name == "-":
        return script_steps(raw.decode("utf-8", "replace") for raw in sys.stdin.buffer)
    try:
        data = Path(name).read_bytes()
    except OSError as error:
        raise Problem("problems.script_unreadable", path=name, cause=error.strerror) from None
    if (text := decode(data)) is None:
        raise Problem("problems.script_unreadable", path=name, cause=line("sound.not_text"))
    return list(script_steps(text.splitlines()))


class _Silent:
    def send(self, sound: Sound) -> None:
        return

    def close(self, *, finish: bool) -> None:
        return


class ScriptRoom(_Silent):
    def __init__(self, steps: Iterable[str | float]) -> None:
        self._moments = self._play(steps)

    def _play(self, steps: Iterable[str | float]) -> Iterator[list[Input]]:
        now = 0.0
        for step in steps:
            if isinstance(step, str):
                yield [typed(step, now), Tick(now)]
                continue
            until = now + step
            while now < until:
                now = min(now + 1, until)
                yield [Tick(now)]

    def receive(self) -> list[Input] | None:
        return next(self._moments, None)


class ClockRoom(_Silent):
    def __init__(self, ended: Callable[[], bool]) -> None:
        self._ended = ended
        self._start = time.monotonic()

    def receive(self) -> list[Input] | None:
        time.sleep(_BEAT)
        return None if self._ended() else [Tick(time.monotonic() - self._start)]
