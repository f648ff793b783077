"""The file that lets phones keep their seats and drawings through a resume."""

import threading
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from voicehost.core.grammar import line
from voicehost.core.kept import Kept
from voicehost.phones.wire import Place, Stroke
from voicehost.system.json_file import JsonFile

FORMAT = 1
REST = 1.0  # seconds between writes, however fast people draw

_SHEETS = TypeAdapter(list[tuple[tuple[Stroke, ...], tuple[tuple[int, tuple[Place, Place]], ...]]])


def _check(kept: Kept) -> None:
    _SHEETS.validate_python([(it.strokes, it.calls) for sheets in kept.sheets.values() for it in sheets])


class Store:
    """Reads the file at once, and writes it on a thread of its own, so that a slow disk delays nothing."""

    def __init__(self, home: Path) -> None:
        self._file = JsonFile(home / "phones.json", Kept, FORMAT, _check)
        self.path, self.kept = self._file.path, self._file.value
        self.notice = line("phones.lost_seats", path=self.path) if self._file.flaw else ""
        self._changed, self._closing = threading.Event(), threading.Event()
        self._writer = threading.Thread(target=self._keep_writing, name="phones-store", daemon=True)
        self._writer.start()

    def save(self, kept: Kept) -> None:
        if kept is not self.kept:
            self.kept = kept
            self._changed.set()

    def _keep_writing(self) -> None:
        while self._changed.wait() and not self._closing.is_set():
            self._changed.clear()
            self._write()
            if self._closing.wait(REST):
                return

    def _write(self) -> None:
        with suppress(OSError):  # the game itself says when the disk refuses
            if kept := self.kept:
                self._file.save(kept)

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._writer.join()
        self._write()
