"""Unified English Braille through liblouis, and pages of it as BRF."""

import shutil
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicehost.core.problem import Problem

CELLS, LINES = 40, 25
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


def brf(chapters: Sequence[Chapter], *, contracted: bool = True) -> bytes:
    """Each page has its chapter's head and its own number on the top line."""
    pages = []
    for chapter in chapters:
        texts = [chapter.head, *(text for entry in chapter.entries for text in entry)]
        cells = iter(translate(texts, contracted=contracted and chapter.may_contract))
        head = next(cells)
        entries = [[row for _ in entry for row in wrap(next(cells), CELLS)] for entry in chapter.entries]
        pages += [(head, body) for body in _paged([list(chapter.grid)] if chapter.grid else entries)]
    numbers = translate([str(number + 1) for number in range(len(pages))])
    return "".join(
        "\r\n".join([head[: CELLS - len(number) - 3].ljust(CELLS - len(number)) + number, *body, "\f"])
        for (head, body), number in zip(pages, numbers, strict=True)
    ).encode("ascii")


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


def _paged(entries: list[list[str]]) -> Iterator[list[str]]:
    room = LINES - 1
    body: list[str] = []
    for entry in entries:
        if len(body) + 1 + min(len(entry), 3) > room:  # an entry's first lines stay together
            yield body
            body = []
        for row in ["", *entry]:
            if len(body) == room:
                yield body
                body = []
            body.append(row)
    yield body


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
