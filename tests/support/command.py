"""The real command, in this process or in one of its own, and two whole games to type into it."""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from string import Formatter

from voicehost import cli
from voicehost.core.grammar import toml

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


def _forms(entry):
    nested = entry.values() if isinstance(entry, dict) else entry
    return [entry] if isinstance(entry, str) else [form for it in nested for form in _forms(it)]


def _wording(key, **values):
    """A pattern for the line of this key, in any of its forms. A value that is not given may be anything."""
    file, name = key.split(".", 1)

    def pattern(form):
        parts = Formatter().parse(form)
        filled = {field: re.escape(str(value)) for field, value in values.items()} | {None: ""}
        return "".join(re.escape(text) + filled.get(field, ".+?") for text, field, *_ in parts)

    return re.compile("|".join(map(pattern, filter(None, _forms(toml(f"say/{file}")[name])))))


class Told:
    """Reads `events`, as --json gives them."""

    def of(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def said(self):
        return " ".join(event["text"] for event in self.of("say"))

    def times(self, key, **values):
        """How often the line of this key was said. Events hold only its words."""
        return sum(bool(_wording(key, **values).fullmatch(event["text"])) for event in self.of("say"))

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
    """A process of its own. Limits are generous: nothing is timed.

    It is voicehost with `arguments` and --json, under the command `within` if given; or else `command`.
    """

    def __init__(self, *arguments, within=(), command=None, environment=None):
        self._complaint = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed on exit)
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [*map(str, command or [*within, *VOICEHOST, *arguments, "--json"])],
            env=os.environ | {name: str(value) for name, value in (environment or {}).items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaint,
            text=True,
        )
        self.lines = []
        self._read_up_to = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join(10)
        self.process.__exit__(None, None, None)
        self._complaint.close()

    def _read(self):
        for text in self.process.stdout:
            self.lines.append(text.strip())

    @property
    def events(self):
        """Those that have been waited for, and all before them."""
        return [json.loads(text) for text in self.lines[: self._read_up_to]]

    @property
    def complaint(self):
        return os.pread(self._complaint.fileno(), 10**6, 0).decode()

    def wait_for(self, condition, patience=90):
        give_up = time.monotonic() + patience
        while True:
            hopeless = not self._reader.is_alive() or time.monotonic() > give_up
            if result := condition():
                return result
            if hopeless:
                raise TimeoutError("\n".join([*self.lines[-10:], self.complaint]))
            time.sleep(0.02)

    def read(self, wanted, patience=90):
        """The next line for which `wanted` is true."""

        def found():
            while self._read_up_to < len(self.lines):
                self._read_up_to += 1
                if wanted(text := self.lines[self._read_up_to - 1]):
                    return text
            return None

        return self.wait_for(found, patience)

    def until(self, words):
        """The next event that holds these words."""
        return json.loads(self.read(lambda text: words in json.dumps(json.loads(text))))

    def event(self, patience=90, **fields):
        """The next event that has these fields."""
        return json.loads(self.read(lambda text: fields.items() <= json.loads(text).items(), patience))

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
        self._reader.join(10)
        self._read_up_to = len(self.lines)
        return status, self.complaint
