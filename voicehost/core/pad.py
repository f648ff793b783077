"""The pad of Draw the Line: its icons, its pages, and how a path across it is numbered."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from math import gcd

from voicehost.core.card import Cell, Path
from voicehost.core.grammar import DATA
from voicehost.core.picture import Part, Picture, parse_shape

SIZE = 7
_COLUMNS = "ABCDEFG"
_NUMBERS_A_LINE = 100  # D5


@dataclass(frozen=True)
class Icon:
    name: str
    aliases: tuple[str, ...]
    noises: tuple[str, ...]  # first as the host says it, then as it may be typed or recognised
    mime: str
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
    return f"{_COLUMNS[column]}{row + 1}"


def cell_named(text: str) -> Cell | None:
    found = re.fullmatch(rf"\s*([{_COLUMNS}])\s*([1-{SIZE}])\s*", text.upper())
    return (_COLUMNS.index(found[1]), int(found[2]) - 1) if found else None


def numbered(path: Path) -> tuple[tuple[int, Cell], ...]:
    """The Sketcher's calls in order, each a number and its icon's cell.

    An icon has one number (D4), which a return says again (D8). Further lines start at 101, 201 and
    on (D5). They do so even on an icon that has a number, since nothing else lifts the Guesser's pencil.
    """
    numbers: dict[Cell, int] = {}
    calls = []
    for lines_before, line in enumerate(filter(None, path)):
        latest = lines_before * _NUMBERS_A_LINE + 1
        numbers.setdefault(line[0], latest)
        calls.append((latest, line[0]))
        for start, end in pairwise(line):
            for cell in _stroke(start, end):
                if cell not in numbers:
                    latest += 1
                    numbers[cell] = latest
                calls.append((numbers[cell], cell))
    return tuple(calls)


def _stroke(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells after `start` that a straight stroke passes exactly through."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = gcd(across, down)
    for step in range(1, steps + 1):
        yield start[0] + across * step // steps, start[1] + down * step // steps
