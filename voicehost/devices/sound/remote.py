"""Microphones and a speaker across the network. core/remote.py says what the phones may ask."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from voicehost.core.inputs import Fault, Source
from voicehost.core.remote import LONGEST_BLOCK, MOST_SOURCES, RATES
from voicehost.core.samples import HEARING_RATE, Downsampler, Samples
from voicehost.devices.sound.lockstep import BLOCK, Sink
from voicehost.devices.sound.protocols import Span

Block = tuple[str, float, Samples]  # a source's id, the time on its clock, and mono sound for hearing

_FASTEST = 2.0  # times real time
_LEAST_BLOCK = 0.002  # seconds that even an empty block counts for
_SEAM = 0.005  # seconds; blocks that are nearer follow each other
_LATEST = 1e9  # seconds; no clock has run so long
_SUSPENDED = 5 * HEARING_RATE  # a longer wait is not play


@dataclass
class _Microphone:
    source: Source
    rate: int
    allowance: float = LONGEST_BLOCK  # seconds of sound that it may send now
    last_fed: float = field(default_factory=time.monotonic)
    due: float = -math.inf  # the time at which its next block should begin
    converted: float = 0.0  # and the next converted one, which may be a little behind
    convert: Downsampler | None = None


class RemoteSound:
    """Gathers what the server's thread brings, until the game's thread takes it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[str, _Microphone] = {}
        self._blocks: list[Block] = []
        self._play: Callable[[Samples], None] | None = None

    def add(self, source: Source, rate: int) -> bool:
        with self._lock:
            if rate not in RATES or len(self._open.keys() | {source.id}) > MOST_SOURCES:
                return False
            known = self._open.get(source.id)
            self._open[source.id] = known if known and known.rate == rate else _Microphone(source, rate)
            self._open[source.id].source = source
            return True

    def feed(self, source_id: str, time: float, samples: Samples) -> None:
        with self._lock:
            microphone = self._open.get(source_id)
            if not (microphone and abs(time) < _LATEST and _allows(microphone, len(samples))):
                return
            if microphone.convert is None or abs(time - microphone.due) > _SEAM:
                microphone.convert, microphone.converted = Downsampler(microphone.rate, 1), time
            converted = microphone.convert(np.clip(np.nan_to_num(samples), -1, 1)[:, None])[:, 0]
            self._blocks.append((source_id, microphone.converted, converted))
            microphone.due = time + len(samples) / microphone.rate
            microphone.converted += len(converted) / HEARING_RATE

    def remove(self, source_id: str) -> None:
        with self._lock:
            self._open.pop(source_id, None)

    def play_through(self, play: Callable[[Samples], None] | None) -> None:
        self._play = play

    def play(self, stereo: Samples) -> None:
        if (play := self._play) and stereo.any():
            play(stereo.mean(axis=1))

    def take(self) -> tuple[list[Source], list[Block]]:
        """The microphones that are open, and their sound since the last call."""
        with self._lock:
            blocks, self._blocks = self._blocks, []
            return [microphone.source for microphone in self._open.values()], blocks


def _allows(microphone: _Microphone, samples: int) -> bool:
    now, seconds = time.monotonic(), max(samples / microphone.rate, _LEAST_BLOCK)
    microphone.allowance = min(LONGEST_BLOCK, microphone.allowance + _FASTEST * (now - microphone.last_fed))
    microphone.last_fed = now
    if allowed := seconds <= microphone.allowance:
        microphone.allowance -= seconds
    return allowed


class NoDevices:
    """A room whose sound is all remote, on the clock on the wall."""

    def __init__(self, remote: RemoteSound) -> None:
        self.wake = threading.Event()
        self.speaker = Sink(remote.play)
        self._epoch, self._position = time.monotonic(), 0

    def earpiece(self, name: str) -> Sink:
        return Sink(None)

    def capture(self, *, quiet: bool) -> Span:
        self.wake.wait(BLOCK / HEARING_RATE)
        self.wake.clear()
        wall = round((time.monotonic() - self._epoch) * HEARING_RATE) // BLOCK * BLOCK
        count, self._position = min(wall - self._position, _SUSPENDED), wall
        played, speech = self.speaker.step(count) if count else (None, False)
        return Span(np.zeros((count, 0), np.float32), played, speech)

    def play_on(self) -> None:
        self.capture(quiet=True)

    def drain(self) -> None:
        pass

    def faults(self) -> set[Fault]:
        return set()

    def close(self) -> None:
        pass
