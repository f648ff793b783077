"""Devices whose only clock is the microphone's samples: a recording, or a simulated table."""

import time
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from voicehost.core.inputs import Fault
from voicehost.core.samples import HEARING_RATE, PLAYING_RATE, Downsampler, Samples
from voicehost.devices.audio.devices import STEP, Speaker
from voicehost.devices.sound.protocols import Span
from voicehost.voice.mixer import Mixer

BLOCK = STEP * HEARING_RATE // PLAYING_RATE
LONGEST_PAUSE = HEARING_RATE  # frames of silence that a real speaker plays; the rest is skipped

Source = Callable[[int], Samples | None]  # gives at most so many frames; None at the end
Play = Callable[[Samples], None]  # takes (frames, 2) at the rate of hearing


def recording(blocks: Iterable[Samples]) -> Source:
    remaining, rest = iter(blocks), np.zeros((0, 1), np.float32)

    def read(count: int) -> Samples | None:
        nonlocal rest
        while len(rest) < count and (block := next(remaining, None)) is not None:
            rest = np.concatenate([rest, block]) if len(rest) else block
        part, rest = rest[:count], rest[count:]
        return part if len(part) else None

    return read


class Sink:
    """An output that plays only when it is told to. With no `play` it is missing."""

    def __init__(self, play: Play | None, aloud: Speaker | None = None) -> None:
        self.mixer = Mixer()
        self.openings = 0
        self.play = play
        self.aloud = aloud
        self._silent = LONGEST_PAUSE
        self._downsample = Downsampler(PLAYING_RATE, 2)

    @property
    def ready(self) -> bool:
        return self.play is not None

    @property
    def missing(self) -> bool:
        return self.play is None

    @property
    def busy(self) -> bool:
        return self.mixer.busy

    @property
    def speaking(self) -> bool:
        return self.mixer.speaking

    def pump(self) -> None:
        pass

    def step(self, count: int) -> tuple[Samples, bool]:
        if self.play is None:
            self.mixer.hush(wholly=True)
            self.openings += 1
        self._silent = 0 if self.mixer.busy else self._silent + count
        stereo, speech = self.mixer.pull(count * PLAYING_RATE // HEARING_RATE)
        if self._silent < LONGEST_PAUSE:
            self._sound(stereo)
        stereo = self._downsample(stereo)
        if self.play:
            self.play(stereo)
        return stereo.mean(axis=1), speech

    def _sound(self, stereo: Samples) -> None:
        """Play on the real speaker, if there is one, and wait for it to keep up."""
        if self.aloud:
            while self.aloud.ready and not self.aloud.has_room():
                self.aloud.watch()
                time.sleep(0.005)
            self.aloud.write(stereo, speech=False)


class LockstepDevices:
    """`earpieces` is looked up afresh at each step, so that one can be unplugged."""

    def __init__(
        self, source: Source, speaker: Sink, earpieces: Mapping[str, Play], *, echo: bool = False
    ) -> None:
        self.speaker = speaker
        self._source = source
        self._earpieces = earpieces
        self._earpiece: tuple[str, Sink] | None = None
        self._echo = echo

    def earpiece(self, name: str) -> Sink:
        if self._earpiece is None or self._earpiece[0] != name:
            self._earpiece = name, Sink(self._earpieces.get(name))
        return self._earpiece[1]

    def capture(self, *, quiet: bool) -> Span | None:
        samples = self._source(BLOCK)
        if samples is None:
            return None
        samples = samples[:, None] if samples.ndim == 1 else samples
        if self.speaker.missing:
            return Span(samples)
        played, speech = self._step(len(samples))
        return Span(samples, played if self._echo else None, speech)

    def play_on(self) -> None:
        self._step(BLOCK)

    def drain(self) -> None:
        if self.speaker.aloud:
            self.speaker.aloud.drain()

    def faults(self) -> set[Fault]:
        return {Fault.EARPIECE} if self._earpiece and self._earpiece[1].missing else set()

    def close(self) -> None:
        if self.speaker.aloud:
            self.speaker.aloud.close()

    def _step(self, count: int) -> tuple[Samples, bool]:
        if self._earpiece:
            name, sink = self._earpiece
            sink.play = self._earpieces.get(name)
            sink.step(count)
        return self.speaker.step(count)
