"""Cells and columns of a pad, said as the paper prints them and understood by letter or by number."""

import re

from voicehost.core.card import Cell
from voicehost.core.grammar import line, toml
from voicehost.core.pad import SIZE, cell_name, cell_named
from voicehost.core.text import words
from voicehost.language.words.numbers import number


def cell_aloud(cell: Cell) -> str:
    """ "C4". A voice takes the A of "at A4" for the article, so that one is "column A, row 4"."""
    name = cell_name(cell)
    return (
        line("geometry.cell-in-full", column=name[0], row=name[1:])
        if name[0] in toml("say/geometry")["misread-letters"]
        else name
    )


def column_said(text: str) -> int | None:
    """From 0: "D", "column dee", "four"."""
    said = " ".join(word for word in words(text) if word != toml("words/cells")["column"])
    letters: list[list[str]] = toml("words/cells")["letters"]
    return next((column for column, ways in enumerate(letters) if said in ways), _counted(said))


def cell_said(text: str) -> Cell | None:
    """ "C4", "see four", "column C, row 4", "row four column three"."""
    if cell := cell_named(text):
        return cell
    said, names = list(words(text)), toml("words/cells")
    if said[:1] == [names["row"]]:
        said = said[2:] + said[:2]
    # Two bare numbers are icons' numbers, as a Sketcher calls them.
    labelled = names["column"] in said
    said = [word for word in said if word not in (names["column"], names["row"])]
    if len(said) != 2 or (not labelled and _counted(said[0]) is not None):
        return None
    column, row = column_said(said[0]), _counted(said[1])
    return None if column is None or row is None else (column, row)


def moves_said(text: str) -> list[tuple[str, int]]:
    """ "Down four" or "two right and one up", as each way with its count. Empty unless they pair up."""
    names = {name: way for way, name in toml("say/geometry")["facings"].items()}
    said = re.sub(toml("words/cells")["no_counts"], " ", " ".join(words(text))).split()
    ways = [names[word] for word in said if word in names]
    counts = [count for word in said if (count := number(word))]
    counts *= len(ways) if len(counts) == 1 else 1  # a diagonal: "down right two"
    return list(zip(ways, counts, strict=True)) if len(ways) == len(counts) else []


def _counted(text: str) -> int | None:
    count = number(text)
    return count - 1 if count and count <= SIZE else None
