"""The worker that holds one sound device open.

PortAudio's list of devices is frozen while any stream is open, and it can hang or abort when one is
unplugged. With a process for each device, one is looked for while the others play on.

It is greeted with a Wanted, sends Absent until it sends Opened, and ends when the device goes. It
reports 16-bit sound, recorded or played, as (when it began, frames, data, whether it is speech). An
output is sent (data, whether it is speech) or the name of the earpiece; a microphone, whether to doze.
"""

import array
import contextlib
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from voicehost.devices.audio import choice, direct
from voicehost.devices.audio.choice import Opened, Role, Unavailable, Wanted
from voicehost.devices.audio.server import Endpoint, Server
from voicehost.system.worker import Parent

RATE = 48000
BLOCK = 0.02  # seconds; every reply waits for up to one block each way
LATENCY = 0.04
LOOK_EVERY = 0.5
BATCH = 0.4  # seconds that may be reported in one go when nothing is going on: waking costs most
# A Bluetooth speaker dozes in silence, and swallows the start of the next sound. It is given a hum
# that is too low and faint to hear, 60 dB under full scale.
HUM_PITCH, HUM_PEAK = 25, 32
WAKING = 0.6  # seconds of hum before its first sound


class Stream:
    def __init__(self, parent: Parent, wanted: Wanted) -> None:
        self._parent, self._wanted = parent, wanted
        self._output = wanted.role is not Role.MICROPHONE
        self._variable = "PULSE_SINK" if self._output else "PULSE_SOURCE"
        self._users_default = os.environ.get(self._variable)
        self._unplayed: bytes = b""
        self._speech = False
        self._dozing = self._reported = False
        self._rate = RATE
        self._batch: list[bytes] = []
        self._batch_frames = 0
        self._batch_start = math.inf
        self._hummed: int | None = None  # frames since it opened, if it needs the hum

    def run(self) -> None:
        """Return once the device has been open and has gone."""
        try:
            server = Server()
        except OSError:
            if self._wanted.served:
                raise Unavailable("absent") from None
            return self._direct([])
        try:
            self._served(server)
        finally:
            server.close()

    def _served(self, server: Server) -> None:
        wanted = self._wanted
        endpoints = server.endpoints(output=self._output)
        endpoint = self._find(server, endpoints)
        if endpoint is None:
            choices = [choice.label(e, endpoints) for e in endpoints if not e.name.endswith(".monitor")]
            if wanted.name and not wanted.served and wanted.role is not Role.EARPIECE:
                return self._direct(choices)
            raise Unavailable("absent", choices)
        if wanted.channel > endpoint.channels:
            raise Unavailable("channel")
        self._wanted = replace(wanted, exact=endpoint.name)

        default = server.default(output=self._output)

        def present() -> bool:
            nonlocal default
            before, default = default, server.default(output=self._output)
            if before == endpoint.name != default and wanted.role is not Role.EARPIECE:
                return False  # the server has moved the stream along with its default
            now = self._find(server, server.endpoints(output=self._output))
            return now is not None and now.index == endpoint.index

        if endpoint.bluetooth:
            self._keep_awake()
        if wanted.role is Role.EARPIECE:
            return self._earpiece(server, endpoint, present)
        # PortAudio's one device for the server goes wherever these say.
        os.environ[self._variable] = os.environ["PIPEWIRE_NODE"] = endpoint.name
        sounddevice = _portaudio()
        names = [device["name"] for device in sounddevice.query_devices()]
        device = next((names.index(name) for name in ("pulse", "pipewire") if name in names), None)
        others = tuple(choice.label(each, endpoints) for each in choice.private(endpoint, endpoints))
        channels = 2 if self._output else endpoint.channels if wanted.channel else 1
        opened = Opened(endpoint.name, choice.label(endpoint, endpoints), 0, channels, others, served=True)
        return self._flow(sounddevice, self._open(sounddevice, device, channels, LATENCY), opened, present)

    def _find(self, server: Server, endpoints: list[Endpoint]) -> Endpoint | None:
        wanted = self._wanted
        if not wanted.name:
            name = self._users_default or server.default(output=self._output)
            if name == wanted.earpiece:  # a headset tends to become the default as it connects
                name = wanted.exact or ""
            # With no microphone left, a server offers the speaker's own sound in its place.
            itself = not self._users_default and name == f"{server.default(output=True)}.monitor"
            return None if itself else next((each for each in endpoints if each.name == name), None)
        if not self._output and ".monitor" not in wanted.name:
            endpoints = [each for each in endpoints if not each.name.endswith(".monitor")]
        endpoint = _named(wanted.exact or wanted.name, endpoints, exactly=bool(wanted.exact))
        if endpoint and wanted.role is Role.EARPIECE:
            table = _named(wanted.table or server.default(output=True), endpoints, exactly=True)
            if endpoint not in choice.private(table, endpoints):
                raise Unavailable("public")
            if wanted.port not in (None, endpoint.port):
                return None  # the headphones are out, and the same output now feeds a loudspeaker
        return endpoint

    def _earpiece(self, server: Server, endpoint: Endpoint, present: Callable[[], bool]) -> None:
        self._wanted = replace(self._wanted, port=endpoint.port)
        self._parent.send(
            Opened(endpoint.name, endpoint.description, RATE, 2, port=endpoint.port, served=True)
        )

        def pull(count: int) -> bytes | None:
            # Looked for before every block of a secret, and now and then between secrets.
            due = self._unplayed or self._parent.waiting() or not self._batch_frames
            return self._next_block(count, 2) if not due or present() else None

        with contextlib.suppress(OSError, Unavailable):
            server.play(endpoint.name, RATE, round(RATE * BLOCK), pull)

    def _direct(self, choices: list[str]) -> None:
        wanted = self._wanted
        with _one_at_a_time():
            sounddevice = _portaudio()
            host = sounddevice.query_hostapis(max(0, sounddevice.default.hostapi))
            devices = list(map(sounddevice.query_devices, host["devices"]))
            cards = direct.cards(host, devices, "output" if self._output else "input")
            card = direct.choose(wanted, cards)
            if card is None:
                raise Unavailable("absent", choices or [each.name for each in cards if each.hardware])
            if wanted.channel > card.channels:
                raise Unavailable("channel")
            channels = min(2, card.channels) if self._output else wanted.channel or 1
            stream = self._open(sounddevice, card.index, channels, max(LATENCY, card.latency))
            # ALSA does not say which card is behind "default", but that card is busy now.
            others = [each for each in cards if each.hardware and each is not card and self._output]
            free = tuple(each.name for each in others if _is_free(sounddevice, each.index))
        self._keep_awake()  # nothing tells whether it is Bluetooth
        self._flow(sounddevice, stream, Opened(card.name, card.name, 0, channels, free), lambda: True)

    def _open(self, sounddevice: Any, device: int | None, channels: int, latency: float) -> Any:
        def play(data: Any, count: int, *_: object) -> None:
            data[:] = self._next_block(count, channels)

        def record(data: Any, count: int, *_: object) -> None:
            self._note(time.monotonic() - count / self._rate, count, bytes(data))
            while self._parent.waiting():
                self._dozing = self._parent.receive()
            if not self._dozing or self._batch_frames >= BATCH * self._rate:
                self._report()

        def open_at(rate: int) -> Any:
            kind = sounddevice.RawOutputStream if self._output else sounddevice.RawInputStream
            callback = play if self._output else record
            block = round(rate * BLOCK)
            return kind(rate, block, device, channels, "int16", latency, callback=callback)

        try:
            try:
                return open_at(RATE)
            except sounddevice.PortAudioError:
                about = sounddevice.query_devices(device, "output" if self._output else "input")
                return open_at(round(about["default_samplerate"]))
        except (sounddevice.PortAudioError, ValueError) as error:
            print(error, file=sys.stderr)
            raise Unavailable("refused") from None

    def _flow(self, sounddevice: Any, stream: Any, opened: Opened, present: Callable[[], bool]) -> None:
        self._rate = round(stream.samplerate)
        self._parent.send(replace(opened, rate=self._rate))
        with contextlib.suppress(OSError, Unavailable, sounddevice.PortAudioError):
            stream.start()
            while stream.active and present():
                time.sleep(LOOK_EVERY)
        os._exit(0)  # closing a stream whose device has gone can hang

    def _next_block(self, count: int, channels: int) -> bytes:
        size = 2 * channels * count
        while len(self._unplayed) < size and self._parent.waiting():
            match self._parent.receive():
                case str(earpiece):
                    self._wanted = replace(self._wanted, earpiece=earpiece)
                case (more, speech):
                    self._unplayed, self._speech = self._unplayed + more, speech
        waking = self._hummed is not None and self._hummed < WAKING * self._rate
        data = b"" if waking else self._unplayed[:size]
        self._unplayed = self._unplayed[len(data) :]
        if data and self._batch_frames:
            self._report()
        self._note(time.monotonic(), count, data)
        if data or self._batch_frames >= BATCH * self._rate or not self._reported:
            self._report(bool(data) and self._speech)
        if self._hummed is None:
            return data.ljust(size, b"\0")
        wave = _hum(self._rate, channels)
        start = 2 * channels * self._hummed % len(wave)
        self._hummed += count
        return data + (wave * (2 + size // len(wave)))[start + len(data) : start + size]

    def _keep_awake(self) -> None:
        self._hummed = 0

    def _note(self, start: float, count: int, data: bytes) -> None:
        self._batch_start = min(self._batch_start, start - self._batch_frames / self._rate)
        self._batch_frames += count
        self._batch.append(data)

    def _report(self, speech: bool = False) -> None:
        self._parent.send((self._batch_start, self._batch_frames, b"".join(self._batch), speech))
        self._batch, self._batch_frames, self._batch_start, self._reported = [], 0, math.inf, True


@cache
def _hum(rate: int, channels: int) -> bytes:
    """One cycle."""
    length = rate // HUM_PITCH
    levels = (round(HUM_PEAK * math.sin(2 * math.pi * frame / length)) for frame in range(length))
    return array.array("h", (level for level in levels for _ in range(channels))).tobytes()


@contextlib.contextmanager
def _one_at_a_time() -> Iterator[None]:
    """PortAudio lists ALSA's cards by opening each, and leaves out one that another worker has open."""
    with Path(__file__).open("rb") as shared:
        if sys.platform == "linux":
            import fcntl

            with contextlib.suppress(OSError):  # some network disks have no locks
                fcntl.flock(shared, fcntl.LOCK_EX)
        yield


def _named(name: str, endpoints: list[Endpoint], *, exactly: bool = False) -> Endpoint | None:
    known = [(choice.label(each, endpoints), each.name) for each in endpoints]
    place = choice.matching(name, known, exactly=exactly)
    return None if place is None else endpoints[place]


def _is_free(sounddevice: Any, device: int) -> bool:
    try:
        sounddevice.check_output_settings(device, channels=1)
    except sounddevice.PortAudioError:
        return False
    return True


def _portaudio() -> Any:
    """sounddevice, with a fresh list of devices."""
    stale = "sounddevice" in sys.modules
    try:
        import sounddevice

        if stale:
            sounddevice._terminate()
            sounddevice._initialize()
    except OSError:
        raise Unavailable("portaudio") from None
    return sounddevice


def main() -> None:
    parent = Parent()
    stream = Stream(parent, parent.receive())
    while True:
        try:
            return stream.run()
        except Unavailable as unavailable:
            parent.send(unavailable.absent)
            time.sleep(2 * LOOK_EVERY)


if __name__ == "__main__":
    main()
