"""Lines across a pad, and a Sketcher's edits to them. An edit that cannot be made gives None."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import gcd

from voicehost.core.card import Cell, Path
from voicehost.core.limits import PAD_SIZE

SIZE = PAD_SIZE
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}

Step = frozenset[Cell]  # two cells that are joined, in either direction


def cells_along(line: Sequence[Cell]) -> list[Cell]:
    """Every cell that the line passes exactly through."""
    cells = list(line[:1])
    for (x, y), (to_x, to_y) in pairwise(line):
        count = gcd(to_x - x, to_y - y)
        cells += [(x + (to_x - x) * i // count, y + (to_y - y) * i // count) for i in range(1, count + 1)]
    return cells


def ink(path: Path) -> set[Step]:
    """What is on the paper, however it was drawn."""
    return {frozenset(step) for line in path for step in pairwise(cells_along(line))}


def corners(line: Sequence[Cell]) -> tuple[Cell, ...]:
    """The line's ends, and the cells at which it turns."""
    kept: list[Cell] = []
    for cell in cells_along(line):
        if len(kept) > 1 and cells_along((kept[-2], cell))[-2:-1] == kept[-1:]:
            kept.pop()
        kept.append(cell)
    return tuple(kept)


def route(steps: Iterable[Step], start: Cell, end: Cell) -> tuple[Cell, ...]:
    """The shortest way along the steps, with both its ends. Empty if there is none."""
    neighbours = defaultdict(list)
    for one, other in steps:
        neighbours[one].append(other)
        neighbours[other].append(one)
    ways: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
    waiting = deque([start])
    while waiting:
        cell = waiting.popleft()
        for beside in sorted(set(neighbours[cell]) - ways.keys()):
            ways[beside] = (*ways[cell], beside)
            waiting.append(beside)
    return ways.get(end, ())


def closes(path: Path) -> bool:
    """Whether the newest stroke closed a shape."""
    *earlier, line = path or ((),)
    if len(line) < 2 or line[-2] == line[-1]:
        return False
    before = ink((*earlier, line[:-1]))
    return frozenset(cells_along(line[-2:])[-2:]) not in before and bool(route(before, line[-2], line[-1]))


def drawn_to(path: Path, cell: Cell) -> Path | None:
    """The newest line, taken on to a cell of the pad or started there."""
    *earlier, line = path or ((),)
    return (*earlier, (*line, cell)) if _on_pad(cell) and line[-1:] != (cell,) else None


def stroked(path: Path, *moves: tuple[str, int]) -> Path | None:
    """One straight stroke from where the pencil is: ("down", 4), or ("right", 2), ("up", 1) for a slant."""
    if not path or not path[-1]:
        return None
    x, y = path[-1][-1]
    for way, count in moves:
        x, y = x + WAYS[way][0] * count, y + WAYS[way][1] * count
    return drawn_to(path, (x, y))


def closed(path: Path) -> Path | None:
    """The newest line, taken back to its start."""
    if not path or len(corners(path[-1])) < 3:
        return None
    return drawn_to(path, path[-1][0])


def mirrored(path: Path, *, downward: bool = False) -> Path | None:
    """The drawing and its mirror image, side by side or else one above the other.

    Whoever draws half a thing starts or stops on its middle. So the mirror stands at the drawing's first or
    last point, if the drawing lies to one side of that and the image fits; otherwise in the pad's middle.
    """
    lines = [line for line in path if line]
    if not lines:
        return None
    axis = int(downward)
    places = [cell[axis] for line in lines for cell in line]
    low, high = min(places), max(places)
    ends = (at for at in (places[0], places[-1]) if at in (low, high) and low < high)
    mirror = next((at for at in ends if 2 * at - high >= 0 and 2 * at - low < SIZE), SIZE // 2)
    whole: list[tuple[Cell, ...]] = []
    for line in lines:
        image = tuple((x, 2 * mirror - y) if downward else (2 * mirror - x, y) for x, y in line)
        if ink((image,)) <= ink(path) and set(image) <= {cell for it in lines for cell in cells_along(it)}:
            whole.append(line)
        elif image[-1] == line[-1]:
            whole.append(line + image[-2::-1])
        elif image[0] == line[0]:
            whole.append(line[:0:-1] + image)
        else:
            whole += [line, image]
    return tuple(whole) if whole != lines else None


def _on_pad(cell: Cell) -> bool:
    return all(0 <= index < SIZE for index in cell)
