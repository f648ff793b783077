"""Native code in a process of its own, where a crash or a hang costs a moment and not the game."""

import contextlib
import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any

REST = 0.25  # seconds between lives, so that a worker which cannot start does not spin
_SET_DEATH_SIGNAL = 1  # prctl's PR_SET_PDEATHSIG


class Worker:
    """Runs a module as a child process, and starts it again whenever it ends.

    Each life is first sent `greeting()`. The callbacks run on the worker's own thread.
    """

    def __init__(
        self,
        module: str,
        greeting: Callable[[], object],
        on_message: Callable[[Any], None],
        on_death: Callable[[], None],
    ) -> None:
        self._command = [sys.executable, "-P", "-m", module]
        self._greeting, self._on_message, self._on_death = greeting, on_message, on_death
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True, name=module)

    def start(self) -> None:
        self._thread.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, message: object) -> None:
        """Never blocks. A message is lost with the life to which it was sent."""
        self._outbox.put(message)

    def restart(self) -> None:
        if self._process:
            self._process.kill()

    def close(self) -> None:
        self._closed.set()
        self.restart()
        if self._thread.is_alive():
            self._thread.join(0.2)

    def _supervise(self) -> None:
        while not self._closed.is_set():
            with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
                self._live()
            if not self._closed.is_set():
                self._on_death()
            self._closed.wait(REST)

    def _live(self) -> None:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
        }
        # Its own session keeps Ctrl-C from it; the libraries' chatter on stderr is not for players.
        self._process = process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        outbox: SimpleQueue[object] = SimpleQueue()
        outbox.put(self._greeting())
        self._outbox = outbox
        threading.Thread(target=_write, args=(outbox, process.stdin), daemon=True).start()
        try:
            while not self._closed.is_set():
                self._on_message(pickle.load(process.stdout))
        finally:
            outbox.put(None)
            process.kill()
            process.wait()
            process.stdout.close()


def _write(outbox: SimpleQueue[object], pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while (message := outbox.get()) is not None:
            pickle.dump(message, pipe)
            pipe.flush()


class Parent:
    """The worker's end of the pipes. The worker lives no longer than its parent."""

    def __init__(self) -> None:
        if sys.platform == "linux":
            # Unlike the end of the pipe, this also reaches a worker that is stuck in native code.
            ctypes.CDLL(None).prctl(_SET_DEATH_SIGNAL, signal.SIGKILL)
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print there
        self._lock = threading.Lock()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            with os.fdopen(os.dup(0), "rb") as pipe:
                while True:
                    self._inbox.put(pickle.load(pipe))
        finally:
            os._exit(0)

    def receive(self) -> Any:
        return self._inbox.get()

    def waiting(self) -> bool:
        return not self._inbox.empty()

    def send(self, message: object) -> None:
        with self._lock:
            pickle.dump(message, self._out)
            self._out.flush()
