"""Starting a sound room: everything at once, and saying aloud what is wrong."""

import argparse
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from voicehost.core.equipment import Equipment
from voicehost.core.grammar import line
from voicehost.core.outputs import Say
from voicehost.core.problem import Problem
from voicehost.core.samples import Samples
from voicehost.devices.audio.choice import Role, Wanted
from voicehost.devices.audio.devices import Device, Speaker
from voicehost.devices.audio.files import SoundFile
from voicehost.devices.sound.ears import LocalEars, WorkerEars
from voicehost.devices.sound.live import LiveDevices
from voicehost.devices.sound.lockstep import LockstepDevices, Sink, recording
from voicehost.devices.sound.queue import SoundQueue
from voicehost.devices.sound.remote import NoDevices, RemoteSound
from voicehost.devices.sound.room import SoundRoom, play_out
from voicehost.hearing.model import find_models
from voicehost.voice.piper import find_voice
from voicehost.voice.voice import Voice

MOST_MICROPHONES = 4  # one a team
LONG_WAIT = 1.2  # seconds of silence after which the host says that it is on its way
_SAME = 0.4  # the least ratio of two copies' powers
_ALIKE = 0.9  # and the least square of their correlation
_AUDIBLE = 1e-6


def microphones(given: Iterable[str] | None) -> list[tuple[str | None, int]]:
    """Each DEVICE[:CHANNEL] as its name (None for the default) and its channel (0 for all)."""
    chosen: list[tuple[str | None, int]] = []
    for text in given or [""]:
        numbered = re.fullmatch(r"(?!(?:plug)?hw:\d+$)(.*):(\d{1,4})", text)  # "hw:1" is an ALSA card
        name, channel = (numbered[1], int(numbered[2])) if numbered else (text, 0)
        if numbered and not channel:
            raise Problem("sound.channel_zero", name=text)
        device = device_name(name)
        if any(device == other and (channel == c or not channel or not c) for other, c in chosen):
            raise Problem("sound.same_microphone", name=text)
        chosen.append((device, channel))
    if len(chosen) > MOST_MICROPHONES:
        raise Problem("sound.many_microphones", most=MOST_MICROPHONES)
    return chosen


def device_name(name: str | None) -> str | None:
    return None if name is None or name.strip() in ("", "default") else name


def _is_mono(path: Path) -> bool:
    """Whether every channel holds the same sound throughout."""
    with closing(SoundFile(path)) as file:
        for second in filter(len, file):
            shared = second.T @ second / len(second)
            powers = shared.diagonal()
            # A channel much fainter than another is a neighbour's microphone, however alike they are.
            faint = powers.min() < _SAME * powers.max()
            if powers.max() > _AUDIBLE and (faint or (shared**2 < _ALIKE * np.outer(powers, powers)).any()):
                return False
    return True


