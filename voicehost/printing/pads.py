"""The pad's pages, for the eye and as braille."""

import textwrap
from functools import cache

from voicehost.core.grammar import line
from voicehost.core.pad import SIZE, Icon, Page, cell_name, pad
from voicehost.printing.braille import Chapter, translate
from voicehost.printing.paper import GREY, INK, PLUM, RULE, RUST, TEAL, Box, Paper, Type, tint
from voicehost.printing.parts import banner, game_name

LETTERS = [cell_name((column, 0))[0] for column in range(SIZE)]
_COLOURS = (TEAL, RUST, PLUM)
_LABELS = 7  # room for the column letters and row numbers
_TOP_ROWS = 3  # of a large page, on the first of its two sheets


def draw_pads(paper: Paper) -> None:
    for number, (page, colour) in enumerate(zip(pad().pages, _COLOURS, strict=True), 1):
        room = paper.new_page(landscape=paper.large)
        room = banner(paper, room, game_name("draw-the-line"), line("print.pad_page", page=number), colour)
        (_large_page if paper.large else _page)(paper, room, page, number, colour)


def pad_chapters() -> list[Chapter]:
    """For braille: each page as a grid of short labels to lay string on, and as a list. Then the icons."""
    chapters = []
    for number, page in enumerate(pad().pages, 1):
        head = line("print.pad_page", page=number)
        rows = [
            line("print.pad_row", row=row, icons=", ".join(map(_placed, LETTERS, icons)))
            for row, icons in enumerate(page.rows, 1)
        ]
        chapters += [Chapter(head, [], _braille_grid(page)), Chapter(head, [rows])]
    # Uncontracted, so that a label feels the same in the key as on the grid.
    return [*chapters, Chapter(line("print.key"), [key_lines(mimes=True)], may_contract=False)]


def key_lines(*, mimes: bool) -> list[str]:
    key = "print.key_with_mime" if mimes else "print.key_entry"
    return [
        line(key, label=labels()[icon.name], name=icon.name, noise=icon.noises[0], mime=icon.mime)
        for icon in sorted(pad().icons, key=lambda icon: labels()[icon.name])
    ]


@cache
def labels() -> dict[str, str]:
    """Three letters for each icon, since a whole name in braille is wider than a square of the pad."""
    chosen: dict[str, str] = {}
    for name in sorted((icon.name for icon in pad().icons), key=lambda name: (len(name), name)):
        letters = name.replace(" ", "")
        options = (letters[:2] + letter for letter in letters[2:])
        chosen[name] = next(label for label in options if label not in chosen.values())
    return chosen


def _placed(letter: str, icon: Icon) -> str:
    return f"{letter} {icon.name}"


def _braille_grid(page: Page) -> list[str]:
    rows = [["", *(letter.lower() for letter in LETTERS)]]
    rows += [[str(row), *(labels()[icon.name] for icon in icons)] for row, icons in enumerate(page.rows, 1)]
    cells = iter(translate([text for row in rows for text in row], contracted=False))
    # 30 cells in all, to fit the narrowest paper.
    header, *lines = [
        (next(cells).ljust(3) + "".join(next(cells).ljust(4) for _ in row[1:])).rstrip() for row in rows
    ]
    return [header, *(text for row in lines for text in ("", row, ""))]


def _page(paper: Paper, room: Box, page: Page, number: int, colour: str) -> None:
    foot = 17
    grid = Box(room.x + _LABELS, room.y + _LABELS - 2, room.width - _LABELS, room.height - _LABELS - foot)
    _letters(paper, grid, grid.y - _LABELS, colour)
    _rows(paper, grid, page, range(SIZE), colour)
    y = grid.bottom + 5
    paper.paragraph(grid.x, y, grid.width - 68, line("print.pad_how"), Type(8, colour=GREY))
    _crosses(paper, grid.right, y, colour)


def _large_page(paper: Paper, room: Box, page: Page, number: int, colour: str) -> None:
    """Two sheets, to be joined into one page of twice the size."""
    height, left = 44, room.x + _LABELS + 2
    grid = Box(left, room.bottom - height * _TOP_ROWS, room.right - left, height * _TOP_ROWS)
    paper.paragraph(room.x, room.y, room.width - 105, line("print.pad_join"), paper.type(10))
    _crosses(paper, room.right, room.y, colour)
    _letters(paper, grid, grid.y - _LABELS - 2, colour)
    _rows(paper, grid, page, range(_TOP_ROWS), colour)
    paper.line([(0, grid.bottom), (paper.width, grid.bottom)], INK, 0.3, dash=2)
    room = paper.new_page(landscape=True)
    grid = grid._replace(y=room.y, height=height * (SIZE - _TOP_ROWS))
    _rows(paper, grid, page, range(_TOP_ROWS, SIZE), colour)
    foot = line("print.pad_page", page=number)
    paper.text(grid.x, grid.bottom + 2, foot, paper.type(10, True, colour))


def _letters(paper: Paper, grid: Box, y: float, colour: str) -> None:
    for column, letter in enumerate(LETTERS):
        x = grid.x + (column + 0.5) * grid.width / SIZE
        paper.text(x, y, letter, paper.type(13, True, colour), "centre")


def _rows(paper: Paper, grid: Box, page: Page, rows: range, colour: str) -> None:
    width, height, style = grid.width / SIZE, grid.height / len(rows), paper.type(13, True, colour)
    for index, row in enumerate(rows):
        y = grid.y + index * height
        paper.text(grid.x - 2.5, y + (height - style.height) / 2, str(row + 1), style, "right")
        for column, icon in enumerate(page.rows[row]):
            box = Box(grid.x + column * width, y, width, height)
            if (row + column) % 2 == 0:
                paper.box(box, fill=tint(colour, 0.06))
            _icon(paper, box, icon, colour)
    paper.box(grid, edge=RULE)


def _icon(paper: Paper, box: Box, icon: Icon, colour: str) -> None:
    """Small and in colour, so that a pencil line stands out over it."""
    side = 21 if paper.large else 15
    name, noise = (Type(18, True), Type(14)) if paper.large else (Type(8, True), Type(7, colour=GREY))
    noises = [icon.noises[0]]
    if paper.large and paper.measure(noises[0], noise) > box.width - 2:
        noises = textwrap.wrap(noises[0], 10, break_long_words=False)
    y = box.y + (box.height - side - 1 - name.height - noise.height * (2 if paper.large else 1)) / 2
    paper.picture(icon.picture, Box(box.x, y, box.width, side), colour, side / (30 if paper.large else 38))
    y += side + 1
    for text, style in ((icon.name, name), *((text, noise) for text in noises)):
        fitted = paper.narrowed(text, style, box.width - 2)
        paper.text(box.middle, y + (style.height - fitted.height) * 0.78, text, fitted, "centre")
        y += style.height


def _crosses(paper: Paper, right: float, y: float, colour: str) -> None:
    """Three boxes for the team's Xs (D11)."""
    side, style = 9, paper.type(8, True, colour)
    left = right - 3 * (side + 2) + 2
    paper.text(left - 2, y + (side - style.height) / 2, line("print.crosses"), style, "right")
    for index in range(3):
        paper.box(Box(left + index * (side + 2), y, side, side), edge=colour, radius=1.5, weight=0.5)
