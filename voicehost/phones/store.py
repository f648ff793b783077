"""The file that lets phones keep their seats and drawings through a resume."""

import json
import re
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from voicehost.core.grammar import line
from voicehost.core.pad import SIZE
from voicehost.phones.kept import Kept
from voicehost.phones.wire import Stroke
from voicehost.system.files import replace_whole, set_aside

FORMAT = 1
MOST_BYTES = 2_000_000  # twelve players' full sheets are 1.5 MB
REST = 1.0  # seconds between writes, however fast people draw

_KEPT, _STROKES = TypeAdapter(Kept), TypeAdapter(tuple[Stroke, ...])


def _parse(data: object) -> Kept:
    kept = _KEPT.validate_python(data)
    sheets = [sheet for sheets in kept.sheets.values() for sheet in sheets]
    for sheet in sheets:
        _STROKES.validate_python(sheet.strokes)
    places = (place for sheet in sheets for _, cell in sheet.calls for place in cell)
    if not (
        re.fullmatch("[0-9]{6}", kept.code)
        and 0 <= kept.port < 2**16
        and all(0 <= it < SIZE for it in places)
    ):
        raise ValueError("a value is out of range")
    return kept


class Store:
    """Reads the file at once, and writes it on a thread of its own, so that a slow disk delays nothing."""

    def __init__(self, home: Path) -> None:
        self.path = home / "phones.json"
        self.notice = ""
        self._writable = True
        self.kept = self._saved = self._read()
        self._changed, self._closing = threading.Event(), threading.Event()
        self._writer = threading.Thread(target=self._keep_writing, name="phones-store", daemon=True)
        self._writer.start()

    def _read(self) -> Kept | None:
        try:
            with self.path.open("rb") as file:
                data = json.loads(file.read(MOST_BYTES))
            if data["format"] <= FORMAT:
                return _parse(data)
            self._writable = False
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            self._writable = False
        except (ValueError, TypeError, KeyError, RecursionError):
            with suppress(OSError):
                set_aside(self.path)
        self.notice = line("phones.lost_seats", path=self.path)
        return None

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
        kept = self.kept
        if self._writable and kept and kept is not self._saved:
            with suppress(OSError):  # the game itself says when the disk refuses
                data = {"format": FORMAT, **_KEPT.dump_python(kept, mode="json")}
                replace_whole(self.path, json.dumps(data).encode())
                self._saved = kept

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._writer.join()
        self._write()
