"""A drawing on a pad, told in moves and in shapes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from voicehost.core.card import Cell, Path
from voicehost.core.grammar import listed
from voicehost.language.pictures.figures import one, phrase, spoken, terms
from voicehost.language.pictures.spots import box_around

_THIRDS = (2.25, 3.75)  # a piece whose center lies between these is in the middle of the seven cells


def stroke_words(from_cell: Cell, to_cell: Cell) -> str:
    """One stroke as a move: "two right, three down"."""
    across, down = _move(from_cell, to_cell)
    moves = (
        phrase("move", number=spoken(abs(count)), direction=terms("facings")[way])
        for count, way in ((across, "right" if across > 0 else "left"), (down, "down" if down > 0 else "up"))
        if count
    )
    return ", ".join(moves) or phrase("no-move")


def path_in_shapes(lines: Path) -> str:
    """The whole drawing, finished or not: each piece with its size in cells and its place on the pad."""
    lines = tuple(cells for cells in lines if cells)
    if not lines:
        return phrase("no-path")
    sentences = [phrase("path-lines", number=spoken(len(lines)))] if len(lines) > 1 else []
    for line_number, cells in enumerate(lines):
        for piece_number, piece in enumerate(list(_pieces(cells)) or [cells[:1]]):
            key = "path-joined" if piece_number else "path-apart" if line_number else "path-piece"
            figure, details = _figure(_corners(piece))
            sentence = phrase(key, figure=figure, region=_region(piece))
            sentences += [sentence[0].upper() + sentence[1:], *details]
    return " ".join(sentences)


def _move(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def _turn(first: Cell, second: Cell) -> int:
    """Positive for a turn to the right, 0 for none or a turn straight back."""
    return first[0] * second[1] - first[1] * second[0]


def _pieces(cells: Sequence[Cell]) -> Iterator[Sequence[Cell]]:
    """A line, cut into its closed loops and the open runs between. A stroke drawn twice counts once."""
    drawn: set[frozenset[Cell]] = set()
    run: list[Cell] = []
    for start, end in pairwise(cells):
        if start == end:
            continue
        if frozenset((start, end)) in drawn:
            yield from [run] if len(run) > 1 else []
            run = []
            continue
        drawn.add(frozenset((start, end)))
        run = run or [start]
        if end in run:
            joint = run.index(end)
            yield from [run[: joint + 1]] if joint else []
            yield [*run[joint:], end]
            run = []
        else:
            run.append(end)
    yield from [run] if len(run) > 1 else []


def _corners(piece: Sequence[Cell]) -> list[Cell]:
    """The piece without the cells that it runs straight through."""

    def bends(before: Cell, cell: Cell, after: Cell) -> bool:
        first, second = _move(before, cell), _move(cell, after)
        return bool(_turn(first, second)) or first[0] * second[0] + first[1] * second[1] < 0

    inner = [trio[1] for trio in zip(piece, piece[1:], piece[2:], strict=False) if bends(*trio)]
    if len(piece) == 1:
        return list(piece)
    if piece[0] == piece[-1] and not bends(piece[-2], piece[0], piece[1]):
        return inner + inner[:1]
    return [piece[0], *inner, piece[-1]]


def _region(piece: Sequence[Cell]) -> str:
    frame = box_around(tuple(piece))
    row, column = (sum(middle > third for third in _THIRDS) for middle in (frame.y, frame.x))
    return str(terms("pad")["regions"][row][column])


def _noun(key: str) -> str:
    return str(terms("nouns")[key][0])


def _figure(corners: Sequence[Cell]) -> tuple[str, list[str]]:
    """A piece's name and size, and more sentences if its name leaves too little to picture."""
    frame = box_around(tuple(corners))
    width, height = spoken(int(frame.width)), spoken(int(frame.height))
    if len(corners) == 1:
        return one(_noun("dot")), []
    if not frame.width or not frame.height:
        called = phrase("horizontal" if frame.width else "vertical", noun=_noun("line"))
        return phrase("path-straight", figure=one(called), length=width if frame.width else height), []
    if len(corners) == 2:
        return phrase("path-slant", moves=stroke_words(*corners)), []
    closed = corners[0] == corners[-1]
    called, details = _closed(corners) if closed else _open(corners), []
    key = "path-square" if called == _noun("square") else "path-size"
    if not called and closed:
        called, details = phrase("path-sides", number=spoken(len(corners) - 1)), _edges(corners)
    elif not called:
        called = _noun("bent")
        details = [phrase("path-route", region=_region(corners[:1]), moves=_route(corners))]
    called = phrase("path-closed", noun=called) if closed else called
    return phrase(key, figure=one(called), width=width, height=height), details


def _moves(corners: Sequence[Cell]) -> list[Cell]:
    return [_move(*stroke) for stroke in pairwise(corners)]


def _route(corners: Sequence[Cell]) -> str:
    return str(terms("then").join(stroke_words(*stroke) for stroke in pairwise(corners)))


