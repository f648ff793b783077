"""Pictures and pads for swell paper: bold black outlines, with braille drawn at its real size."""

from collections.abc import Iterator, Sequence

from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.pad import SIZE, pad
from voicehost.core.picture import SIDE, Part, Picture, Shape
from voicehost.core.problem import Problem
from voicehost.printing.braille import ALPHABET, translate, wrap
from voicehost.printing.cards import pictured
from voicehost.printing.pads import LETTERS, key_lines, labels
from voicehost.printing.paper import BLACK, Box, Paper
from voicehost.printing.parts import Section, kind_name, path_words

# Millimetres, as on an embossed page.
_DOT, _DOT_STEP, _CELL_STEP, _LINE_STEP = 1.5, 2.5, 6.1, 10
_OUTLINE, _ANCHOR, _LABEL_OFFSET = 1.6, 5, 4
_LEAST_PICTURE = 100


def draw_tactile_pictures(paper: Paper, section: Section, *, contracted: bool) -> None:
    """One to a page, in the booklet's order."""
    cards = pictured(section)
    captions = [_captions(section, card) for card in cards]
    cells = iter(translate([text for texts in captions for text in texts], contracted=contracted))
    for card, texts in zip(cards, captions, strict=True):
        room = paper.new_page().inset(3)
        rows = [row for _ in texts for row in wrap(next(cells), int(room.width / _CELL_STEP))]
        top = _lines(paper, room, rows) + 4
        frame = Box(room.x, top, room.width, min(room.width, room.bottom - top))
        if frame.height < _LEAST_PICTURE:
            raise Problem("print.crowded", text=card.answer)
        paper.picture(card.picture if section.has_kinds else _on_grid(card), frame, BLACK, _OUTLINE)


def draw_tactile_pads(paper: Paper, *, contracted: bool) -> None:
    """A square grid of anchor dots, so that a drawing keeps its shape. A finger cannot read a small icon."""
    short = dict(zip(labels(), translate(list(labels().values()), contracted=False), strict=True))
    letters = translate([letter.lower() for letter in LETTERS], contracted=False)
    numbers = translate([str(row + 1) for row in range(SIZE)])
    for number, page in enumerate(pad().pages, 1):
        room = paper.new_page()
        top = _lines(paper, room, translate([line("print.pad_page", page=number)], contracted=contracted))
        left, top = room.x + 3 * _CELL_STEP, top + 2 * _LINE_STEP
        pitch = (room.right - left - _LABEL_OFFSET - 3 * _CELL_STEP) / (SIZE - 1)
        for column, letter in enumerate(letters):
            _centred(paper, left + column * pitch, top - 1.5 * _LINE_STEP, letter)
        for row, icons in enumerate(page.rows):
            y = top + row * pitch
            _braille(paper, room.x, y - _DOT_STEP - _DOT / 2, numbers[row])
            for column, icon in enumerate(icons):
                x = left + column * pitch
                paper.dot(x, y, _ANCHOR / 2, BLACK)
                # Below and to the right, so that a string along a row or column covers no label.
                _braille(paper, x + _LABEL_OFFSET, y + _LABEL_OFFSET + 1, short[icon.name])
    key = translate([line("print.key"), *key_lines(mimes=False)], contracted=False)
    rows = [row for cells in key for row in wrap(cells, int(room.width / _CELL_STEP))]
    for page_rows in _batches(rows, int(room.height / _LINE_STEP)):
        _lines(paper, paper.new_page(), page_rows)


def _captions(section: Section, card: Card) -> list[str]:
    head = line("print.caption", number=card.number, answer=card.answer)
    if section.has_kinds:
        return [head, f"{kind_name(card)}. {section.edition}"]
    return [head, section.edition, *path_words(card.path, capitals=False)]


def _on_grid(card: Card) -> Picture:
    """A path as a picture, with a dot for each icon of the pad."""
    at = [(index + 0.5) * SIDE / SIZE for index in range(SIZE)]
    dots = [Shape("dot", (x, y)) for x in at for y in at]
    lines = [Shape("line", tuple(at[index] for cell in cells for index in cell)) for cells in card.path]
    return (Part(card.answer, (*dots, *lines)),)


def _batches(rows: list[str], size: int) -> Iterator[list[str]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _lines(paper: Paper, room: Box, rows: Sequence[str]) -> float:
    for index, cells in enumerate(rows):
        _braille(paper, room.x, room.y + index * _LINE_STEP, cells)
    return room.y + len(rows) * _LINE_STEP


def _centred(paper: Paper, x: float, y: float, cells: str) -> None:
    _braille(paper, x - ((len(cells) - 1) * _CELL_STEP + _DOT_STEP + _DOT) / 2, y, cells)


def _braille(paper: Paper, x: float, y: float, cells: str) -> None:
    for index, cell in enumerate(cells):
        for dot in range(6):
            if ALPHABET.index(cell) >> dot & 1:
                across, down = index * _CELL_STEP + dot // 3 * _DOT_STEP, dot % 3 * _DOT_STEP
                paper.dot(x + _DOT / 2 + across, y + _DOT / 2 + down, _DOT / 2, BLACK)
