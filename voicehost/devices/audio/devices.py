"""Microphones and speakers that may come and go."""

import threading
import time
from collections import deque
from dataclasses import replace

import numpy as np

from voicehost.core.grammar import line, listed
from voicehost.core.problem import Problem
from voicehost.core.samples import (
    PLAYING_RATE,
    Downsampler,
    Resampler,
    Samples,
    frames,
    from_pcm,
    to_pcm,
)
from voicehost.devices.audio.choice import Absent, Opened, Role, Wanted
from voicehost.devices.audio.timeline import Track
from voicehost.system.log import log
from voicehost.system.worker import Worker
from voicehost.voice.mixer import Mixer

STALLED = 2.0  # seconds without a block: an unplugged device just stops calling back
STARTING = 10.0  # seconds for a worker to say anything
AHEAD = 0.1  # seconds of sound sent early: enough for a busy moment, and soon over after a hush
STEP = frames(0.02)


class Device:
    def __init__(self, wanted: Wanted, epoch: float = 0.0, wake: threading.Event | None = None) -> None:
        self.wanted = wanted
        self.lock = threading.RLock()
        self.opened: Opened | None = None
        self.absent: Absent | None = None  # why it is missing; None also while it first opens
        self.track: Track | None = None  # None unless sound is flowing
        self.openings = 0
        self._epoch = epoch
        self._wake = wake or threading.Event()
        self._deadline = time.monotonic() + STARTING
        self.worker = Worker(
            "voicehost.devices.audio.stream", lambda: self.wanted, self._on_message, self._on_death
        )
        self.worker.start()

    @property
    def ready(self) -> bool:
        return self.track is not None

    @property
    def missing(self) -> bool:
        return self.absent is not None

    @property
    def may_come(self) -> bool:
        """Waiting could mend what is wrong."""
        return self.absent is None or self.absent.reason in ("absent", "refused")

    def watch(self) -> None:
        """Call this often: it restarts a worker that has gone quiet."""
        if time.monotonic() > self._deadline:
            self._deadline = time.monotonic() + STARTING
            self.worker.restart()

    def settle(self) -> bool:
        """Wait until it is known whether the device is there."""
        while not self.ready and not self.missing:
            self.watch()
            time.sleep(0.005)
        return self.ready

    def problem(self) -> Problem:
        absent, wanted = self.absent or Absent("absent"), self.wanted
        key = absent.reason
        if key == "absent":
            key = "not_found" if wanted.name and absent.choices else f"no_{wanted.role}"
        role, choices = line(f"sound.{wanted.role}"), listed(absent.choices, "or")
        return Problem(f"sound.{key}", role=role, name=wanted.name, channel=wanted.channel, choices=choices)

    def close(self) -> None:
        self.worker.close()

    def _on_message(self, message: Absent | Opened | tuple[float, int, bytes, bool]) -> None:
        self._deadline = time.monotonic() + (STALLED if isinstance(message, tuple) else STARTING)
        with self.lock:
            if not isinstance(message, tuple) and message != self.absent:
                log.debug("%s: %s", self.wanted.role, message)
            if isinstance(message, Absent):
                self.absent = message
            elif isinstance(message, Opened):
                self.opened = message
                self.openings += 1
                self.wanted = replace(
                    self.wanted, exact=message.name, port=message.port, served=message.served
                )
                self._on_open(message)
            else:
                assert self.opened
                self._on_block(self.opened, message[0] - self._epoch, *message[1:])
                self.absent = None

    def _on_death(self) -> None:
        self._deadline = time.monotonic() + STARTING
        with self.lock:
            self.track, self.absent = None, self.absent or Absent("absent")

    def _on_open(self, opened: Opened) -> None:
        raise NotImplementedError

    def _on_block(self, opened: Opened, at: float, count: int, data: bytes, speech: bool) -> None:
        raise NotImplementedError


class Microphone(Device):
    _dozing = False

    def doze(self, dozing: bool) -> None:
        """A dozing microphone delivers the same sound, in fewer and longer blocks."""
        if dozing != self._dozing:
            self._dozing = dozing
            self.worker.send(dozing)

    def _on_open(self, opened: Opened) -> None:
        self._dozing = False
        self._downsample = Downsampler(opened.rate, opened.channels)

    def _on_block(self, opened: Opened, at: float, count: int, data: bytes, speech: bool) -> None:
        samples = self._downsample(from_pcm(data, opened.channels))
        self.track = self.track or Track(opened.channels)
        self.track.add(samples, at)
        self._wake.set()


class Speaker(Device):
    """Plays its mixer. Its track has two channels: what was played, and 1 where that was speech."""

    def __init__(self, wanted: Wanted, epoch: float = 0.0) -> None:
        self.mixer = Mixer()
        self._sent: deque[tuple[int, bool]] = deque()  # bytes not yet played, and whether they are speech
        super().__init__(wanted, epoch)

    @property
    def busy(self) -> bool:
        return self.mixer.busy or bool(self._sent)

    @property
    def speaking(self) -> bool:
        with self.lock:
            return self.mixer.speaking or any(speech for _, speech in self._sent)

    def pump(self) -> None:
        """Send on what the mixer holds. Silence is not sent, so a new sound has none to wait behind."""
        with self.lock:
            while self.mixer.busy and self.has_room():
                self.write(*self.mixer.pull(STEP))

    def keep_off(self, earpiece: str | None) -> None:
        """Never follow the system's default output into this one."""
        if earpiece and earpiece != self.wanted.earpiece:
            with self.lock:
                self.wanted = replace(self.wanted, earpiece=earpiece)
                self.worker.send(earpiece)

    def drain(self) -> None:
        if self.ready:
            time.sleep(AHEAD + 0.2)  # what we sent early, and what the system holds

    def has_room(self) -> bool:
        return self.ready and len(self._sent) * STEP < frames(AHEAD)

    def write(self, samples: Samples, speech: bool) -> None:
        with self.lock:
            if self.opened and self.ready:
                if self.opened.channels == 1:
                    samples = samples.mean(axis=1, keepdims=True)
                if data := to_pcm(self._resample(samples)):
                    self._sent.append((len(data), speech))
                    self.worker.send((data, speech))

    def _on_open(self, opened: Opened) -> None:
        self._resample = Resampler(PLAYING_RATE, opened.rate, opened.channels)
        self._downsample = Downsampler(opened.rate, 1)

    def _on_block(self, opened: Opened, at: float, count: int, data: bytes, speech: bool) -> None:
        self.track = self.track or Track(2)
        played = len(data)
        while played and self._sent:
            size, was_speech = self._sent.popleft()
            if size > played:
                self._sent.appendleft((size - played, was_speech))
            played -= min(size, played)
        self.pump()
        if self.wanted.role is Role.SPEAKER:
            mono = np.zeros((count, 1), np.float32)
            if data:
                stereo = from_pcm(data, opened.channels)
                mono[: len(stereo)] = stereo.mean(axis=1, keepdims=True)
            mono = self._downsample(mono)
            self.track.add(np.hstack([mono, np.full_like(mono, speech)]), at)

    def _on_death(self) -> None:
        with self.lock:
            super()._on_death()
            self._sent.clear()
            self.mixer.hush(wholly=True)
