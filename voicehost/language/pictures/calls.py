"""Calls on a pad, in words."""

from collections.abc import Sequence

from voicehost.core.calls import in_sound, lines_of
from voicehost.core.card import Cell, Path
from voicehost.core.grammar import line
from voicehost.core.path import closes
from voicehost.core.picture import Stroke
from voicehost.language.pictures.cells import cell_aloud
from voicehost.language.pictures.geometry import stroke_words


def last_stroke(calls: Sequence[tuple[int, Cell]]) -> tuple[str, tuple[Stroke, ...]]:
    return newest_stroke(lines_of(calls))


def newest_stroke(path: Path) -> tuple[str, tuple[Stroke, ...]]:
    """In words and in sound; for a line's first icon, its place."""
    cells = path[-1][-2:]
    if len(set(cells)) == 1:
        return line("by-ear.starts_at", cell=cell_aloud(cells[0])), in_sound((cells[:1],))
    words = stroke_words(*cells)
    return line("by-ear.closes", stroke=words) if closes(path) else words, in_sound((cells,))
