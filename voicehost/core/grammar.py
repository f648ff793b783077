"""Reads grammars/, which holds all that the host says and understands."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the data inside the package; a checkout has it alongside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data" / "grammars").is_dir() else _PACKAGE.parent
LANGUAGE = DATA / "grammars" / "en"


@cache
def toml(name: str) -> dict[str, Any]:
    """A TOML file of the language, named without its suffix: "hear/commands"."""
    return tomllib.loads(next(LANGUAGE.glob(f"*/{name}.toml")).read_text("utf-8"))


def line(key: str, /, *, brief: bool = False, **values: object) -> str:
    """The sentence `NAME` of say/FILE.toml, for the key "FILE.NAME".

    An entry is a template, or a table of them: `one` and `other` are chosen by the value `count`,
    `full` and `brief` by whether the table has heard the line before.
    """
    file, name = key.split(".", 1)
    entry = toml(f"say/{file}")[name]
    if isinstance(entry, dict):
        if "full" in entry:
            entry = entry["brief" if brief else "full"]
        else:
            entry = entry["one" if values["count"] == 1 else "other"]
    return str(entry).format_map(values)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Items as they are read aloud: "Ada, Ben and Cleo". The joiner is "and" or "or"."""
    *first, last = [str(item) for item in items] or [""]
    return line(f"common.{joiner}", first=", ".join(first), last=last) if first else last