def _edges(corners: Sequence[Cell]) -> list[str]:
    """A closed shape without a name, told as its top, its bottom and its two sides."""
    clockwise = sum(_turn(*stroke) for stroke in pairwise(corners)) > 0
    ring = list(corners[1:] if clockwise else corners[:0:-1])
    first = ring.index(min(ring))
    ring = ring[first:] + ring[: first + 1]
    upper_right, lower_right, lower_left = (
        max(range(1, len(ring)), key=lambda i: (ring[i][0] * across, ring[i][1] * down))
        for across, down in ((1, -1), (1, 1), (-1, 1))
    )
    if not upper_right <= lower_right <= lower_left:  # it crosses itself
        return [phrase("path-route", region=_region(ring[:1]), moves=_route(ring))]
    edges = {
        "top": ring[: upper_right + 1],
        "bottom": ring[lower_right : lower_left + 1][::-1],
        "left": ring[lower_left:][::-1],
        "right": ring[upper_right : lower_right + 1],
    }
    straight = [side for side, edge in edges.items() if len(edge) == 2 and 0 in _move(*edge)]
    sentences = []
    for side, edge in edges.items():
        if len(edge) > 1 and side not in straight:
            called = _open(edge)
            shaped = (
                phrase("path-is", figure=one(called)) if called else phrase("path-goes", moves=_route(edge))
            )
            sentences.append(terms("pad")["edges"][side].format(shaped=shaped))
    if straight:
        sides = listed(terms("pad")["sides"][side] for side in straight)
        sentences.append(phrase("path-flat", count=len(straight), sides=sides))
    return sentences


def _way(across: float, down: float) -> str:
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "down" if down > 0 else "up"


def _pointing(start: Cell, tip: Cell, end: Cell) -> str:
    """Which way a corner points, away from the line that joins its two ends."""
    base = _move(start, end)
    side = 1 if _turn(base, _move(start, tip)) > 0 else -1
    facing = terms("facings")[_way(-base[1] * side, base[0] * side)]
    return str(terms("manners")["triangle"].format(facing=facing))


def _closed(corners: Sequence[Cell]) -> str:
    """The name of a closed loop, or nothing if it has none."""
    moves = _moves(corners)
    turns = [_turn(*pair) for pair in pairwise([*moves, moves[0]])]
    convex = (all(turn > 0 for turn in turns) or all(turn < 0 for turn in turns)) and _winds_once(moves)
    level = [not (across and down) for across, down in moves]
    frame = box_around(tuple(corners))
    called = ""
    if len(moves) == 3 and sum(level) == 2:
        x, y = corners[(level.index(False) + 2) % 3]
        corner = f"{'upper' if y < frame.y else 'lower'}-{'left' if x < frame.x else 'right'}"
        called = f"{phrase('right-angled')} {phrase('right-angle', corner=terms('corners')[corner])}"
    elif len(moves) == 3:
        called = _noun("triangle")
        if any(level):
            base = level.index(True)
            called += " " + _pointing(corners[base], corners[(base + 2) % 3], corners[base + 1])
    elif len(moves) == 4 and convex:
        parallel = [i for i in (0, 1) if not _turn(moves[i], moves[i + 2])]
        lengths = [across * across + down * down for across, down in moves]
        if all(level):
            called = _noun("square" if frame.width == frame.height else "rectangle")
        elif len(parallel) == 2:
            called = _noun("diamond" if lengths[0] == lengths[1] else "parallelogram")
        elif parallel:
            short = min(parallel[0], parallel[0] + 2, key=lambda i: lengths[i])
            outward = 1 if turns[0] > 0 else -1
            side = terms("sides")[_way(moves[short][1] * outward, -moves[short][0] * outward)]
            called = f"{_noun('trapezoid')} {terms('manners')['trapezoid'].format(side=side)}"
    elif len(moves) >= 7 and convex:
        called = phrase("path-round")
    return called


def _winds_once(moves: Sequence[Cell]) -> bool:
    """False for a star, whose turns are all one way too."""
    rightward = [across > 0 for across, _ in moves if across]
    return sum(a != b for a, b in pairwise([*rightward, rightward[0]])) == 2


def _open(corners: Sequence[Cell]) -> str:
    """The name of an open run, or nothing if it has none."""
    moves = _moves(corners)
    turns = [_turn(*pair) for pair in pairwise(moves)]
    if not turns or not all(turns):
        return ""
    chord = _move(corners[0], corners[-1])
    if len(moves) == 2:
        return f"{phrase('path-angle')} {_pointing(*corners)}" if 0 in chord else ""
    if all(a * b < 0 for a, b in pairwise(turns)) and all(x * chord[0] + y * chord[1] > 0 for x, y in moves):
        short, long = sorted(map(abs, chord))
        if 2 * short > long:
            return phrase("path-falling" if chord[0] * chord[1] > 0 else "path-rising", noun=_noun("zigzag"))
        return phrase("horizontal" if long == abs(chord[0]) else "vertical", noun=_noun("zigzag"))
    if (
        0 not in chord
        or any(a * b < 0 for a, b in pairwise(turns))
        or not _winds_once([*moves, _move(corners[-1], corners[0])])
    ):
        return ""
    side = 1 if turns[0] > 0 else -1
    bulge = (chord[1] * side, -chord[0] * side)
    if len(moves) == 3 and all(0 in move for move in moves):
        opening = phrase("path-opening", side=terms("sides")[_way(-bulge[0], -bulge[1])])
        return f"{phrase('path-open', noun=_noun('rectangle'))} {opening}"
    return f"{_noun('arc')} {terms('manners')['arc'].format(facing=terms('facings')[_way(*bulge)])}"
