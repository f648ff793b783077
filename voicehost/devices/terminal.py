"""The terminal: plain appended lines, or one JSON event a line."""

import json
import os
import re
import sys
import time
from collections.abc import Sequence

from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Input, Utterance
from voicehost.core.outputs import Event, Exhibit, Replay, Say, Secret
from voicehost.core.records import Output
from voicehost.printing.drawing import characters

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# The terminal's second page has no scroll-back, so what was on it is gone when it closes.
_OPEN_PAGE, _CLOSE_PAGE = "\x1b[?1049h\x1b[2J\x1b[H", "\x1b[2J\x1b[?1049l"
LONGEST_LOOK = 20.0  # seconds, when there may be no hand on the keyboard


def _print(text: str) -> None:
    print(_CONTROLS.sub(" ", text), flush=True)


class Events:
    """`--json`. A secret is printed only if `--secrets screen` was typed."""

    def __init__(self, *, secrets: bool) -> None:
        self.channels = (Channel.SCREEN,) if secrets else ()

    def receive(self) -> list[Input]:
        return []

    def announce(self, text: str) -> None:
        self.show(None, [Say(text)])

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        for output in outputs:
            if isinstance(output, Say | Replay):
                event = {"event": "say", "to": "table", "text": output.text}
            elif isinstance(output, Secret):
                event = {"event": "say", "to": output.to, "text": output.text}
            elif isinstance(output, Event):
                event = {"event": output.event, **output.fields}
            else:
                continue
            print(json.dumps(event), flush=True)

    def close(self) -> None:
        return


class Terminal:
    channels = (Channel.SCREEN,)

    def __init__(self, *, captions: bool = True, echo: bool = False, hands_free: bool = False) -> None:
        """With `echo`, typed lines are printed too, as a script's must be."""
        self._captions = captions
        self._echo = echo
        self._hands_free = hands_free
        self._can_clear = sys.stdout.isatty() and not echo
        self._shown_at: float | None = None  # while a secret is on the second page
        self._held: list[str] = []
        if self._can_clear and os.name == "nt":
            os.system("")  # makes the Windows console honour escape codes

    def receive(self) -> list[Input]:
        if self._hands_free and self._shown_at and time.monotonic() - self._shown_at > LONGEST_LOOK:
            self.close()
        return []

    def announce(self, text: str) -> None:
        if self._shown_at:
            self._held.append(text)
        elif self._captions:
            _print(text)

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        heard = message if isinstance(message, Utterance) else None
        typed = heard is not None and not heard.spoken
        if typed or (heard and any(isinstance(output, Say) for output in outputs)):
            self.close()
        shown = set()
        for output in outputs:
            if isinstance(output, Say | Replay):
                self.announce(output.text)
            elif isinstance(output, Exhibit) and output.card.picture:
                self.announce(characters(output.card.picture))
            elif isinstance(output, Secret) and output.text not in shown:
                shown.add(output.text)  # Sketchers share one word and one screen
                self._show_secret(output)
            elif isinstance(output, Event) and output.event == "heard" and (self._echo or not typed):
                self.announce(
                    line("host.heard_from" if output.fields["speaker"] else "host.heard", **output.fields)
                )

    def _show_secret(self, secret: Secret) -> None:
        if self._can_clear and not self._shown_at:
            sys.stdout.write(_OPEN_PAGE)
            self._shown_at = time.monotonic()
        _print(secret.text)
        if secret.card and secret.card.picture:
            _print(characters(secret.card.picture))
        if self._can_clear and secret.card:
            _print(line("secrets.hide_spoken" if self._hands_free else "secrets.hide"))

    def close(self) -> None:
        if self._shown_at:
            print(_CLOSE_PAGE, end="", flush=True)
            held, self._held, self._shown_at = self._held, [], None
            for text in held:
                self.announce(text)
