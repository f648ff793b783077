"""The host's voice: sentences rendered in the background, by an engine that may fail."""

import io
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np
import soundfile

from voicehost.core.grammar import ENGLISH, line
from voicehost.core.samples import PLAYING_RATE, Samples, frames, from_pcm, resample, to_pcm
from voicehost.system.log import log
from voicehost.system.worker import Worker
from voicehost.voice.engine import sweep
from voicehost.voice.text import sentences

SLOWEST, FASTEST = 120, 450  # words a minute
CACHE_BYTES = 16_000_000  # about three minutes of speech
MOST_REHEARSED = 60  # sentences waiting
STARTING = 30.0  # seconds for an engine to load
TIME_LIMIT = 3.0  # seconds for a sentence; Piper is given five times as long
PEAK = 0.9
MOST_FAILURES = 2  # silent sentences in a row that may be chance, or names that cannot be said
_DIED = object()
_SILENCE = np.zeros((0, 1), np.float32)


def breath(rate: int, after: str = ".") -> float:
    """Seconds of silence after a piece of text."""
    return (40 if after.endswith((".", "!", "?")) else 18) / min(max(rate, SLOWEST), FASTEST)


@dataclass(eq=False)
class _Job:
    text: str = field(repr=False)
    rate: int
    secret: bool = False
    within: float | None = None
    result: Future[Samples] = field(default_factory=Future)


class _Engine:
    def __init__(self, piper: Path | None) -> None:
        self._replies: SimpleQueue[object] = SimpleQueue()
        self._limit = TIME_LIMIT * (5 if piper else 1)
        self._loaded = self._closed = False
        put = self._replies.put
        self.worker = Worker("voicehost.voice.engine", lambda: (piper, ENGLISH.code), put, lambda: put(_DIED))
        self.worker.start()

    def load(self) -> bool:
        deaths = 0
        # Anything waiting now tells of lives that began or ended since the last sentence.
        while not self._loaded or not self._replies.empty():
            if self._closed:
                return False
            reply = self._reply(STARTING)
            self._loaded = reply is True
            deaths += not self._loaded
            if deaths > 1 and not self._loaded and self._replies.empty():
                return False
        return True

    def speaks(self) -> bool:
        """An engine may load and still give no sound."""
        samples = self.render(line("sound.trial_word"), FASTEST)
        return samples is not None and len(samples) > 0

    def render(self, text: str, rate: int) -> Samples | None:
        for _ in range(2):
            if not self.load():
                break
            self.worker.send((text, rate))
            reply = self._reply(self._limit)
            if not isinstance(reply, tuple):
                self._loaded = False
            elif (samples := _decode(*reply)) is not None:
                return samples
        return None

    def close(self) -> None:
        self.worker.close()
        sweep()
        self._closed = True
        self._replies.put(_DIED)

    def _reply(self, limit: float) -> object:
        try:
            return self._replies.get(timeout=limit)
        except Empty:
            self.worker.restart()
            return _DIED


