"""The pad of Draw the Line: its icons, its pages, and how a path across it is numbered."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import pairwise

from voicehost.core.card import Cell, Path
from voicehost.core.grammar import DATA
from voicehost.core.path import SIZE as SIZE
from voicehost.core.path import corners, route
from voicehost.core.picture import Part, Picture, parse_shape

COLUMNS = "ABCDEFG"
_NUMBERS_A_LINE = 100  # D5
_MISSPELT = 0.8  # how much of a name must be right: "elefant" is the elephant, "banana" no bandage


@dataclass(frozen=True)
class Icon:
    name: str
    aliases: tuple[str, ...]
    noises: tuple[str, ...]  # first as the host says it, then as it may be typed or recognised
    mime: str
    near: tuple[str, ...]  # what it may be taken for; these stay free to be guesses
    _parts: Mapping[str, list[str]] = field(repr=False, compare=False)

    @cached_property
    def picture(self) -> Picture:
        """Parsed when first asked for, since a game by voice never draws."""
        return tuple(Part(name, tuple(map(parse_shape, lines))) for name, lines in self._parts.items())


@dataclass(frozen=True)
class Page:
    rows: tuple[tuple[Icon, ...], ...]

    def icon_at(self, cell: Cell) -> Icon:
        column, row = cell
        return self.rows[row][column]

    def cell_of(self, icon: Icon) -> Cell:
        return next((row.index(icon), down) for down, row in enumerate(self.rows) if icon in row)


@dataclass(frozen=True)
class Pad:
    icons: tuple[Icon, ...]
    pages: tuple[Page, ...]
    articles: tuple[str, ...]

    def named(self, text: str) -> Icon | None:
        """The icon that the whole text names or sounds: "the cow", "moo", "moo moo", "mooooo"."""
        words = _words(text)
        if words and words[0] in self.articles:
            del words[0]
        said = "".join(words)
        # A held sound is typed as a run of letters, which may stand for one or for two.
        spellings = (said, *(re.sub(r"(.)\1{2,}", held, said) for held in (r"\1\1", r"\1")))
        for spelling in spellings:
            for pattern, icon in self._patterns:
                if pattern.fullmatch(spelling):
                    return icon
        return None

    def nearest(self, text: str) -> Icon | None:
        """For text that must mean an icon: also "a bell", "the big dog" and "elefant"."""
        if icon := self.named(text):
            return icon
        words = [word for word in _words(text) if word not in self.articles]
        names = {
            "".join(_words(name)): icon
            for icon in self.icons
            for name in (icon.name, *icon.aliases, *icon.near)
        }
        if close := get_close_matches("".join(words), names, 1, _MISSPELT):
            return names[close[0]]
        among = {icon for word in words if (icon := names.get(word) or self.named(word))}
        return among.pop() if len(among) == 1 else None

    @cached_property
    def _patterns(self) -> tuple[tuple[re.Pattern[str], Icon], ...]:
        return tuple((_pattern(icon), icon) for icon in self.icons)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _pattern(icon: Icon) -> re.Pattern[str]:
    """Matches text without its spaces, since people write both "choo choo" and "choochoo"."""
    forms = ["".join(_words(name)) for name in (icon.name, *icon.aliases)]
    for words in map(_words, icon.noises):
        doubled = len(words) > 1 and len(set(words)) == 1
        forms.append(f"(?:{words[0]}){{2,}}" if doubled else f"(?:{''.join(words)})+")
    return re.compile("|".join(forms))


@cache
def pad() -> Pad:
    data = tomllib.loads((DATA / "decks" / "pads.toml").read_text("utf-8"))
    icons = {
        entry["name"]: Icon(
            entry["name"],
            tuple(entry.get("aliases", ())),
            tuple(entry["noises"]),
            entry["mime"],
            tuple(entry.get("near", ())),
            entry["picture"],
        )
        for entry in data["icons"]
    }
    pages = (
        Page(tuple(tuple(icons[name] for name in row) for row in page["rows"])) for page in data["pages"]
    )
    return Pad(tuple(icons.values()), tuple(pages), tuple(data["articles"]))


def cell_name(cell: Cell) -> str:
    """The column's letter and the row's number, from A1 at the top left."""
    column, row = cell
    return f"{COLUMNS[column]}{row + 1}"


def cell_named(text: str) -> Cell | None:
    found = re.fullmatch(rf"\s*([{COLUMNS}])\s*([1-{SIZE}])\s*", text.upper())
    return (COLUMNS.index(found[1]), int(found[2]) - 1) if found else None


def numbered(path: Path) -> tuple[tuple[int, Cell], ...]:
    """The Sketcher's calls in order, each a number and its cell: corners only, as icons may be skipped (D8).

    An icon has one number (D4), which a return says again (D8). Further lines start at 101, 201 and on (D5).
    """
    numbers: dict[Cell, int] = {}
    calls = []
    for lines_before, line in enumerate(_as_called(path)):
        latest = lines_before * _NUMBERS_A_LINE
        for cell in line:
            latest += cell not in numbers
            calls.append((numbers.setdefault(cell, latest), cell))
    return tuple(calls)


def _as_called(path: Path) -> list[tuple[Cell, ...]]:
    """The same drawing, in lines that each start on an icon without a number.

    Only a new number lifts the Guesser's pencil. So a line that starts on a numbered icon is called from its
    other end; if that has a number too, the line that holds the icon goes back to it and carries on.
    """
    lines: list[tuple[Cell, ...]] = []
    waiting = [corners(line) for line in path if line]
    while waiting:
        line = waiting.pop(0)
        holders = {cell: place for place, earlier in enumerate(lines) for cell in earlier}
        if line[0] not in holders:
            lines.append(line)
        elif line[-1] not in holders and lines[-1][-1] != line[0]:
            lines.append(line[::-1])
        elif len(line) > 1:
            place = holders[line[0]]
            held = lines[place]
            back = route(set(map(frozenset, pairwise(held))), held[-1], line[0])
            # The lines after it are looked at again, since it may now pass their starts.
            waiting[:0] = lines[place + 1 :]
            lines[place:] = [(*held, *back[1:], *line[1:])]
    return lines
