import argparse
import time

import pytest

from tests.support.pulse import Pulse
from voicehost.core.inputs import Tick
from voicehost.devices.sound.options import add_sound_options, open_room


@pytest.fixture
def options(model_path):
    def parse(*arguments):
        parser = argparse.ArgumentParser()
        add_sound_options(parser)
        return parser.parse_args(["--model", str(model_path), *map(str, arguments)])

    return parse


@pytest.fixture
def pulse(request, monkeypatch):
    with getattr(request, "param", Pulse)(("room", "speaker", "ear")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


class Live:
    """Runs a live room until something comes about. Limits are generous: nothing here is timed."""

    def __init__(self, room):
        self.room = room
        self.inputs = []
        self.tick = Tick(0)

    def step(self):
        *found, tick = self.room.receive()
        assert tick.now >= self.tick.now
        self.inputs += found
        self.tick = tick

    def until(self, condition):
        give_up = time.monotonic() + 60
        self.step()
        while not (result := condition()):
            assert time.monotonic() < give_up, self.inputs
            self.step()
        return result

    def expect(self, *inputs):
        self.until(lambda: all(each in self.inputs for each in inputs))
        for each in inputs:
            self.inputs.remove(each)

    def wait(self, seconds):
        end = self.tick.now + seconds
        self.until(lambda: self.tick.now >= end)

    def say(self, sound):
        self.room.send(sound)
        self.until(lambda: not self.tick.host_speaking)
        self.wait(0.3)


@pytest.fixture
def live(pulse, options):
    rooms = []

    def start(*arguments, announce=print, **details):
        rooms.append(open_room(options(*arguments), announce, **details))
        return Live(rooms[-1])

    yield start
    for room in rooms:
        room.close(finish=False)
