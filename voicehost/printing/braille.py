"""Unified English Braille through liblouis, and pages of it as BRF."""

import shutil
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicehost.core.grammar import line
from voicehost.core.problem import Problem

# Cells and lines that fit each paper, at 6.1 mm a cell and 10 mm a line. Wide is 11.5 by 11 inches.
PAGES = {"a4": (30, 27), "letter": (32, 25), "wide": (40, 25)}
# Braille ASCII: a character's place here is its dots, with dot 1 as the lowest bit.
ALPHABET = " A1B'K2L@CIF/MSP\"E3H9O6R^DJG>NTQ,*5<-U8V.%[$+X!&;:4\\0Z7(_?W]#Y)="
_CONTINUES = '"'  # dot 5 ends a line that breaks inside a word
_PIECE = 250  # characters; lou_translate cuts a line at 2,048 bytes, and an escape takes six
_SPELT_OUT = 8  # cells; liblouis gives a letter that its table lacks as a code at least this long


@dataclass(frozen=True)
class Chapter:
    """Starts a page. An entry is a few paragraphs that belong together."""

    head: str
    entries: Sequence[Sequence[str]]
    grid: Sequence[str] = ()  # lines that are braille already
    may_contract: bool = True
    numbers: Sequence[int] = ()  # of the entries, if they are looked up by number; 0 for one that has none


def brf(chapters: Sequence[Chapter], size: str, *, contracted: bool = True) -> bytes:
    """Each page's top line has the numbers of its entries, its chapter's head and its own number."""
    width, height = PAGES[size]
    heads, bodies = [], []
    for chapter in chapters:
        short = contracted and chapter.may_contract
        cells = iter(translate([text for entry in chapter.entries for text in entry], contracted=short))
        entries = [[row for _ in entry for row in wrap(next(cells), width)] for entry in chapter.entries]
        paged = list(_paged([list(chapter.grid)] if chapter.grid else entries, height - 1))
        heads += translate([_head(chapter, places) for _, places in paged], contracted=short)
        bodies += [body for body, _ in paged]
    numbers = translate([str(number + 1) for number in range(len(bodies))])
    return "".join(
        "\r\n".join([head[: width - len(number) - 2].ljust(width - len(number)) + number, *body, "\f"])
        for head, body, number in zip(heads, bodies, numbers, strict=True)
    ).encode("ascii")


def entry_range(numbers: Sequence[int]) -> str:
    first, last = numbers[0], numbers[-1]
    return line("print.range", first=first, last=last) if first != last else str(first)


def translate(texts: Sequence[str], *, contracted: bool = True) -> list[str]:
    """Each text as Braille ASCII."""
    unusual = sorted({letter for text in texts for letter in text if not letter.isascii()})
    lacking = {letter for letter in unusual if ord(letter) > 0xFFFF}
    unusual = [letter for letter in unusual if letter not in lacking]
    spelt = _liblouis(unusual, contracted) if unusual else []
    lacking |= {
        letter for letter, cells in zip(unusual, spelt, strict=True) if not 0 < len(cells) < _SPELT_OUT
    }
    for text in texts:
        if not lacking.isdisjoint(text):
            raise Problem("print.no_braille_sign", text=text)
    pieces = [textwrap.wrap(text, _PIECE, break_on_hyphens=False) for text in texts]
    cells = iter(_liblouis([piece for text in pieces for piece in text], contracted))
    return [" ".join(next(cells) for _ in text) for text in pieces]


def wrap(cells: str, width: int) -> list[str]:
    """Lines that run over are set in by two cells, so that each paragraph's start can be felt."""
    rows: list[str] = []
    for word in cells.split():
        if rows and len(rows[-1]) + 1 + len(word) <= width:
            rows[-1] += f" {word}"
            continue
        row = f"  {word}" if rows else word
        while len(row) > width:
            rows.append(row[: width - 1] + _CONTINUES)
            row = f"  {row[width - 1 :]}"
        rows.append(row)
    return rows


def _head(chapter: Chapter, places: Sequence[int]) -> str:
    numbers = [chapter.numbers[place] for place in places if chapter.numbers and chapter.numbers[place]]
    return f"{entry_range(numbers)} {chapter.head}" if numbers else chapter.head


def _paged(entries: list[list[str]], room: int) -> Iterator[tuple[list[str], list[int]]]:
    """Each page's lines, and the places of the entries that are on it."""
    body: list[str] = []
    places: list[int] = []
    for place, entry in enumerate(entries):
        if len(body) + 1 + min(len(entry), 3) > room:  # an entry's first lines stay together
            yield body, places
            body, places = [], []
        for row in ["", *entry]:
            if len(body) == room:
                yield body, places
                body, places = [], []
            body.append(row)
            places.append(place)
    yield body, places


def _liblouis(texts: list[str], contracted: bool) -> list[str]:
    program = shutil.which("lou_translate")
    if not program:
        raise Problem("print.no_liblouis")
    # lou_translate reads backslash escapes: so a card's own backslash is doubled.
    escaped = (
        "".join(c if c.isascii() else f"\\x{ord(c):04x}" for c in text.replace("\\", "\\\\"))
        for text in texts
    )
    tables = f"en-us-brf.dis,en-ueb-g{2 if contracted else 1}.ctb"
    try:
        done = subprocess.run(
            [program, "--forward", tables],
            input="".join(f"{text}\n" for text in escaped).encode("ascii"),
            capture_output=True,
            check=True,
            timeout=600,
        )
    except (OSError, subprocess.SubprocessError):
        raise Problem("print.liblouis_failed") from None
    rows = done.stdout.decode("ascii", "replace").upper().splitlines()
    if len(rows) != len(texts) or not set("".join(rows)) <= set(ALPHABET):
        raise Problem("print.liblouis_failed")
    return rows
