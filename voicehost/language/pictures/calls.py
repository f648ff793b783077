"""Calls on a pad, in words."""

from collections.abc import Sequence

from voicehost.core.calls import in_sound, lines_of
from voicehost.core.card import Cell
from voicehost.core.grammar import line
from voicehost.core.picture import Stroke
from voicehost.language.pictures.geometry import stroke_words


def last_stroke(calls: Sequence[tuple[int, Cell]]) -> tuple[str, tuple[Stroke, ...]]:
    """The newest stroke in words and in sound; for a line's first icon, its place."""
    cells = lines_of(calls)[-1][-2:]
    if len(set(cells)) == 1:
        return line("by-ear.starts_at", column=cells[0][0] + 1, row=cells[0][1] + 1), in_sound((cells[:1],))
    return stroke_words(*cells), in_sound((cells,))
