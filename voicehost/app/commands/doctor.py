"""voicehost doctor: tests each part in turn, so that one fault does not hide another."""

import argparse
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from voicehost.app.commands.debug import add_debug_option
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH, line, listed
from voicehost.core.inputs import Fault, Trouble, Utterance
from voicehost.core.outputs import Say, Secret, Tune
from voicehost.core.problem import Problem
from voicehost.core.samples import HEARING_RATE, Samples
from voicehost.core.text import UNKNOWN
from voicehost.devices.audio.choice import Role
from voicehost.devices.audio.devices import Device
from voicehost.devices.sound.ears import WorkerEars
from voicehost.devices.sound.live import LiveDevices
from voicehost.devices.sound.opening import device_name, microphones
from voicehost.devices.sound.options import add_sound_options
from voicehost.devices.sound.queue import SoundQueue
from voicehost.devices.sound.room import play_out
from voicehost.hearing.echo.path import find_delay
from voicehost.hearing.model import find_models
from voicehost.language.understanding.classifier import Classifier, prepare
from voicehost.language.understanding.intents import parse
from voicehost.language.understanding.phases import ANSWERING
from voicehost.storage.settings import Settings
from voicehost.system.home import home
from voicehost.system.native import require
from voicehost.voice.piper import find_voice
from voicehost.voice.voice import Voice

LATEST_ECHO = 1.6  # seconds
REPLY_TIME = 8.0
FAINT = 0.01  # a voice whose peak is below this, 40 dB under full scale, loses words
CLIPPED = 0.005  # the share of samples at full scale that distorts a voice


def configure(parser: argparse.ArgumentParser) -> None:
    add_sound_options(parser, only=("model", "small", "voice", "microphone", "speaker", "earpiece"))
    add_debug_option(parser)


def run(options: argparse.Namespace) -> int:
    with ExitStack() as stack:
        return 1 if _Doctor(options, stack).examine() else 0


@dataclass
class _Take:
    """What the microphones got while the host listened. It is never stored."""

    samples: list[Samples] = field(default_factory=list)
    played: list[Samples] = field(default_factory=list)
    heard: list[Utterance] = field(default_factory=list)