class Opening:
    def __init__(
        self, options: argparse.Namespace, announce: Callable[[str], None], *, patient: bool = False
    ) -> None:
        self._options, self._announce, self._patient = options, announce, patient
        self._began = time.monotonic() - time.process_time()  # starting Python was silence too
        self._undo = ExitStack()
        self._queue: SoundQueue | None = None
        self._devices: LiveDevices | LockstepDevices | NoDevices
        self._needed: list[Device] = []
        self._spoken = False

    def room(self, made: Iterable[Samples] | None = None) -> SoundRoom:
        """The room that the options describe, or one that hears the mono sound `made`."""
        with self._undo:
            try:
                if made is not None:
                    room = self._recorded(made, 1)
                elif self._options.spare_phone:
                    room = self._without_devices()
                else:
                    room = self._file() if self._options.audio else self._live()
            except Problem as problem:
                if self._queue and isinstance(self._devices, LiveDevices):
                    self._queue.hush()
                    self._queue.say(Say(str(problem)))
                    play_out(self._queue, self._devices)
                raise
            self._undo.pop_all()
            return room

    def _file(self) -> SoundRoom:
        if self._options.microphone:
            raise Problem("sound.audio_and_microphone")
        if self._options.earpiece and not self._options.mute:
            raise Problem("sound.audio_and_earpiece")
        file = SoundFile(self._options.audio)
        self._undo.callback(file.close)
        if file.channels > MOST_MICROPHONES:
            raise Problem("sound.many_channels", path=self._options.audio, most=MOST_MICROPHONES)

        def blocks() -> Iterator[Samples]:
            try:
                yield from file
            finally:
                file.close()

        if file.channels > 1 and self._options.audio.is_file() and _is_mono(self._options.audio):
            return self._recorded((block.mean(axis=1, keepdims=True) for block in blocks()), 1)
        return self._recorded(blocks(), file.channels)

    def _recorded(self, blocks: Iterable[Samples], channels: int) -> SoundRoom:
        options = self._options
        aloud = None if options.mute else Speaker(Wanted(Role.SPEAKER, device_name(options.speaker)))
        sink = Sink(None if options.mute else lambda _: None, aloud)
        devices = self._devices = LockstepDevices(recording(blocks), sink, {})
        self._undo.callback(devices.close)
        self._start_voice()
        ears = LocalEars(find_models(options.model, self._announce, small=options.small), channels)
        self._check_voice()
        if aloud and not aloud.settle():
            if options.speaker:
                raise aloud.problem()
            aloud.close()
            self._announce(line("sound.unplayed"))
        return SoundRoom(devices, ears, self._queue, Equipment(True, channels, self._unplayed_outputs()))

    def _live(self) -> SoundRoom:
        options = self._options
        wanted = microphones(options.microphone)
        devices = self._devices = LiveDevices(wanted, device_name(options.speaker), mute=bool(options.mute))
        self._undo.callback(devices.close)
        self._needed = devices.needed
        ears = self._start_ears(len(wanted), devices.wake)
        self._await_devices()
        equipment = Equipment(True, len(wanted), self._outputs(devices))
        self._await_ears(ears)
        return SoundRoom(devices, ears, self._queue, equipment, RemoteSound())

    def _without_devices(self) -> SoundRoom:
        for option in ("audio", "microphone", "speaker", "earpiece"):
            if getattr(self._options, option):
                raise Problem("hearing.spare_phone_alone", option=option)
        remote = RemoteSound()
        devices = self._devices = NoDevices(remote)
        ears = self._start_ears(0, devices.wake)
        self._await_ears(ears)
        return SoundRoom(devices, ears, self._queue, Equipment(True, 1, whisper=False), remote)

    def _start_ears(self, microphones: int, wake: threading.Event) -> WorkerEars:
        self._start_voice()
        files = find_models(self._options.model, self._tell, small=self._options.small)
        ears = WorkerEars(files, microphones, wake)
        self._undo.callback(ears.close)
        return ears

    def _await_ears(self, ears: WorkerEars) -> None:
        while not (ears.loaded.done() and (self._queue is None or self._queue.voice.works.done())):
            if self._queue and not self._spoken and time.monotonic() > self._began + LONG_WAIT:
                self._spoken = True
                self._queue.say(Say(line("sound.one_moment")))
            ears.watch()
            self._pass_a_moment()
        ears.loaded.result()
        self._check_voice()

    def _start_voice(self) -> None:
        if self._options.mute:
            return
        live = not isinstance(self._devices, LockstepDevices)
        # The system's voice starts at once; it reads the milestones of a better one's download.
        voice = Voice()
        self._undo.callback(voice.close)
        self._queue = SoundQueue(self._devices, voice, lockstep=not live)
        if self._options.voice:
            voice.prefer(find_voice(self._options.voice, self._tell if live else self._announce))

    def _check_voice(self) -> None:
        if self._queue and not self._queue.voice.works.result():
            name = self._options.voice
            raise Problem("sound.broken_voice", name=name) if name else Problem("sound.no_engine")

    def _unplayed_outputs(self) -> tuple[str, ...]:
        return (self._options.earpiece,) if self._options.earpiece else ()

    def _outputs(self, devices: LiveDevices) -> tuple[str, ...]:
        if self._options.mute:
            return self._unplayed_outputs()
        if name := self._options.earpiece:
            earpiece = devices.earpiece(name)
            late = not earpiece.settle() and self._patient and earpiece.may_come
            if not earpiece.ready and not late:
                raise earpiece.problem()
            if late:
                devices.put_down_earpiece()
            return (name,)
        opened = devices.needed[0].opened
        return opened.others if opened else ()

    def _await_devices(self) -> None:
        told = set()
        while absent := next((device for device in self._needed if not device.settle()), None):
            if not (self._patient and absent.may_come):
                raise absent.problem()
            if absent not in told:
                told.add(absent)
                self._say(line("sound.waiting", role=line(f"sound.{absent.wanted.role}")))
            self._pass_a_moment()
        inputs = [device.wanted for device in self._needed if device.wanted.role is Role.MICROPHONE]
        if len({each.exact for each in inputs}) < len(inputs):
            raise Problem("sound.same_microphone", name=inputs[-1].name or inputs[-1].exact)

    def _pass_a_moment(self) -> None:
        self._devices.play_on()
        if self._queue:
            self._queue.advance()

    def _tell(self, text: str) -> None:
        if not self._spoken:
            self._await_devices()  # nobody should sit through a download only to be told of a microphone
        self._say(text)

    def _say(self, text: str) -> None:
        self._announce(text)
        self._spoken = True
        if self._queue:
            self._queue.say(Say(text))
