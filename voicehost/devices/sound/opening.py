"""Starting a sound room: everything at once, and saying aloud what is wrong."""

import argparse
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack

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
from voicehost.devices.sound.room import SoundRoom, play_out
from voicehost.hearing.model import find_models
from voicehost.voice.piper import find_voice
from voicehost.voice.voice import Voice

MOST_MICROPHONES = 4  # one a team
LONG_WAIT = 1.2  # seconds of silence after which the host says that it is on its way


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


class Opening:
    def __init__(
        self, options: argparse.Namespace, announce: Callable[[str], None], *, patient: bool = False
    ) -> None:
        self._options, self._announce, self._patient = options, announce, patient
        self._began = time.monotonic() - time.process_time()  # starting Python was silence too
        self._undo = ExitStack()
        self._queue: SoundQueue | None = None
        self._devices: LiveDevices | LockstepDevices
        self._needed: list[Device] = []
        self._spoken = False

    def room(self, made: Iterable[Samples] | None = None) -> SoundRoom:
        """The room that the options describe, or one that hears the mono sound `made`."""
        with self._undo:
            try:
                if made is not None:
                    room = self._recorded(made, 1)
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
        self._start_voice()
        files = find_models(options.model, self._tell, small=options.small)
        ears = WorkerEars(files, len(wanted), devices.wake)
        self._undo.callback(ears.close)
        self._await_devices()
        outputs = self._outputs(devices)
        while not (ears.loaded.done() and (self._queue is None or self._queue.voice.works.done())):
            if self._queue and not self._spoken and time.monotonic() > self._began + LONG_WAIT:
                self._spoken = True
                self._queue.say(Say(line("sound.one_moment")))
            ears.watch()
            self._pass_a_moment()
        ears.loaded.result()
        self._check_voice()
        return SoundRoom(devices, ears, self._queue, Equipment(True, len(wanted), outputs))

    def _start_voice(self) -> None:
        if self._options.mute:
            return
        live = isinstance(self._devices, LiveDevices)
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
