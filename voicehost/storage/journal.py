"""Saved games. Each reply of the host is one JSON line, so a torn line never leaves half a move."""

import json
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from voicehost.conversation.structure import Games
from voicehost.core.problem import Problem
from voicehost.core.records import Fact, Happened, Opened, Output, Reseated, SavedGame
from voicehost.core.table import Table
from voicehost.storage.checks import check_game
from voicehost.system.files import name_aside, open_private, replace_whole, set_aside
from voicehost.system.json_file import UNUSABLE

FORMAT = 2
# A game is written as format 1 for as long as it has only these facts.
FORMAT_1 = {
    "Dealt", "Seen", "Began", "Clocked", "NotYet", "KindCalled", "Finished", "Answered", "Withdrawn",
    "Revealed", "Adjusted", "Spoiled", "Scored", "Undone", "Called", "Missed", "Forgiven", "Sketched",
    "Copied", "WholeTurns", "TurnTaken", "TurnVoided", "Replayed", "Decided", "Voided", "Stepped", "Tried",
    "Untried", "Shown", "Corrected",
}  # fmt: skip
GAMES_KEPT = 20

Entry = dict[str, Any]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def _checksum(entry: object) -> int:
    return zlib.crc32(json.dumps(entry, sort_keys=True).encode())


def encode(entry: Entry) -> bytes:
    return json.dumps({**entry, "crc": _checksum(entry)}, separators=(",", ":")).encode() + b"\n"


def _decode(text: bytes) -> Entry:
    """Empty if the line is damaged."""
    try:
        entry: Entry = json.loads(text)
        return entry if entry.pop("crc") == _checksum(entry) else {}
    except UNUSABLE:
        return {}


def _is_newer(data: bytes) -> bool:
    with suppress(*UNUSABLE):
        return bool(json.loads(data.partition(b"\n")[0])["format"] > FORMAT)
    return False


def _whole_part(data: bytes) -> tuple[list[Entry], int]:
    """The entries before the first damaged line, and their size in bytes."""
    lines = data.splitlines(keepends=True)
    entries = list(takewhile(bool, map(_decode, lines)))
    return entries, sum(map(len, lines[: len(entries)]))


def _is_torn(rest: bytes) -> bool:
    """One line that was cut short, by a power cut or a full disk, before it could be announced."""
    return len(rest.splitlines()) == 1 and not rest.endswith(b"}\n")


def _is_over(entries: list[Entry]) -> bool:
    return bool(next((it["over"] for it in reversed(entries) if "over" in it), False))


def _saved_game(entries: list[Entry], games: Games) -> SavedGame | None:
    """None unless the entries make a game that can be played on."""
    try:
        opened: Opened = _adapter(Opened).validate_python(entries[0]["game"])
        table, kinds = opened.table, games.of(opened.table).facts
        facts: list[Fact] = []
        for entry in entries:
            if "table" in entry:
                table = _adapter(Table).validate_python(entry["table"])
            facts += (_adapter(kinds[it["fact"]]).validate_python(it) for it in entry.get("facts", ()))
        saved = SavedGame(replace(opened, table=table), tuple(facts), opened.table)
        check_game(saved, games)
    except UNUSABLE:
        return None
    return saved


class Journal:
    def __init__(self, home: Path, games: Games) -> None:
        self._games = games
        self.folder = home / "games"
        self._path: Path | None = None  # None until a new game's first line is on disk
        self._game = bytearray()  # all of it, to be written when a disk that refused it has room again
        self._size = 0  # how much of it is in the file

    def _files(self) -> list[Path]:
        """The newest first."""
        files = (path for path in self.folder.glob("*.jsonl") if path.stem.isdecimal())
        return sorted(files, key=lambda path: -int(path.stem))

    def reopen(self, *, latest: bool = False) -> SavedGame | None:
        """The last unfinished game, to add to; with `latest`, only if no other came after it.

        A damaged one is set aside, with a Problem.
        """
        if self._size < len(self._game):
            entries, _ = _whole_part(bytes(self._game))
            if not _is_over(entries):
                return _saved_game(entries, self._games)
            if latest:
                return None
        try:
            for path in self._files()[: 1 if latest else None]:
                behind = path == self._path and self._size < len(self._game)
                if not behind and (saved := self._read(path)):
                    return saved
        except OSError as error:
            where = error.filename or self.folder
            raise Problem("problems.game_unreadable", path=where, cause=error.strerror) from None
        return None

    def _read(self, path: Path) -> SavedGame | None:
        data = path.read_bytes()
        if _is_newer(data):
            raise Problem("problems.game_newer", path=path)
        entries, size = _whole_part(data)
        whole, rest = data[:size], data[size:]
        if _is_over([*entries, *map(_decode, rest.splitlines())]):
            return None
        saved = _saved_game(entries, self._games)
        if saved is None:
            with suppress(OSError):
                path = set_aside(path)
            raise Problem("problems.game_damaged", path=path)
        if rest:
            self._cut_back(path, data, whole)
        self._path, self._size = path, len(whole)
        self._game = bytearray(whole if whole.endswith(b"\n") else whole + b"\n")
        return saved

    def _cut_back(self, path: Path, data: bytes, whole: bytes) -> None:
        """Keep a copy of the file as it is, and go on from its whole part."""
        copy, torn = name_aside(path), _is_torn(data[len(whole) :])
        try:
            replace_whole(copy, data)
            os.truncate(path, len(whole))
        except OSError:
            if not torn:
                raise Problem("problems.game_damaged", path=path) from None
        if not torn:
            raise Problem("serve.game_salvaged", path=copy)

    def save(self, outputs: Sequence[Output]) -> None:
        """Save what one reply records, and whatever could not be saved before. Raises OSError."""
        entry: Entry = {}
        lasting = self._size < len(self._game)
        for output in outputs:
            if isinstance(output, Opened):
                self._path, self._game, self._size = None, bytearray(), 0
                entry = {"format": 1, "game": _dump(output)}
            elif isinstance(output, Reseated):
                entry["table"] = _dump(output.table)
                lasting = True
            elif isinstance(output, Happened):
                entry.setdefault("facts", []).append({"fact": output.name, **_dump(output.fact)})
                entry["over"] = output.over
                lasting |= not output.fleeting
        if entry:
            self._game += encode(entry)
        if any(it["fact"] not in FORMAT_1 for it in entry.get("facts", ())):
            self._raise_format()
        if outputs and self._size < len(self._game):
            if self._path is None or not self._path.exists():
                self._create()
            elif self._size == 0:
                replace_whole(self._path, bytes(self._game))
            else:
                self._append(self._path, lasting)
            self._size = len(self._game)

    def _raise_format(self) -> None:
        """The first line names the format, so the whole file is then due to be written again."""
        first, _, rest = self._game.partition(b"\n")
        if (opening := _decode(bytes(first))).get("format", FORMAT) < FORMAT:
            self._game, self._size = bytearray(encode({**opening, "format": FORMAT})) + rest, 0

    def _create(self) -> None:
        files = self._files()
        path = self.folder / f"{int(files[0].stem) + 1 if files else 1:06}.jsonl"
        replace_whole(path, bytes(self._game))
        self._path = path
        for old in (*files[GAMES_KEPT - 1 :], *self.folder.glob("*.draft")):
            with suppress(OSError):
                old.unlink()

    def _append(self, path: Path, lasting: bool) -> None:
        with open(path, "r+b", opener=open_private) as file:
            file.seek(self._size)
            file.write(self._game[self._size :])
            file.truncate()
            if lasting:
                os.fsync(file.fileno())
