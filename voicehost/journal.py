"""Saved games. Each reply of the host is one JSON line, so a torn line never leaves half a move."""

import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from voicehost.dialogue.opening import verify
from voicehost.dialogue.record import Fact, Happened, Opened, Output, Reseated, SavedGame
from voicehost.dialogue.table import LISTEN_UP, Table
from voicehost.files import open_private, replace_whole, set_aside
from voicehost.problem import Problem
from voicehost.rules import draw_the_line, led, listen_up
from voicehost.rules.clock import Clocked

FORMAT = 1
GAMES_KEPT = 20


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def _checksum(entry: object) -> int:
    return zlib.crc32(json.dumps(entry, sort_keys=True).encode())


def encode(entry: dict[str, Any]) -> bytes:
    return json.dumps({**entry, "crc": _checksum(entry)}, separators=(",", ":")).encode() + b"\n"


def _decode(text: bytes) -> dict[str, Any] | None:
    try:
        entry: dict[str, Any] = json.loads(text)
        return entry if entry.pop("crc") == _checksum(entry) else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def _entries(path: Path) -> list[dict[str, Any]]:
    lines = path.read_bytes().splitlines()
    with suppress(ValueError, KeyError, TypeError, IndexError, RecursionError):
        if json.loads(lines[0])["format"] > FORMAT:
            raise Problem("problems.game_newer", path=path)
    entries = [_decode(text) for text in lines]
    if len(entries) > 1 and entries[-1] is None:
        entries.pop()  # torn by a kill or a power cut, and so never announced
    if not entries or None in entries:
        raise ValueError("a line is damaged")
    return [entry for entry in entries if entry is not None]


def _saved_game(entries: list[dict[str, Any]]) -> SavedGame:
    opened: Opened = _adapter(Opened).validate_python(entries[0]["game"])
    table = opened.table
    rules = led if table.house.host_leads else listen_up if table.game == LISTEN_UP else draw_the_line
    kinds = {kind.__name__: kind for kind in get_args(rules.Fact)}
    facts: list[Fact] = []
    for entry in entries:
        if "table" in entry:
            table = _adapter(Table).validate_python(entry["table"])
        facts += (_adapter(kinds[fact["fact"]]).validate_python(fact) for fact in entry.get("facts", ()))
    saved = SavedGame(replace(opened, table=table), tuple(facts))
    verify(saved)
    return saved


class Journal:
    def __init__(self, home: Path) -> None:
        self.folder = home / "games"
        self._path: Path | None = None  # None until a new game's first line is on disk
        self._size = 0  # of the whole lines in the file
        self._unsaved = b""  # kept through a full disk, and written when there is room

    def _files(self) -> list[Path]:
        """The newest first."""
        files = (path for path in self.folder.glob("*.jsonl") if path.stem.isdecimal())
        return sorted(files, key=lambda path: -int(path.stem))

    def _unfinished(self) -> Iterator[tuple[Path, list[dict[str, Any]], SavedGame]]:
        for path in self._files():
            try:
                entries = _entries(path)
                if not next((it["over"] for it in reversed(entries) if "over" in it), False):
                    yield path, entries, _saved_game(entries)
            except OSError as error:
                raise Problem("problems.game_unreadable", path=path, cause=error.strerror) from None
            except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
                with suppress(OSError):
                    path = set_aside(path)
                raise Problem("problems.game_damaged", path=path) from None

    def reopen(self) -> SavedGame | None:
        """The last unfinished game, to add to. A damaged one is set aside, with a Problem."""
        for path, entries, saved in self._unfinished():
            kept = b"".join(path.read_bytes().splitlines(keepends=True)[: len(entries)])
            self._path, self._size = path, len(kept)
            self._unsaved = b"" if kept.endswith(b"\n") else b"\n"
            return saved
        return None

    def save(self, outputs: Sequence[Output]) -> None:
        """Save what one reply records. Raises OSError if the disk refuses."""
        entry: dict[str, Any] = {}
        lasting = False
        for output in outputs:
            if isinstance(output, Opened):
                self._path, self._size, self._unsaved = None, 0, b""
                entry = {"format": FORMAT, "game": _dump(output)}
            elif isinstance(output, Reseated):
                entry["table"] = _dump(output.table)
            elif isinstance(output, Happened):
                entry.setdefault("facts", []).append(
                    {"fact": type(output.fact).__name__, **_dump(output.fact)}
                )
                entry["over"] = output.over
                # The clock and icon numbers outlive a kill without waiting on the disk for each.
                lasting |= not isinstance(output.fact, Clocked | draw_the_line.Called)
        if entry:
            self._unsaved += encode(entry)
            if self._path is None:
                self._create()
            else:
                self._append(self._path, lasting or "table" in entry)
            self._size += len(self._unsaved)
            self._unsaved = b""

    def _create(self) -> None:
        files = self._files()
        path = self.folder / f"{int(files[0].stem) + 1 if files else 1:06}.jsonl"
        replace_whole(path, self._unsaved)
        self._path = path
        for old in (*files[GAMES_KEPT - 1 :], *self.folder.glob("*.draft")):
            with suppress(OSError):
                old.unlink()

    def _append(self, path: Path, lasting: bool) -> None:
        with open(path, "r+b", opener=open_private) as file:
            file.seek(self._size)
            file.write(self._unsaved)
            file.truncate()
            if lasting:
                os.fsync(file.fileno())
