"""Samples in, utterances out. There are no threads and no clock, so a recording always gives the same."""

from collections import deque

import numpy as np

from voicehost.core.inputs import Fault, Trouble, Utterance
from voicehost.core.samples import Samples
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.hints import Hints
from voicehost.hearing.leakage import Separator
from voicehost.hearing.protocols import Model
from voicehost.hearing.stream import Stream

_KEPT_VOICE = 300 * RATE  # more than any description


class Hearing:
    def __init__(self, model: Model, hints: Hints, microphones: int = 1) -> None:
        self._streams = [Stream(model, number, hints) for number in range(microphones)]
        self._separator = Separator(microphones) if microphones > 1 else None
        self._next_hints: Hints | None = None
        self._keeping = False
        self._voices: deque[tuple[Utterance, Samples]] = deque()
        self._samples = 0
        self._unframed = np.zeros((0, microphones + 1), np.float32)  # the last column is what was played
        self._taking_turns = False
        self.listen(hints)

    @property
    def now(self) -> float:
        """Seconds of sound fed so far."""
        return self._samples / RATE

    @property
    def speech_since(self) -> float | None:
        """The start of the earliest utterance not yet delivered."""
        starts = [start for stream in self._streams if (start := stream.speech_since) is not None]
        return min(starts) * FRAME / RATE if starts else None

    def listen(self, hints: Hints) -> None:
        """The recogniser is built by the next `feed`, so that the host's reply need not wait for it."""
        self._next_hints, self._keeping = hints, hints.keep_voice
        if not hints.keep_voice:
            self._voices.clear()

    def feed(
        self, samples: Samples, played: Samples | None = None, host_speaking: bool = False
    ) -> list[Utterance | Trouble]:
        """Hear (frames, microphones) at 16 kHz. `played` is the speaker's mono output over the same span."""
        for stream in self._streams:
            if self._next_hints:
                stream.listen(self._next_hints)
            stream.prepare()
        self._next_hints = None
        block = np.zeros((len(samples), len(self._streams) + 1), np.float32)
        block[:, :-1] = np.reshape(samples, (len(samples), len(self._streams)))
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
        if self._taking_turns != any(stream.echo.cannot_cancel for stream in self._streams):
            self._taking_turns = not self._taking_turns
            found.append(Trouble(Fault.ECHO, over=not self._taking_turns))
        return found

    def flush(self) -> list[Utterance | Trouble]:
        """End all speech now, as when a recording ends."""
        for stream in self._streams:
            stream.flush()
        return [*self._collect()]

    def interrupted(self) -> bool:
        """True once each time that the host should fall silent."""
        interrupted = any(stream.interrupting for stream in self._streams)
        for stream in self._streams:
            stream.interrupting = False
        return interrupted

    def voice(self, start: float, end: float) -> Samples | None:
        """The utterances between two times as mono samples, if they were kept."""
        kept = [samples for heard, samples in self._voices if heard.start < end and heard.end > start]
        return np.concatenate(kept) if kept else None

    def _push(self, heard: list[Samples], played: Samples | None, host_speaking: bool) -> None:
        pairs = zip(self._streams, heard, strict=True)
        frames = [stream.echo.clean(frame, played, host_speaking) for stream, frame in pairs]
        if self._separator:
            frames = self._separator.separate(frames)
        for stream, frame in zip(self._streams, frames, strict=True):
            stream.push(frame)

    def _collect(self) -> list[Utterance]:
        found = []
        for stream in self._streams:
            for heard, frames in stream.delivered:
                found.append(heard)
                if self._keeping:
                    self._keep(heard, np.concatenate(frames))
            stream.delivered.clear()
        return sorted(found, key=lambda heard: heard.start)

    def _keep(self, heard: Utterance, samples: Samples) -> None:
        # Brought up to the host's own level: a microphone across the table is faint.
        self._voices.append((heard, samples * np.float32(0.7 / max(np.abs(samples).max(), 0.01))))
        while sum(len(samples) for _, samples in self._voices) > _KEPT_VOICE:
            self._voices.popleft()
