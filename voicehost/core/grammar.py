"""Reads grammars/, which holds all that the host says and understands."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the data inside the package; a checkout has it alongside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data" / "grammars").is_dir() else _PACKAGE.parent
LANGUAGE = DATA / "grammars" / "en"


@cache
def _read(folders: tuple[Path, ...], pattern: str) -> dict[str, dict[str, Any]]:
    paths = {path.stem: path for folder in folders for path in folder.glob(f"*/{pattern}.toml")}
    return {name: tomllib.loads(paths[name].read_text("utf-8")) for name in sorted(paths)}


@cache
def _merged(folders: tuple[Path, ...], kind: str) -> dict[str, dict[str, Any]]:
    merged: dict[str, dict[str, Any]] = {}
    for file in _read(folders, f"{kind}/*").values():
        for section, entries in file.items():
            merged.setdefault(section, {}).update(entries)
    return merged


@dataclass(frozen=True)
class Language:
    """Each of its `folders` holds shared/ and a folder for each game. A later one's file wins."""

    code: str
    folders: tuple[Path, ...]

    def files(self, kind: str) -> dict[str, dict[str, Any]]:
        """All the files of one kind, such as "hear", by name."""
        return _read(self.folders, f"{kind}/*")

    def sections(self, kind: str) -> dict[str, dict[str, Any]]:
        """The sections of all the files of one kind, as if they were one file."""
        return _merged(self.folders, kind)

    def toml(self, name: str) -> dict[str, Any]:
        """One file, named without its game's folder or its suffix: "say/host"."""
        return _read(self.folders, name)[name.rpartition("/")[2]]

    def has(self, key: str) -> bool:
        file, name = key.split(".", 1)
        return name in self.files("say").get(file, ())

    def line(self, key: str, /, *, brief: bool = False, **values: object) -> str:
        """The sentence `NAME` of say/FILE.toml, for the key "FILE.NAME".

        An entry is a template, or a table of them: `one` and `other` are chosen by the value `count`,
        `full` and `brief` by whether the table has heard the line before.
        Of a list, the number `variant` chooses.
        """
        file, name = key.split(".", 1)
        entry = self.toml(f"say/{file}")[name]
        if isinstance(entry, dict):
            if "full" in entry:
                entry = entry["brief" if brief else "full"]
            else:
                entry = entry["one" if values["count"] == 1 else "other"]
        if isinstance(entry, list):
            entry = entry[hash(values.get("variant", 0)) % len(entry)]
        return str(entry).format_map(values)

    def listed(self, items: Iterable[object], joiner: str = "and") -> str:
        """Items as they are read aloud: "Ada, Ben and Cleo". The joiner is "and" or "or"."""
        *first, last = [str(item) for item in items] or [""]
        return self.line(f"common.{joiner}", first=", ".join(first), last=last) if first else last


ENGLISH = Language("en", (LANGUAGE,))
# For the command line, errors, printing and the word lists. Play uses the language that the host is given.
toml, line, listed = ENGLISH.toml, ENGLISH.line, ENGLISH.listed
