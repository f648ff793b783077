"""A script on standard input that leaves the game free between its lines, so that phones can play."""

import queue
import sys
import threading

from voicehost.core.inputs import Input, Tick
from voicehost.core.problem import Problem
from voicehost.devices.keyboard import standard_input
from voicehost.devices.typed import ScriptRoom, script_steps

_BEAT = 0.02  # seconds between looks at the phones


class PipedRoom(ScriptRoom):
    def __init__(self) -> None:
        # Unbuffered, since a buffer's lock, held by the thread at exit, would abort the interpreter.
        stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        if sys.platform == "win32":
            stream = open(standard_input(), "rb", buffering=0, closefd=False)  # noqa: SIM115
        super().__init__(script_steps(raw.decode("utf-8", "replace") for raw in stream))
        self._read: queue.Queue[list[Input] | Problem | None] = queue.Queue(maxsize=1)
        self._tick: list[Input] = [Tick(0.0)]
        threading.Thread(target=self._keep_reading, daemon=True).start()

    def _keep_reading(self) -> None:
        try:
            while moment := super().receive():
                self._read.put(moment)
        except Problem as problem:
            self._read.put(problem)
        finally:
            self._read.put(None)

    def receive(self) -> list[Input] | None:
        try:
            moment = self._read.get(timeout=_BEAT)
        except queue.Empty:
            return self._tick  # only `wait` moves the clock
        if isinstance(moment, Problem):
            raise moment
        if moment:
            self._tick = moment[-1:]
        return moment
