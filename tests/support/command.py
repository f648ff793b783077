"""The real command, in this process or in one of its own, and two whole games to type into it."""

import contextlib
import io
import json
import queue
import subprocess
import sys
import threading
from dataclasses import dataclass

from voicehost import cli

VOICEHOST = (sys.executable, "-m", "voicehost")
DECK = """answer,kind,hint
kite,drawing,Toys
castle,word,Buildings
rocket,speed,Travel
ladder,drawing,Tools
penguin,word,Animals
windmill,speed,Buildings
candle,drawing,Light
anchor,drawing,Sea
"""
LISTEN_UP = ("listen-up", "--players", "Ada,Ben,Cleo")
DRAW_THE_LINE = ("draw-the-line", "--teams", "Red=Ada+Ben,Blue=Cleo+Dan")
# With DECK, in order.
TURNS = (
    ("Ada: ready", "Ada: finished", "Ben: kite", "Cleo: kite"),
    ("Ben: ready", "Ada: how big is it?", "Ben: finished", "Cleo: castle", "Ada: tent"),
    ("Cleo: ready", "wait 4", "Cleo: finished", "Ada: rocket", "Ben: pencil", "Cleo: referee, accept Ben"),
    ("Ada: ready", "Cleo: it's a ladder"),
    ("Ben: ready", "Ben: referee, false information"),
    ("Cleo: ready", "wait 3", "Cleo: finished", "Ada: windmill", "Ben: windmill"),
)
ROUNDS = (
    ("Ada: draw the line", "Ada: one", "blue guesses tent", "red guesses kite"),
    ("Ben: draw the line", "Dan: one", "Dan: two", "blue guesses castle"),
    ("Ada: draw the line", "red guesses pencil", "red guesses spoon", "blue guesses rocket"),
    ("Ben: draw the line", "red guesses ladder"),
    ("Ada: draw the line", "blue guesses duck", "red guesses penguin"),
)


class Told:
    """Reads `events`, as --json gives them."""

    def of(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def said(self):
        return " ".join(event["text"] for event in self.of("say"))

    @property
    def scores(self):
        return self.of("scores")[-1]["scores"]

    @property
    def states(self):
        return [event["state"] for event in self.of("state")]


@dataclass
class Ended(Told):
    status: int
    printed: str
    complaint: str

    @property
    def events(self):
        return [json.loads(text) for text in self.printed.splitlines()]


def run(*arguments, lines=(), out=None):
    """In this process. `lines` are its standard input."""
    out, complaint, keys = out or io.StringIO(), io.StringIO(), sys.stdin
    sys.stdin = io.TextIOWrapper(io.BytesIO("\n".join(lines).encode()))
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(complaint):
            status = cli.main([*map(str, arguments)])
    finally:
        sys.stdin = keys
    return Ended(status, out.getvalue(), complaint.getvalue())


def typed(*arguments, lines=(), **details):
    return run(*arguments, "--script", "-", "--json", lines=lines, **details)


class Running(Told):
    """A process of its own, under the command `within` if given. Limits are generous: nothing is timed."""

    def __init__(self, *arguments, within=()):
        self.process = subprocess.Popen(
            [*map(str, within), *VOICEHOST, *map(str, arguments), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.events = []
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join(10)
        self.process.__exit__(None, None, None)

    def _read(self):
        for text in self.process.stdout:
            self._lines.put(json.loads(text))
        self._lines.put(None)

    def until(self, words):
        """The next event that holds these words."""
        while True:
            try:
                event = self._lines.get(timeout=90)
            except queue.Empty:
                raise AssertionError(f"no {words!r} after {self.events[-6:]}") from None
            assert event, f"ended before {words!r}: {self.process.stderr.read()}"
            self.events.append(event)
            if words in json.dumps(event):
                return event

    def type(self, *lines):
        self.process.stdin.write("".join(f"{text}\n" for text in lines))
        self.process.stdin.flush()

    def play(self, *lines):
        """Type lines into a game, and wait until they have been dealt with."""
        self.type(*lines, "referee, rules")
        self.until('"text": "referee, rules"')

    def end(self):
        """The exit status and standard error."""
        status = self.process.wait(90)
        self.events += iter(self._lines.get, None)
        return status, self.process.stderr.read()