class _Doctor:
    def __init__(self, options: argparse.Namespace, stack: ExitStack) -> None:
        self._options, self._stack = options, stack
        self._microphones = microphones(options.microphone)
        devices = LiveDevices(self._microphones, device_name(options.speaker), mute=False)
        self._devices = stack.enter_context(closing(devices))
        self._voice = stack.enter_context(closing(Voice()))
        self._queue = SoundQueue(devices, self._voice, lockstep=False)
        self._settings = Settings(home())
        self._queue.tune = Tune(self._settings.preferences.volume, self._settings.preferences.rate)
        self._ears: WorkerEars | None = None
        self._taking_turns = False
        self._faults: set[str] = set()

    def examine(self) -> int:
        """Report on every part, and give the number of faults."""
        if self._settings.notice:
            self._say(self._settings.notice)
        speaker, *inputs = self._devices.needed
        audible = self._device(speaker)
        audible &= self._speech()
        hears = all([self._device(device) for device in inputs])  # noqa: C419 (each is reported)
        self._earpiece(speaker, provable=hears)
        hears &= self._model()
        self._meanings()
        if hears and audible:
            self._echo()
        for number in range(len(self._microphones) if hears else 0):
            self._speaking(number)
        self._say(line("doctor.faults", count=len(self._faults)) if self._faults else line("doctor.well"))
        play_out(self._queue, self._devices)
        return len(self._faults)

    def _say(self, text: str) -> None:
        print(text, flush=True)
        self._queue.say(Say(text))

    def _fault(self, text: object) -> None:
        if str(text) not in self._faults:
            self._faults.add(str(text))
            self._say(line("doctor.fault", text=text))

    def _device(self, device: Device) -> bool:
        if not device.settle() or not device.opened:
            self._fault(device.problem())
            return False
        self._say(line("doctor.device", role=line(f"sound.{device.wanted.role}"), name=device.opened.label))
        return True

    def _speech(self) -> bool:
        if not self._voice.works.result():
            self._fault(Problem("sound.no_engine"))
            return False
        if name := self._options.voice:
            try:
                self._voice.prefer(find_voice(name, self._say))
                if not self._voice.works.result():
                    raise Problem("sound.broken_voice", name=name)
            except Problem as problem:
                self._fault(problem)
                return True
        self._say(line("doctor.voice"))
        return True

    def _earpiece(self, speaker: Device, *, provable: bool) -> None:
        if name := self._options.earpiece:
            if self._device(self._devices.earpiece(name)) and provable:
                self._queue.secret(Secret(line("doctor.in_ear"), Role.EARPIECE, Channel.EARPIECE), name)
                while self._queue.busy:
                    self._queue.overhear(self._devices.capture(quiet=False).samples)
                    self._queue.advance()
                if withheld := self._queue.withheld():
                    self._fault(
                        line("doctor.overheard" if Fault.PUBLIC_EARPIECE in withheld else "doctor.lost")
                    )
                else:
                    self._say(line("doctor.private"))
        elif speaker.opened and speaker.opened.others:
            self._say(line("doctor.others", names=listed(speaker.opened.others, "or")))

    def _model(self) -> bool:
        try:
            files = find_models(self._options.model, self._say, small=self._options.small)
            ears = self._stack.enter_context(
                closing(WorkerEars(files, len(self._microphones), self._devices.wake))
            )
            while not ears.loaded.done():
                ears.watch()
                self._devices.play_on()
                self._queue.advance()
            ears.loaded.result()
        except Problem as problem:
            self._fault(problem)
            return False
        if not files.vosk or not (files.moonshine or self._options.small):
            self._fault(line("hearing.one_model"))
        ears.listen(ANSWERING)
        self._ears = ears
        self._say(line("doctor.model"))
        return True

    def _meanings(self) -> None:
        files: list[Path] = []
        try:
            require("onnxruntime", "tokenizers")
            files = prepare(ENGLISH, self._say)
            if Classifier(ENGLISH, self._fault)(line("doctor.trial_sentence")):
                self._say(line("doctor.meanings"))
        except Problem as problem:
            self._fault(problem)
        except Exception:  # neither library raises anything more exact
            self._fault(line("doctor.meanings_damaged", paths=listed(file.resolve() for file in files)))

    def _listen(self, seconds: float, *, until_heard: bool = False) -> _Take:
        """Listen while the host speaks, and for `seconds` after."""
        assert self._ears
        take, left, deciding = _Take(), seconds * HEARING_RATE, False
        while left > 0 or deciding:
            span = self._devices.capture(quiet=False)
            report = self._ears.hear(span)
            self._queue.advance()
            take.samples.append(span.samples)
            take.played.append(span.samples[:0, 0] if span.played is None else span.played)
            for found in report.found:
                if isinstance(found, Trouble):
                    self._taking_turns = found.fault is Fault.ECHO and not found.over
                else:
                    take.heard.append(found)
            if until_heard and any(map(_is_the_phrase, take.heard)):
                break
            left -= 0 if self._queue.busy else len(span.samples)
            deciding = report.speech_since is not None and left > -REPLY_TIME * HEARING_RATE
        return take

    def _echo(self) -> None:
        self._listen(0.1)
        self._say(line("doctor.echo_test"))
        take = self._listen(LATEST_ECHO)
        latest = round(LATEST_ECHO * HEARING_RATE)
        played = np.pad(np.concatenate(take.played), (latest, 0))
        delay = find_delay(np.concatenate(take.samples)[:, 0], played, None)
        if self._taking_turns:
            self._fault(line("doctor.echo_hopeless"))
        elif take.heard:
            self._fault(line("doctor.echo_heard"))
        elif delay is None:
            self._say(line("doctor.echo_none"))
        else:
            self._say(line("doctor.echo_cancelled", delay=10 * round(100 * delay / HEARING_RATE)))

    def _speaking(self, number: int) -> None:
        self._listen(0.1)
        key = "doctor.speak_into" if len(self._microphones) > 1 else "doctor.speak"
        self._say(line(key, number=number + 1, wake_word=ANSWERING.wake_word))
        take = self._listen(REPLY_TIME, until_heard=True)
        samples = np.concatenate(take.samples)[:, number]
        heard = [each for each in take.heard if each.source.channel == number]
        level = np.abs(samples)
        if not level.any():
            self._fault(line("doctor.zeros"))
        elif not heard:
            self._fault(line("doctor.nothing"))
        elif (level[-3 * HEARING_RATE :] > 0.99).mean() > CLIPPED:
            self._fault(line("doctor.clipped"))
        elif level.max() < FAINT:
            self._fault(line("doctor.faint"))
        elif any(map(_is_the_phrase, heard)):
            self._say(line("doctor.heard"))
        else:
            self._fault(
                line("doctor.misheard", text=heard[-1].text.replace(UNKNOWN, line("doctor.something")))
            )


def _is_the_phrase(heard: Utterance) -> bool:
    intent = parse(heard.text, ANSWERING)
    return intent is not None and intent.name == "score"
