"""What was lately said: captions for everyone, and each player's private lines."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from voicehost.conversation.pages import Page
from voicehost.conversation.secrets import Strokes
from voicehost.core.kept import rekeyed
from voicehost.core.outputs import Event, Note, Replay, Say
from voicehost.core.records import Output

CAPTIONS, LINES = 12, 4


class Log:
    def __init__(self) -> None:
        self.captions: deque[Page] = deque(maxlen=CAPTIONS)
        self._lines: dict[str, deque[tuple[str, Page]]] = {}
        self._notices: dict[str, tuple[str, Page]] = {}
        self._ids = count(1)

    def rename(self, old: str, new: str) -> None:
        self._lines, self._notices = rekeyed(self._lines, old, new), rekeyed(self._notices, old, new)

    def caption(self, outputs: Sequence[Output]) -> None:
        """Only what the whole table heard. One reply of the host is one caption."""
        for output in outputs:
            if isinstance(output, Event) and output.event == "heard":
                heard = {"text": output.fields["text"], "who": output.fields["speaker"], "host": False}
                self.captions.append({"id": next(self._ids), **heard})
        if said := [it.text for it in outputs if isinstance(it, Say | Replay)]:
            reveals = any(isinstance(it, Event) and it.event == "reveal" for it in outputs)
            caption = {"text": " ".join(said), "who": None, "host": True, "reveals": reveals}
            self.captions.append({"id": next(self._ids), **caption})

    def tell(self, name: str, key: str, text: str, kind: Note, strokes: Strokes = ()) -> None:
        """The line goes when the card that `key` names does."""
        self._lines.setdefault(name, deque(maxlen=LINES)).append(
            (key, {"id": next(self._ids), "text": text, "strokes": strokes, "kind": kind})
        )

    def lines(self, name: str, key: str) -> list[Page]:
        return [line for told_at, line in self._lines.get(name, ()) if told_at == key]

    def notify(self, name: str, key: str, text: str, words: str = "") -> None:
        """Why the player's last move did not count. `words` go back into their box."""
        self._notices[name] = key, {"id": next(self._ids), "text": text, "words": words}

    def dismiss(self, name: str) -> None:
        self._notices.pop(name, None)

    def notice(self, name: str, key: str) -> Page | None:
        told_at, notice = self._notices.get(name, ("", None))
        return notice if told_at == key else None
