"""Real microphones and speakers, on the clock on the wall."""

import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from voicehost.core.inputs import Fault
from voicehost.core.samples import HEARING_RATE
from voicehost.devices.audio.choice import Role, Wanted
from voicehost.devices.audio.dead_microphone import ZeroWatch
from voicehost.devices.audio.devices import Device, Microphone, Speaker
from voicehost.devices.audio.timeline import KEPT, align
from voicehost.devices.sound.lockstep import Sink
from voicehost.devices.sound.protocols import Output, Span

MOMENT = 0.03  # seconds between ticks when no microphone sets the pace
DOZING_MOMENT = 0.16
# A dozing room hears up to 0.4 s late, and wakes before even a short word and its pause have ended.
AWAKE_AFTER_SOUND = 12.0  # seconds; longer than from the timer's last cue to its bell
AWAKE_AFTER_SPEECH = 2.0
LATE = round(0.7 * HEARING_RATE)  # a microphone that is further behind is taken as silent
LATE_ECHO = round(0.1 * HEARING_RATE)


class LiveDevices:
    """`microphones` are (name, channel from 1); None is the default device and 0 all its channels."""

    def __init__(
        self, microphones: Sequence[tuple[str | None, int]], speaker: str | None, *, mute: bool
    ) -> None:
        self.wake = threading.Event()
        self._epoch = time.monotonic()
        self._speaker = None if mute else Speaker(Wanted(Role.SPEAKER, speaker), self._epoch)
        self.speaker: Output = self._speaker or Sink(None)
        self._earpiece: Speaker | None = None
        highest = {name: max(c for n, c in microphones if n == name) for name, _ in microphones}
        self._devices = {
            name: Microphone(Wanted(Role.MICROPHONE, name, channel), self._epoch, self.wake)
            for name, channel in highest.items()
        }
        self._microphones = [(self._devices[name], max(0, channel - 1)) for name, channel in microphones]
        self._zeros = [ZeroWatch() for _ in microphones]
        self._position: int | None = None
        self._awake_until = 0.0

    @property
    def needed(self) -> list[Device]:
        """The devices that every game needs, the speaker first."""
        return [*filter(None, [self._speaker]), *self._devices.values()]

    def earpiece(self, name: str) -> Speaker:
        if self._earpiece is None or self._earpiece.wanted.name != name:
            self.put_down_earpiece()
            assert self._speaker
            table = self._speaker.wanted
            self._earpiece = Speaker(Wanted(Role.EARPIECE, name, table=table.exact, served=table.served))
        return self._earpiece

    def put_down_earpiece(self) -> None:
        if self._earpiece:
            self._earpiece.close()
        self._earpiece = None

    def capture(self, *, quiet: bool) -> Span:
        now = time.monotonic()
        if self.speaker.busy or (self._earpiece and self._earpiece.busy):
            self._awake_until = now + AWAKE_AFTER_SOUND
        elif not quiet:
            self._awake_until = max(self._awake_until, now + AWAKE_AFTER_SPEECH)
        dozing = now > self._awake_until
        for microphone in self._devices.values():
            microphone.doze(dozing)
        self.wake.wait(DOZING_MOMENT if dozing else MOMENT)
        self.wake.clear()
        self._watch()
        with ExitStack() as locks:
            for device in self.needed:
                locks.enter_context(device.lock)
            span = self._take()
        if dozing and self._position is not None:
            # The clock stays true, or a timer started by a key would begin up to a batch too early.
            age = time.monotonic() - self._epoch - self._position / HEARING_RATE
            span = replace(span, age=max(0.0, age - MOMENT))
        for column, (zeros, (device, _)) in enumerate(zip(self._zeros, self._microphones, strict=True)):
            if device.ready:
                zeros.feed(span.samples[:, column], host_speaking=span.host_speaking)
            elif not zeros.dead:
                self._zeros[column] = ZeroWatch()
        return span

    def play_on(self) -> None:
        time.sleep(0.01)
        self._watch()

    def drain(self) -> None:
        if self._speaker:
            self._speaker.drain()

    def faults(self) -> set[Fault]:
        gone = any(device.missing for device in self._devices.values())
        found = {
            Fault.MICROPHONE: gone,
            Fault.SILENT_MICROPHONE: not gone and any(zeros.dead for zeros in self._zeros),
            Fault.SPEAKER: self._speaker is not None and self._speaker.missing,
            Fault.EARPIECE: self._earpiece is not None and self._earpiece.missing,
        }
        return {fault for fault, present in found.items() if present}

    def close(self) -> None:
        for device in filter(None, [*self.needed, self._earpiece]):
            device.close()

    def _watch(self) -> None:
        for device in filter(None, [*self.needed, self._earpiece]):
            device.watch()
        if self._speaker and self._earpiece:
            self._speaker.keep_off(self._earpiece.wanted.exact)

    def _take(self) -> Span:
        wall = round((time.monotonic() - self._epoch) * HEARING_RATE)
        if self._position is None or wall - self._position > KEPT:  # time spent suspended is not play
            self._position = wall
        heard = [device.track for device in self._devices.values() if device.track]
        echo = self._speaker.track if self._speaker else None
        align([*heard, echo] if echo else heard)
        end = max(min((track.end for track in heard), default=wall), wall - LATE)
        if echo and self.speaker.busy:
            end = min(end, max(echo.end, end - LATE_ECHO))
        start, end = self._position, max(end, self._position)
        self._position = end
        samples = np.zeros((end - start, len(self._microphones)), np.float32)
        for column, (device, channel) in enumerate(self._microphones):
            if device.track:
                samples[:, column] = device.track.take(start, end)[:, channel]
        if self._speaker is None:
            return Span(samples)
        played = echo.take(start, end) if echo else np.zeros((end - start, 2), np.float32)
        return Span(samples, played[:, 0].copy(), bool(played[:, 1].any()))
