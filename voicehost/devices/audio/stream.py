"""The worker that holds one sound device open.

PortAudio's list of devices is frozen while any stream is open, and it can hang or abort when one is
unplugged. With a process for each device, one is looked for while the others play on.

It is greeted with a Wanted, sends Absent until it sends Opened, and ends when the device goes. It
reports 16-bit sound, recorded or played, as (when it began, frames, data, whether it is speech). An
output is sent (data, whether it is speech) or the name of the earpiece; a microphone, whether to doze.
"""

import contextlib
import math
import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.devices.audio import choice
from voicehost.devices.audio.choice import Opened, Role, Unavailable, Wanted
from voicehost.devices.audio.server import Endpoint, Server
from voicehost.system.worker import Parent

RATE = 48000
BLOCK = 0.02  # seconds; every reply waits for up to one block each way
LATENCY = 0.04
LOOK_EVERY = 0.5
BATCH = 0.4  # seconds that may be reported in one go when nothing is going on: waking costs most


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
        return self._portaudio_stream(sounddevice, device, opened, present)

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
        wanted, sounddevice = self._wanted, _portaudio()
        kind = "output" if self._output else "input"
        width = f"max_{kind}_channels"
        host = sounddevice.query_hostapis(max(0, sounddevice.default.hostapi))
        devices = [d for d in map(sounddevice.query_devices, host["devices"]) if d[width] > 0]
        real = [d for d in devices if choice.is_hardware(d["name"], host["name"])]
        steady = [choice.steady_name(d["name"]) for d in devices]
        # Twins differ only in their card numbers.
        names = [s if steady.count(s) == 1 else d["name"] for s, d in zip(steady, devices, strict=True)]

        def find(name: str | None, *, exactly: bool = False) -> int | None:
            if name is None:
                default = host[f"default_{kind}_device"]
                return next((i for i, d in enumerate(devices) if d["index"] == default), None)
            known = [(n, d["name"], str(d["index"])) for n, d in zip(names, devices, strict=True)]
            return choice.matching(name, known, exactly=exactly)

        place = find(wanted.name and (wanted.exact or wanted.name), exactly=bool(wanted.exact))
        if place is None:
            raise Unavailable("absent", choices or [names[devices.index(d)] for d in real])
        device = devices[place]
        if wanted.role is Role.EARPIECE and (device not in real or place == find(wanted.table)):
            raise Unavailable("public")
        if wanted.channel > device[width]:
            raise Unavailable("channel")
        channels = min(2, device[width]) if self._output else wanted.channel or 1
        others = {names[devices.index(d)]: d["index"] for d in real if d is not device and self._output}
        opened = Opened(names[place], names[place], 0, channels)
        self._portaudio_stream(sounddevice, device["index"], opened, lambda: True, others)

    def _portaudio_stream(
        self,
        sounddevice: Any,
        device: int | None,
        opened: Opened,
        present: Callable[[], bool],
        others: dict[str, int] | None = None,
    ) -> None:
        def play(data: Any, count: int, *_: object) -> None:
            data[:] = self._next_block(count, opened.channels)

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
            return kind(rate, block, device, opened.channels, "int16", LATENCY, callback=callback)

        try:
            try:
                stream = open_at(RATE)
            except sounddevice.PortAudioError:
                about = sounddevice.query_devices(device, "output" if self._output else "input")
                stream = open_at(round(about["default_samplerate"]))
        except (sounddevice.PortAudioError, ValueError):
            raise Unavailable("refused") from None
        # ALSA does not say which card is behind "default", but that card is busy now.
        free = tuple(name for name, index in (others or {}).items() if _is_free(sounddevice, index))
        self._rate = round(stream.samplerate)
        self._parent.send(replace(opened, rate=self._rate, others=opened.others + free))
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
        data, self._unplayed = self._unplayed[:size], self._unplayed[size:]
        if data and self._batch_frames:
            self._report()
        self._note(time.monotonic(), count, data)
        if data or self._batch_frames >= BATCH * self._rate or not self._reported:
            self._report(bool(data) and self._speech)
        return data.ljust(size, b"\0")

    def _note(self, start: float, count: int, data: bytes) -> None:
        self._batch_start = min(self._batch_start, start - self._batch_frames / self._rate)
        self._batch_frames += count
        self._batch.append(data)

    def _report(self, speech: bool = False) -> None:
        self._parent.send((self._batch_start, self._batch_frames, b"".join(self._batch), speech))
        self._batch, self._batch_frames, self._batch_start, self._reported = [], 0, math.inf, True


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
