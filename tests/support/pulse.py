"""A private PulseAudio or PipeWire server, whose null sinks are a microphone, a speaker and an earpiece."""

import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from tests.support.command import Running
from tests.support.listening import RATE, sounds


class Pulse:
    """Players speak into the sink "room"; the host plays on "speaker"."""

    def __init__(self, sinks=("room", "speaker")):
        # Not under pytest's folder: a socket's path must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))
        self._sinks = sinks
        self._server = None
        self._clients = []
        self._modules = {}
        self.environment = {
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "speaker",
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.kill()
            client.wait()
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command, **details):
        environment = {"PATH": "/usr/bin:/bin", "HOME": str(self._folder), **self.environment}
        environment["XDG_RUNTIME_DIR"] = str(self._folder)
        for bus in ("SESSION", "SYSTEM"):
            environment[f"DBUS_{bus}_BUS_ADDRESS"] = f"unix:path={self._folder}/no-bus"
        return subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, **details)

    def start(self):
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        protocol = f"module-native-protocol-unix auth-anonymous=1 socket={socket}"
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._server = self._run("pulseaudio", *options, "-L", protocol)
        self._await(socket.exists)
        for sink in self._sinks:
            self.plug(sink)

    def _await(self, condition):
        give_up = time.monotonic() + 30
        while not condition():
            assert self._server.poll() is None and time.monotonic() < give_up, "the sound server is stuck"
            time.sleep(0.01)

    def stop(self):
        self._server.kill()
        self._server.wait()

    def control(self, *arguments):
        with self._run("pactl", *arguments, stdout=subprocess.PIPE, text=True) as pactl:
            printed = pactl.stdout.read().strip()
        assert pactl.returncode == 0, arguments
        return printed

    def plug(self, sink, channels=1, properties=""):
        details = f"sink_name={sink} rate=48000 channels={channels} norewinds=1"
        named = f"sink_properties='device.description={sink.title()} {properties}'"
        self._modules[sink] = self.control("load-module", "module-null-sink", details, named)

    def wire(self, sink, into="room"):
        """Make `sink` a loudspeaker, which the microphone hears."""
        self.control(
            "load-module", "module-loopback", f"source={sink}.monitor", f"sink={into}", "latency_msec=60"
        )

    def unplug(self, sink):
        self.control("unload-module", self._modules.pop(sink))

    def _pacat(self, way, device, channels, **pipes):
        form = ["--raw", "--format=float32le", f"--rate={RATE}", f"--channels={channels}"]
        client = self._run("pacat", way, f"--device={device}", *form, "--latency-msec=20", **pipes)
        self._clients.append(client)
        return client

    def play(self, samples, sink="room"):
        """Start playing samples at 16 kHz. Wait for the process returned, or kill it."""
        with tempfile.TemporaryFile() as file:
            file.write(samples.astype("float32").tobytes())
            file.seek(0)
            return self._pacat("--playback", sink, samples.size // len(samples), stdin=file)

    def hiss(self, sink="room", seconds=300):
        """The noise floor of a real microphone."""
        return self.play(np.random.default_rng(0).normal(0, 0.0005, seconds * RATE), sink)

    def record(self, sink="speaker"):
        return Recording(self._pacat("--record", f"{sink}.monitor", 1, stdout=subprocess.PIPE))


# WirePlumber 0.4 and 0.5 are each told to leave the machine's own devices alone.
_NO_HARDWARE = {
    "main.lua.d/60-test.lua": "alsa_monitor.enabled = false\nv4l2_monitor.enabled = false\n"
    "libcamera_monitor.enabled = false\ndefault_access.properties['enable-flatpak-portal'] = false",
    "bluetooth.lua.d/60-test.lua": "bluez_monitor.enabled = false",
    "wireplumber.conf.d/60-test.conf": "wireplumber.profiles = { main = { hardware.audio = disabled "
    "hardware.bluetooth = disabled hardware.video-capture = disabled support.dbus = disabled } }",
}


class PipeWire(Pulse):
    """As a Raspberry Pi runs it: with WirePlumber, and answering PulseAudio's clients."""

    def start(self):
        socket = self._folder / "pulse" / "native"
        self.environment["PULSE_SERVER"] = f"unix:{socket}"
        for name, text in _NO_HARDWARE.items():
            path = self._folder / ".config" / "wireplumber" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        self._server = self._run("pipewire")
        self._await((self._folder / "pipewire-0").exists)
        self._clients += [self._run("wireplumber"), self._run("pipewire-pulse")]
        self._await(socket.exists)
        for sink in self._sinks:
            self.plug(sink)
        self._await(lambda: self.control("get-default-sink") in self._sinks)


class Recording:
    """All that a sink has played since this began."""

    def __init__(self, client):
        self._data = bytearray()
        self._arrivals = []
        threading.Thread(target=self._read, args=(client.stdout,), daemon=True).start()
        give_up = time.monotonic() + 30
        while not self._data:
            assert time.monotonic() < give_up, "nothing is being recorded"
            time.sleep(0.01)

    def _read(self, pipe):
        with pipe:
            while data := pipe.read1():
                self._data += data
                self._arrivals.append(time.monotonic() - len(self._data) / 4 / RATE)

    def __len__(self):
        return len(self._data) // 4

    @property
    def began(self):
        """When the first sample was played, on time.monotonic's clock."""
        return min(self._arrivals)

    def samples(self, start=0):
        return np.frombuffer(self._data[4 * start : 4 * len(self)], "float32")


class Overheard(Running):
    """A command that runs on a private server, with its speaker recorded."""

    def __init__(self, pulse, command, **environment):
        self.pulse, self.speaker = pulse, pulse.record()
        super().__init__(command=command, environment=pulse.environment | environment)

    def await_silence(self, seconds, since=None):
        """Until the speaker has been silent for so long, having sounded after the frame `since`."""
        if since is not None:
            self.wait_for(lambda: sounds(self.speaker.samples(since)))
        self.wait_for(
            lambda: not sounds(self.speaker.samples(max(0, len(self.speaker) - round(seconds * RATE))))
        )
