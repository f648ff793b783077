"""Hearing as a room uses it: in this process for a recording, in a worker for live play."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from voicehost.core.inputs import Fault, Source, Trouble, Utterance
from voicehost.core.meanings import Expect
from voicehost.core.problem import Problem
from voicehost.core.samples import HEARING_RATE, Samples
from voicehost.devices.sound.protocols import Span
from voicehost.devices.sound.remote import Block
from voicehost.hearing.model import Model, ModelFiles, load_model
from voicehost.language.hints import Hints
from voicehost.system.native import require
from voicehost.system.worker import Parent, Worker

HUNG = 5.0  # seconds without an answer
PREPARING = 20.0  # the same after new hints: a new table's language model is slow to build
LOADING = 60.0  # seconds for the model to load, on the slowest machine
BACKLOG = 8.0  # seconds of sound kept for a worker that is starting again
BEHIND = 0.5  # seconds undecoded, beyond which they may well hold the start of an utterance


@dataclass
class Report:
    found: list[Utterance | Trouble] = field(default_factory=list)
    interrupted: bool = False
    speech_since: float | None = None
    attending: bool = False


class LocalEars:
    def __init__(self, model: Model | ModelFiles | Path, microphones: int) -> None:
        require("pywebrtc_audio")
        # Imported here, so that live play has the echo canceller in its worker alone.
        from voicehost.hearing.listener import Listener

        self._model = model if isinstance(model, Model) else load_model(model)
        self._listener = Listener(self._model, Hints(Expect(())), microphones)
        self._remote: set[str] = set()

    def hear(self, span: Span) -> Report:
        found = self._listener.feed(span.samples, span.played, span.host_speaking)
        return Report(
            found, self._listener.interrupted(), self._listener.speech_since, self._listener.attending()
        )

    def flush(self) -> list[Utterance | Trouble]:
        return self._listener.flush()

    def listen(self, listen: Expect) -> None:
        self._listener.listen(Hints(listen))

    def hear_remote(self, sources: Sequence[Source], blocks: Iterable[Block]) -> None:
        """All the remote microphones that are open, and what they have sent."""
        for source in sources:
            self._listener.add(source)
        for block in blocks:
            self._listener.feed_remote(*block)
        before, self._remote = self._remote, {source.id for source in sources}
        for gone in sorted(before - self._remote):
            self._listener.remove(gone)

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        return self._model.lacks(phrases)

    def kept(self, start: float, end: float) -> Samples | None:
        return self._listener.voice(start, end)

    def voice(self, start: float, end: float) -> Future[Samples | None]:
        voice: Future[Samples | None] = Future()
        voice.set_result(self.kept(start, end))
        return voice

    def close(self) -> None:
        pass


class WorkerEars:
    """Never waits for the recogniser. What it finds comes with a later report, and sets `wake`."""

    def __init__(self, model: ModelFiles, microphones: int, wake: threading.Event) -> None:
        self.loaded: Future[None] = Future()
        self._path, self._wake = model.folder, wake
        self._lock = threading.RLock()
        self._alive = False
        self._deaths = 0
        self._preparing = 0  # answers that are due before the latest hints are in use
        self._listen: Expect | None = None
        self._report = Report()
        self._taking_turns = False
        self._fed = 0  # frames
        self._decoded = 0
        self._origin = 0.0  # the room's time when the worker's own clock began
        self._unsent: deque[Span] = deque()
        self._asked: deque[int | Future[Any]] = deque()  # a span's length, or where the answer goes
        self._deadline = time.monotonic() + LOADING
        greeting = (model, microphones)
        self.worker = Worker(__name__, lambda: greeting, self._on_message, self._on_death)
        self.worker.start()

    def hear(self, span: Span) -> Report:
        self.watch()
        with self._lock:
            if len(span.samples):
                self._fed += len(span.samples)
                self._unsent.append(span)
                self._send_spans()
            report, self._report = self._report, Report(speech_since=self._report.speech_since)
            if report.speech_since is None and self._fed - self._decoded > BEHIND * HEARING_RATE:
                report.speech_since = self._decoded / HEARING_RATE
            return report

    def flush(self) -> list[Utterance | Trouble]:
        return []

    def listen(self, listen: Expect) -> None:
        with self._lock:
            self._listen = listen
            if self._alive:
                self._send_listen()

    def hear_remote(self, sources: Sequence[Source], blocks: Iterable[Block]) -> None:
        with self._lock:
            if self._alive:
                self.worker.send(("hear_remote", sources, blocks))

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        phrases = tuple(phrases)
        give_up = time.monotonic() + 2 * HUNG
        while time.monotonic() < give_up:
            answer = self._ask("lacks", phrases)
            while not answer.done():
                self.watch()
                time.sleep(0.002)
            if answer.result() is not None:
                return frozenset(answer.result())
            time.sleep(0.05)
        return frozenset()

    def voice(self, start: float, end: float) -> Future[Samples | None]:
        return self._ask("kept", start - self._origin, end - self._origin)

    def watch(self) -> None:
        hung = (self._asked or not self._alive) and time.monotonic() > self._deadline
        swamped = self._fed - self._decoded > 3 * BACKLOG * HEARING_RATE
        if hung or swamped:
            self._deadline = time.monotonic() + LOADING
            self.worker.restart()

    def close(self) -> None:
        self.worker.close()

    def _ask(self, *request: object) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._lock:
            if self._alive:
                self._request(answer, request)
            else:
                answer.set_result(None)
        return answer

    def _send_listen(self) -> None:
        self._preparing = len(self._asked) + 1
        self.worker.send(("listen", self._listen))

    def _wait_again(self) -> None:
        self._deadline = time.monotonic() + (PREPARING if self._preparing else HUNG)

    def _request(self, purpose: int | Future[Any], request: tuple[object, ...]) -> None:
        if not self._asked:
            self._wait_again()
        self._asked.append(purpose)
        self.worker.send(request)

    def _send_spans(self) -> None:
        while self._unsent and self._alive:
            span = self._unsent.popleft()
            self._request(len(span.samples), ("hear", span))
        while self._unsent and self._fed - self._decoded > BACKLOG * HEARING_RATE:
            self._decoded += len(self._unsent.popleft().samples)

    def _on_message(self, message: Any) -> None:
        with self._lock:
            self._preparing = max(0, self._preparing - 1)
            self._wait_again()
            if not self._alive:
                return self._on_load(message)
            purpose = self._asked.popleft()
            if isinstance(purpose, int):
                self._decoded += purpose
                return self._on_report(Report(*message))
        return purpose.set_result(message)

    def _on_load(self, failure: str | None) -> None:
        if failure is None:
            self._alive, self._origin = True, self._decoded / HEARING_RATE
            if self._listen:
                self._send_listen()
            self._send_spans()
        if not self.loaded.done():
            if failure is None:
                self.loaded.set_result(None)
            else:
                self.loaded.set_exception(Problem("sound.relayed", text=failure))

    def _on_report(self, report: Report) -> None:
        since, origin = report.speech_since, self._origin
        self._report.speech_since = None if since is None else since + origin
        self._report.interrupted |= report.interrupted
        self._report.attending |= report.attending
        for each in report.found:
            if isinstance(each, Utterance):
                each = replace(each, start=each.start + origin, end=each.end + origin)
            else:
                self._taking_turns = not each.over
            self._report.found.append(each)
        if report.found or report.interrupted or report.attending:
            self._wake.set()

    def _on_death(self) -> None:
        with self._lock:
            self._alive = False
            self._deadline = time.monotonic() + LOADING
            self._report.speech_since = None
            # What it had been given is not given again: that may be what killed it.
            asked, self._asked = self._asked, deque()
            self._decoded += sum(purpose for purpose in asked if isinstance(purpose, int))
            if self._taking_turns:  # a restarted worker measures the echo again
                self._taking_turns = False
                self._report.found.append(Trouble(Fault.ECHO, over=True))
            self._deaths += 1
            if self._deaths > 1 and not self.loaded.done():
                self.loaded.set_exception(Problem("sound.model_crashes", path=self._path))
        for purpose in asked:
            if isinstance(purpose, Future):
                purpose.set_result(None)


def main() -> None:
    parent = Parent()
    try:
        ears = LocalEars(*parent.receive())
    except Problem as problem:
        parent.send(str(problem))
        return
    parent.send(None)
    while True:
        method, *arguments = parent.receive()
        answer = getattr(ears, method)(*arguments)
        if isinstance(answer, Report):  # this module is __main__ here, so its class would not unpickle
            parent.send((answer.found, answer.interrupted, answer.speech_since, answer.attending))
        elif method not in ("listen", "hear_remote"):
            parent.send(answer)


if __name__ == "__main__":
    main()
