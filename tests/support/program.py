"""A host running as a program of its own on a private PulseAudio server."""

import json
import os
import subprocess
import sys
import threading
import time

from tests.support.listening import RATE, sounds

VOICEHOST = (sys.executable, "-m", "voicehost")


class Program:
    def __init__(self, pulse, command, **environment):
        self.pulse = pulse
        self.speaker = pulse.record()
        self.lines = []
        self._read_up_to = 0
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            command,
            env=os.environ | pulse.environment | {name: str(value) for name, value in environment.items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.strip())

    def until(self, condition, patience=60):
        give_up = time.monotonic() + patience
        while not (result := condition()):
            if time.monotonic() > give_up:
                raise TimeoutError("\n".join(self.lines[-10:]))
            time.sleep(0.03)
        return result

    def read(self, wanted, patience=60):
        """The next line for which `wanted` is true."""

        def found():
            while self._read_up_to < len(self.lines):
                self._read_up_to += 1
                if wanted(line := self.lines[self._read_up_to - 1]):
                    return line
            return None

        return self.until(found, patience)

    def event(self, patience=60, **fields):
        """The next event of --json that has these fields."""
        return json.loads(self.read(lambda line: fields.items() <= json.loads(line).items(), patience))

    def type(self, text):
        print(text, file=self.process.stdin, flush=True)

    def await_silence(self, seconds, since=None):
        """Until the speaker has been silent for so long, having sounded after the frame `since`."""
        if since is not None:
            self.until(lambda: sounds(self.speaker.samples(since)))
        self.until(
            lambda: not sounds(self.speaker.samples(max(0, len(self.speaker) - round(seconds * RATE))))
        )
