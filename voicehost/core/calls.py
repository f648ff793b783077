"""Icon numbers as they are called, and the drawing that they make."""

from collections.abc import Sequence
from enum import StrEnum

from voicehost.core.card import Cell, Path
from voicehost.core.pad import SIZE
from voicehost.core.picture import Stroke

Calls = tuple[tuple[int, Cell], ...]  # each number, with the icon that it stands for


class Move(StrEnum):
    NEXT = "next"
    BACK = "back"
    SKIP = "skip"
    NEW_LINE = "new-line"


def is_icon_number(number: int) -> bool:
    return 1 <= number % 100 <= SIZE * SIZE


def move_to(number: int, earlier: Sequence[int]) -> Move:
    """D5 and D8. Each hundred is a line, and after a return the next number is still the highest plus one."""
    line = [it % 100 for it in earlier if it // 100 == number // 100]
    if not line and number > 100:
        return Move.NEW_LINE
    ahead = number % 100 - max(line, default=0)
    return Move.BACK if ahead <= 0 else Move.NEXT if ahead == 1 else Move.SKIP


def next_number(earlier: Sequence[int]) -> int:
    """The number that carries on the line in hand."""
    line = earlier[-1] // 100 if earlier else 0
    return max((it for it in earlier if it // 100 == line), default=0) + 1


def placed(calls: Calls, number: int, cell: Cell) -> Calls:
    """With a new number. One that was skipped goes to its place in the line.

    No stroke skips a whole pad's width, so a number that far ahead was misheard, and holds no place.
    """
    for place, (called, _) in enumerate(calls):
        if number < called < number + SIZE or called // 100 > number // 100:
            return (*calls[:place], (number, cell), *calls[place:])
    return (*calls, (number, cell))


def lines_of(calls: Sequence[tuple[int, Cell]]) -> Path:
    """The drawing that a run of calls makes: the pencil lifts only for a new line (D5)."""
    lines: list[list[Cell]] = []
    for place, (called, cell) in enumerate(calls):
        if not lines or move_to(called, [it for it, _ in calls[:place]]) is Move.NEW_LINE:
            lines.append([])
        lines[-1].append(cell)
    return tuple(map(tuple, lines))


def in_sound(path: Path) -> tuple[Stroke, ...]:
    """In a picture's coordinates, for a Trace."""
    scale = 100 / (SIZE - 1)
    return tuple(tuple((column * scale, row * scale) for column, row in cells) for cells in path if cells)