def _decode(rate: int | None, data: bytes) -> Samples | None:
    if rate:
        samples = from_pcm(data)
    else:
        try:  # macOS writes AIFF whatever the file is called
            samples, rate = soundfile.read(io.BytesIO(data), dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            return None
    level = np.abs(samples[:, 0])
    if not level.any():
        return _SILENCE if len(level) else None
    # Silence before a reply is delay; silence after a question would hide the start of its answer.
    loud = np.flatnonzero(level > 0.01 * level.max())
    samples = samples[max(0, loud[0] - rate // 200) : loud[-1] + rate // 100, :1] * (PEAK / level.max())
    return resample(samples, rate, PLAYING_RATE)


class Voice:
    """The system's voice, which also stands in for a Piper voice that is loading or has failed."""

    def __init__(self) -> None:
        self._piper = False
        self._engine = _Engine(None)
        self._better: _Engine | None = None
        self._cache: OrderedDict[tuple[str, int], bytes] = OrderedDict()
        self._needed: deque[_Job] = deque()
        self._likely: deque[_Job] = deque(maxlen=MOST_REHEARSED)
        self._change = threading.Condition()
        self._closed = False
        self._failures = 0
        self.works: Future[bool] = Future()
        self._threads: list[threading.Thread] = []
        self._start(partial(self._serve, self.works))

    def prefer(self, piper: Path) -> None:
        """Load a Piper voice, and speak with it from then on. `works` tells whether it can."""
        engine = self._better = _Engine(piper)
        works = self.works = Future()

        def load() -> None:
            if not (loaded := engine.speaks()):
                engine.close()
            self._piper = loaded
            works.set_result(loaded)

        self._start(load)

    @property
    def worker(self) -> Worker:
        return self._engine.worker

    @property
    def failing(self) -> bool:
        return self._failures > MOST_FAILURES

    def split(self, text: str) -> list[str]:
        return sentences(text, clauses=self._piper)

    def render(
        self, text: str, rate: int, *, secret: bool = False, within: float | None = None
    ) -> Future[Samples]:
        """Speech as (frames, 1), sped up if need be to last at most `within` seconds; empty on failure."""
        job = _Job(text, min(max(rate, SLOWEST), FASTEST), secret, within)
        with self._change:
            if (known := self._recall(job)) is not None:
                job.result.set_result(known)
            else:
                self._needed.append(job)
                self._change.notify()
        return job.result

    def rehearse(self, texts: Iterable[str], rate: int) -> None:
        """Render ahead when there is nothing else to do: the newest request first, and first words first."""
        if self._piper:
            rate = min(max(rate, SLOWEST), FASTEST)
            pieces = sorted(
                ((place, piece) for text in texts for place, piece in enumerate(self.split(text))),
                key=lambda each: each[0],
            )
            with self._change:
                self._likely.extendleft(_Job(piece, rate) for _, piece in reversed(pieces))
                self._change.notify()

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify()
        for engine in filter(None, [self._engine, self._better]):
            engine.close()
        # A thread that is still resampling when Python exits aborts the whole process.
        for thread in self._threads:
            thread.join(TIME_LIMIT)

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, daemon=True, name="voice"))
        self._threads[-1].start()

    def _recall(self, job: _Job) -> Samples | None:
        key = (job.text, job.rate)
        if job.secret or key not in self._cache:
            return None
        self._cache.move_to_end(key)
        return from_pcm(self._cache[key])

    def _serve(self, works: Future[bool]) -> None:
        works.set_result(self._engine.speaks())
        while True:
            with self._change:
                self._change.wait_for(lambda: self._needed or self._likely or self._closed)
                if self._closed:
                    return
                job = (self._needed or self._likely).popleft()
                known = self._recall(job)
            if job.result.set_running_or_notify_cancel():
                job.result.set_result(self._perform(job) if known is None else known)

    def _perform(self, job: _Job) -> Samples:
        rate, worth_keeping = job.rate, self._piper and not job.secret
        samples = self._passage(job.text, rate)
        while job.within and len(samples) > frames(job.within) and rate < FASTEST:
            rate = min(FASTEST, round(1.05 * rate * len(samples) / frames(job.within)))
            samples = self._passage(job.text, rate)
        if worth_keeping and self._piper and len(samples):
            with self._change:
                self._cache[job.text, job.rate] = to_pcm(samples)
                while sum(map(len, self._cache.values())) > CACHE_BYTES:
                    self._cache.popitem(last=False)
        return samples

    def _passage(self, text: str, rate: int) -> Samples:
        parts = [_SILENCE]
        for sentence in sentences(text):
            parts += [
                self._sentence(sentence, rate),
                np.zeros((frames(breath(rate, sentence)), 1), np.float32),
            ]
        return np.concatenate(parts[:-1] or parts)

    def _sentence(self, text: str, rate: int) -> Samples:
        if self._piper and self._better and self._engine is not self._better:
            self._engine.close()
            self._engine = self._better
        samples = self._engine.render(text, rate)
        if samples is None and self._piper and not self._closed:
            self._engine.close()
            self._cache.clear()
            self._piper, self._engine = False, _Engine(None)
            samples = self._engine.render(text, rate)
        if samples is None or not len(samples):
            log.debug("voice: a sentence came out silent")
            self._failures += 1
            return _SILENCE
        self._failures = 0
        return samples
