"""Native code in a process of its own, where a crash or a hang costs a moment and not the game."""

import contextlib
import ctypes
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from types import TracebackType
from typing import IO, Any

from voicehost.system.log import log

REST = 0.25  # seconds between lives, so that a worker which cannot start does not spin
_SET_DEATH_SIGNAL = 1  # prctl's PR_SET_PDEATHSIG
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions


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
        self._name = module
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
        log.debug("%s: stuck", self._name)
        self._kill()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()

    def close(self) -> None:
        self._closed.set()
        self._kill()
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
        # Its own session keeps Ctrl-C from it.
        self._process = process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            start_new_session=True,
            creationflags=_OWN_GROUP,
        )
        assert process.stdin and process.stdout and process.stderr
        log.debug("%s: started", self._name)
        threading.Thread(target=self._relay_errors, args=(process.stderr,), daemon=True).start()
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
            if not self._closed.is_set():
                log.debug("%s: ended with status %s", self._name, process.returncode)

    def _relay_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            for text in pipe:
                log.debug("%s: %s", self._name, text.decode(errors="replace").rstrip())


def _write(outbox: SimpleQueue[object], pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while (message := outbox.get()) is not None:
            pickle.dump(message, pipe)
            pipe.flush()


def take_over(descriptor: int) -> int:
    """A copy of a standard descriptor, which itself leads to the null device from now on."""
    copy, null = os.dup(descriptor), os.open(os.devnull, os.O_RDWR)
    os.dup2(null, descriptor)
    os.close(null)
    return copy


class Parent:
    """The worker's end of the pipes. The worker lives no longer than its parent, and then runs `tidy`."""

    def __init__(self, tidy: Callable[[], None] = lambda: None) -> None:
        if sys.platform == "linux":
            # Unlike the end of the pipe, this also reaches a worker that is stuck in native code.
            ctypes.CDLL(None).prctl(_SET_DEATH_SIGNAL, signal.SIGKILL)
        # On Windows, numpy hangs as it loads if a thread is reading descriptor 0 (numpy issue 24290).
        self._in = os.fdopen(take_over(0), "rb")
        self._out = os.fdopen(take_over(1), "wb")  # libraries print there
        self._errors = os.fdopen(os.dup(2), "w", errors="replace")
        self._may_know_secrets = False
        faulthandler.enable(self._errors)
        sys.excepthook = self._report
        self._tidy = tidy
        self._lock = threading.Lock()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            self._inbox.put(pickle.load(self._in))
            message = pickle.load(self._in)
            # All that follows the greeting may be secret, and a library's complaint may quote it.
            self._may_know_secrets = True
            os.close(take_over(2))
            while True:
                self._inbox.put(message)
                message = pickle.load(self._in)
        finally:
            self._tidy()
            os._exit(0)

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        cause = kind.__name__ if self._may_know_secrets else f"{kind.__name__}: {error}"
        print(*traceback.format_tb(trace), cause, sep="", file=self._errors, flush=True)
        os._exit(1)  # a usual exit would wait for the pipe that the other thread is reading

    def receive(self) -> Any:
        return self._inbox.get()

    def waiting(self) -> bool:
        return not self._inbox.empty()

    def send(self, message: object) -> None:
        with self._lock:
            pickle.dump(message, self._out)
            self._out.flush()
