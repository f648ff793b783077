"""Samples in, utterances out. There are no threads and no clock, so a recording always gives the same."""

from collections import deque
from dataclasses import replace
from functools import partial

import numpy as np

from voicehost.core.inputs import Fault, Source, Trouble, Utterance, microphone
from voicehost.core.samples import Samples
from voicehost.hearing.echo.canceller import GAP, Cleaned, Echo
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.hints import Hints
from voicehost.hearing.leakage import ALONE, Claim, Separator
from voicehost.hearing.merge import Copy, Merger
from voicehost.hearing.protocols import Model
from voicehost.hearing.remote import LAGS, LATE, ROUND, Onsets, RemoteMicrophone
from voicehost.hearing.stream import Stream

_KEPT_VOICE = 300 * RATE  # more than any description


class Listener:
    """The room's own microphones set the clock, and others may come and go. There may be none of either."""

    def __init__(self, model: Model, hints: Hints, microphones: int = 1) -> None:
        self._model, self._hints = model, hints
        self._changed = False
        self._echoes = [Echo() for _ in range(microphones)]
        self._remote: dict[str, RemoteMicrophone] = {}
        self._streams: dict[str, Stream] = {}  # the room's, then the remote ones
        self._separator: Separator | None = None
        self._merger = Merger()
        self._onsets = Onsets()
        self._voices: deque[tuple[Utterance, Samples]] = deque()
        self._samples = 0
        self._unframed = np.zeros((0, microphones + 1), np.float32)  # the last column is what was played
        self._played: deque[tuple[Samples | None, bool]] = deque(maxlen=LATE + 2)
        self._cleaned: deque[list[Cleaned]] = deque()  # the room's frames, until the others have caught up
        self._frame = 0  # the first of those
        self._taking_turns = False
        for number, echo in enumerate(self._echoes):
            self._open(microphone(number), echo)
        self.listen(hints)

    @property
    def now(self) -> float:
        """Seconds of sound fed so far."""
        return self._samples / RATE

    @property
    def speech_since(self) -> float | None:
        """The start of the earliest utterance not yet delivered."""
        starts = [start for stream in self._streams.values() if (start := stream.speech_since) is not None]
        return min((*starts, *(copy.heard.start for copy in self._merger.waiting)), default=None)

    def listen(self, hints: Hints) -> None:
        """The recogniser is built by the next `feed`, so that the host's reply need not wait for it."""
        self._hints, self._changed = hints, True
        if not hints.keep_voice:
            self._voices.clear()

    def add(self, source: Source) -> None:
        """Open a remote microphone, or change its owner."""
        if source.id in self._remote:
            self._streams[source.id].source = source
        else:
            remote = self._remote[source.id] = RemoteMicrophone(self._frame + len(self._cleaned))
            self._open(source, remote.echo)

    def remove(self, source_id: str) -> None:
        """What it had heard is still delivered."""
        if source_id in self._remote:
            self._streams[source_id].flush()
            self._merger.waiting += self._streams.pop(source_id).delivered
            del self._remote[source_id]
            self._regroup()

    def feed_remote(self, source_id: str, time: float, samples: Samples) -> None:
        """Mono sound that has just come, with its start on its own clock. The next `feed` hears it."""
        if remote := self._remote.get(source_id):
            remote.receive(time, samples, self._samples)

    def feed(
        self, samples: Samples, played: Samples | None = None, host_speaking: bool = False
    ) -> list[Utterance | Trouble]:
        """Hear (frames, microphones) at 16 kHz. `played` is the speaker's mono output over the same span."""
        for stream in self._streams.values():
            if self._changed:
                stream.listen(self._hints)
            stream.prepare()
        self._changed = False
        block = np.zeros((len(samples), len(self._echoes) + 1), np.float32)
        block[:, :-1] = np.reshape(samples, (len(samples), len(self._echoes)))
        if played is not None:
            block[:, -1] = np.ravel(played)
        self._samples += len(block)
        block = np.concatenate((self._unframed, np.clip(np.nan_to_num(block), -4, 4)))
        whole = len(block) - len(block) % FRAME
        self._unframed = block[whole:]
        found: list[Utterance | Trouble] = []
        for start in range(0, whole, FRAME):
            *heard, reference = block[start : start + FRAME].T.copy()
            self._push(heard, None if played is None else reference, host_speaking)
            found += self._collect()
        if self._taking_turns != any(echo.cannot_cancel for echo in self._echoes):
            self._taking_turns = not self._taking_turns
            found.append(Trouble(Fault.ECHO, over=not self._taking_turns))
        return found

    def flush(self) -> list[Utterance | Trouble]:
        """End all speech now, as when a recording ends."""
        while self._cleaned:
            self._step()
        for stream in self._streams.values():
            stream.flush()
        return [*self._collect()]

    def interrupted(self) -> bool:
        """True once each time that the host should fall silent."""
        interrupted = any(stream.interrupting for stream in self._streams.values())
        for stream in self._streams.values():
            stream.interrupting = False
        return interrupted

    def attending(self) -> bool:
        """True once for each request or answer that has been heard, but will take a moment more."""
        attending = any(stream.attending for stream in self._streams.values())
        for stream in self._streams.values():
            stream.attending = False
        return attending

    def voice(self, start: float, end: float) -> Samples | None:
        """The utterances between two times as mono samples, if they were kept."""
        kept = [samples for heard, samples in self._voices if heard.start < end and heard.end > start]
        return np.concatenate(kept) if kept else None

    def _open(self, source: Source, echo: Echo) -> None:
        claim = partial(self._claim, source.id)
        self._streams[source.id] = Stream(self._model, source, self._hints, echo, claim, self._frame)
        self._regroup()

    def _regroup(self) -> None:
        shared = [stream.source.owner is None for stream in self._streams.values()]
        self._separator = Separator(shared, len(self._echoes)) if len(shared) > 1 else None

    def _claim(self, source_id: str, since: int, until: int) -> Claim:
        index = list(self._streams).index(source_id)
        claim = self._separator.claim(index, since, until) if self._separator else ALONE
        remote = self._remote.get(source_id) if index else None  # the others follow the first
        return replace(claim, adrift=True) if remote and self._frame - since < remote.aligned else claim

    def _push(self, heard: list[Samples], played: Samples | None, host_speaking: bool) -> None:
        pairs = zip(self._echoes, heard, strict=True)
        self._cleaned.append([echo.clean(frame, played, host_speaking) for echo, frame in pairs])
        self._played.append((played, host_speaking))
        now = self._frame + len(self._cleaned)
        for remote in self._remote.values():
            remote.clean(self._played, now)
        if self._remote:
            self._onsets.push(heard[0] if heard else None)
            if now % ROUND == 0:
                self._align(now)
        ready = min((remote.end - remote.lag for remote in self._remote.values()), default=now)
        while self._cleaned and self._frame < max(ready, now - LATE):
            self._step()
        if self._cleaned:
            # A source need not wait for the slowest to learn that its own speech is over.
            ahead = [
                *zip(*self._cleaned, strict=True),
                *(it.since(self._frame) for it in self._remote.values()),
            ]
            for stream, frames in zip(self._streams.values(), ahead, strict=True):
                stream.foresee(frames)

    def _step(self) -> None:
        remote = (next(iter(it.since(self._frame)), GAP) for it in self._remote.values())
        frames = [*self._cleaned.popleft(), *remote]
        self._frame += 1
        separated = self._separator.separate(frames) if self._separator else frames
        for stream, frame in zip(self._streams.values(), separated, strict=True):
            stream.push(frame, len(self._cleaned))

    def _align(self, now: int) -> None:
        """Each remote microphone follows those that came before it."""
        ago = LATE + LAGS[-1]
        others = self._onsets.latest(ago, ROUND)
        for remote in self._remote.values():
            remote.align(others, now - ago)
            others = np.maximum(others, remote.onsets.latest(remote.end - remote.lag - now + ago, ROUND))

    def _collect(self) -> list[Utterance]:
        for index, stream in enumerate(self._streams.values()):
            self._merger.waiting += (self._from_its_own_start(index, copy) for copy in stream.delivered)
            stream.delivered.clear()
        if not self._merger.waiting:
            return []
        pending = (it for stream in self._streams.values() if (it := stream.pending()))
        copies = sorted(
            self._merger.release(self._frame * FRAME / RATE, pending), key=lambda copy: copy.heard.start
        )
        for copy in copies if self._hints.keep_voice else ():
            self._keep(copy.heard, np.concatenate(copy.frames))
        return [copy.heard for copy in copies]

    def _from_its_own_start(self, index: int, copy: Copy) -> Copy:
        """A race goes to whoever began first, so nobody may start with a rival's first sounds."""
        if not (self._separator and copy.claim.own):
            return copy
        heard = copy.heard
        since, until = (max(0, self._frame - round(it * RATE / FRAME)) for it in (heard.start, heard.end))
        late = self._separator.leaked(index, since, until) * FRAME / RATE
        return replace(copy, heard=replace(heard, start=heard.start + late))

    def _keep(self, heard: Utterance, samples: Samples) -> None:
        # Brought up to the host's own level: a microphone across the table is faint.
        self._voices.append((heard, samples * np.float32(0.7 / max(np.abs(samples).max(), 0.01))))
        while sum(len(samples) for _, samples in self._voices) > _KEPT_VOICE:
            self._voices.popleft()
