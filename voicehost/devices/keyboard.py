"""Lines typed at the terminal, read without holding up the clock."""

import queue
import sys
import threading
from collections.abc import Sequence

from voicehost.core import inputs
from voicehost.core.inputs import Input
from voicehost.core.records import Output
from voicehost.system.worker import take_over

_MOST_BYTES = 10_000  # of one line: past the limit that the host refuses, even in four-byte letters


def standard_input() -> int:
    """Its descriptor, for a thread. On Windows, numpy hangs as it loads while a pipe at 0 is being read."""
    piped = sys.platform == "win32" and not sys.stdin.isatty()
    return take_over(sys.stdin.fileno()) if piped else sys.stdin.fileno()


class Keyboard:
    channels = ()

    def __init__(self) -> None:
        self.ended = False
        self._lines: queue.Queue[bytes | None] = queue.Queue(maxsize=100)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # A buffered reader's lock, held by this thread at exit, would abort the interpreter.
        try:
            with open(standard_input(), "rb", buffering=0, closefd=False) as keys:
                while typed := keys.readline(_MOST_BYTES):
                    self._lines.put(typed)
                    while len(typed) == _MOST_BYTES and not typed.endswith(b"\n"):
                        typed = keys.readline(_MOST_BYTES)
        except (OSError, ValueError, AttributeError):
            pass  # there is no standard input
        self._lines.put(None)

    def receive(self) -> list[Input]:
        try:
            typed = self._lines.get_nowait()
        except queue.Empty:
            return []
        if typed is None:
            self.ended = True
            return []
        return [inputs.typed(typed.decode(sys.stdin.encoding or "utf-8", "replace").strip())]

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        return

    def close(self) -> None:
        return
