"""A room that hears and speaks."""

import math
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from voicehost.core.equipment import Channel, Equipment
from voicehost.core.inputs import Fault, Input, Tick, Trouble
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Cue, Earcon, Hush, Rehearse, Replay, Say, Secret, Sound, Trace, Tune
from voicehost.core.samples import HEARING_RATE
from voicehost.devices.sound.ears import LocalEars, WorkerEars
from voicehost.devices.sound.lockstep import LockstepDevices, Play, Sink, Source
from voicehost.devices.sound.protocols import Devices
from voicehost.devices.sound.queue import SoundQueue
from voicehost.devices.sound.remote import RemoteSound
from voicehost.hearing.model import Model, ModelFiles
from voicehost.voice.voice import Voice

LONGEST_FAREWELL = 120.0  # seconds
_HEARD = Cue(Earcon.HEARD, at_once=True)
_ONE_CUE = 1.0  # seconds within which a second would sound like a stutter
_DEAFNESS = {Fault.MICROPHONE, Fault.SILENT_MICROPHONE}


class SoundRoom:
    """With no `queue` it is mute: nothing is played, and speech takes no time."""

    def __init__(
        self,
        devices: Devices,
        ears: LocalEars | WorkerEars,
        queue: SoundQueue | None,
        equipment: Equipment,
        remote: RemoteSound | None = None,
    ) -> None:
        self.equipment, self.remote = equipment, remote
        self._any_remote = False
        self.devices, self.ears, self.queue = devices, ears, queue
        self._frames = 0
        self._now = 0.0
        self._ended = False
        self._quiet = True
        self._acknowledged = -math.inf  # when an utterance got its cue ahead of the host's reply
        self._faults: set[Fault] = set()
        self._no_earpiece = False

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        """The phrases that the model can never hear."""
        return self.ears.lacks(phrases)

    def receive(self) -> list[Input] | None:
        if self._ended:
            return None
        span = self.devices.capture(quiet=self._quiet and not self._any_remote)
        if span is None:
            self._ended = True
            return [*self.ears.flush(), Tick(self._now)]
        self._frames += len(span.samples)
        now = self._now = max(self._now, self._frames / HEARING_RATE + span.age)
        sources, blocks = self.remote.take() if self.remote else ([], [])
        if sources or self._any_remote:
            self.ears.hear_remote(sources, blocks)
        self._any_remote = bool(sources)
        report = self.ears.hear(span)
        self._quiet = report.speech_since is None
        if self.queue:
            if report.attending:
                self.queue.cue(_HEARD)
                self._acknowledged = now
            if report.interrupted:
                self.queue.hush()
            self.queue.overhear(None if self.devices.faults() & _DEAFNESS else span.samples)
            self.queue.tick(now, quiet=self._quiet)
        speaking = self.queue is not None and self.queue.speaking
        return [*self._troubles(), *report.found, Tick(now, report.speech_since, speaking)]

    def send(self, sound: Sound) -> None:
        if isinstance(sound, Expect):
            self.ears.listen(sound)
        elif queue := self.queue:
            match sound:
                case Say():
                    queue.say(sound)
                case Secret():
                    self._secret(queue, sound)
                case Cue() if sound != _HEARD or self._now > self._acknowledged + _ONE_CUE:
                    queue.cue(sound)
                case Trace():
                    queue.trace(sound)
                case Replay(start, end, text):
                    queue.replay(self.ears.voice(start, end), text)
                case Hush():
                    queue.hush()
                case Tune():
                    queue.tune = sound
                case Rehearse(texts):
                    queue.voice.rehearse(texts, queue.tune.rate)

    def close(self, *, finish: bool) -> None:
        try:
            self.ears.close()
            if finish and self.queue:
                play_out(self.queue, self.devices)
        finally:
            self.devices.close()
            if self.queue:
                self.queue.voice.close()

    def _secret(self, queue: SoundQueue, secret: Secret) -> None:
        if secret.channel is Channel.WHISPER and self.equipment.whisper:
            queue.secret(secret, None)
        elif secret.channel is Channel.EARPIECE:
            self._no_earpiece = not secret.device
            if secret.device:
                queue.secret(secret, secret.device)
            else:
                self._faults.discard(Fault.EARPIECE)

    def _troubles(self) -> list[Trouble]:
        queue = self.queue
        ours = {
            Fault.EARPIECE: self._no_earpiece,
            Fault.PUBLIC_EARPIECE: queue and queue.overheard,
            Fault.VOICE: queue and queue.voice.failing,
        }
        faults = self.devices.faults() | {fault for fault, present in ours.items() if present}
        # Each secret that goes unplayed is reported, so that it is not taken as delivered.
        lost = queue.withheld() if queue else set()
        begun, over = (faults - self._faults) | lost, (self._faults | lost) - faults
        self._faults = faults
        return [*map(Trouble, sorted(begun)), *(Trouble(fault, over=True) for fault in sorted(over))]


def play_out(queue: SoundQueue, devices: Devices) -> None:
    """Wait until all that is queued has been heard."""
    give_up = time.monotonic() + LONGEST_FAREWELL
    while queue.busy and time.monotonic() < give_up:
        devices.play_on()
        queue.overhear(None)
        queue.advance()
    devices.drain()


def simulated_room(
    model: Model | ModelFiles | Path,
    microphone: Source,
    speaker: Play | None = None,
    *,
    microphones: int = 1,
    earpieces: Mapping[str, Play] | None = None,
) -> SoundRoom:
    """The real recogniser and voice, in lockstep with a table that is made up as it goes.

    Each `receive` asks `microphone` for 20 ms, then gives every output's 20 ms to its function.
    With no `speaker` the room is mute.
    """
    earpieces = {} if earpieces is None else earpieces
    ears = LocalEars(model, microphones)
    devices = LockstepDevices(microphone, Sink(speaker), earpieces, echo=True)
    queue = SoundQueue(devices, Voice(), lockstep=True) if speaker else None
    return SoundRoom(devices, ears, queue, Equipment(True, microphones, tuple(earpieces)))
