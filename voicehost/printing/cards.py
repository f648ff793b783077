"""Cards to cut out, and sheets of their pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicehost.core.card import Card, Side
from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.printing.paper import BLUE, GREY, INK, PINK, RULE, TEAL, WHITE, Box, Paper, Type, tint
from voicehost.printing.parts import KIND_COLOURS, Section, banner, draw_path, game_name, kind_name

# All of this fits inside the margins of both A4 and Letter, so cards from either can be shuffled together.
_WIDTH, _HEIGHT = 186, 249
_SMALLEST = 5  # points
_SIDE_COLOURS = {Side.PINK: PINK, Side.BLUE: BLUE, None: TEAL}


def draw_cards(paper: Paper, section: Section) -> None:
    if section.has_kinds:
        across = 2 if paper.large else 3
        places = _places(paper, across, across, line("print.cut"))
        for card, box in zip(section.deck.cards, places, strict=False):
            _cut_line(paper, box)
            _listen_up_card(paper, card, box.inset(2.5))
        return
    sided = any(card.side for card in section.deck.cards)
    places = _places(paper, 1, 3 if paper.large else 5, line("print.cut_and_fold" if sided else "print.cut"))
    for (pair, folds), box in zip(_pairs(section.deck.cards), places, strict=False):
        halves = [Box(x, box.y, box.width / 2, box.height) for x in (box.x, box.middle)][: len(pair)]
        for outline in [box] if folds else halves:
            _cut_line(paper, outline)
        if folds:
            paper.line([(box.middle, box.y), (box.middle, box.bottom)], GREY, 0.2, dash=1.5)
        for card, half in zip(pair, halves, strict=True):
            _draw_the_line_side(paper, card, half.inset(2.5))


def draw_pictures(paper: Paper, section: Section) -> None:
    """Every picture with its booklet number and name."""
    across, down = (2, 2) if paper.large else (4, 5)
    for index, card in enumerate(pictured(section)):
        row, column = divmod(index % (across * down), across)
        if not row and not column:
            room = banner(paper, paper.new_page(), section.title, section.edition, TEAL)
        width, height = room.width / across, room.height / down
        box = Box(room.x + column * width, room.y + row * height, width, height).inset(1.5)
        paper.box(box, edge=RULE, radius=3)
        box, caption = box.inset(3), 24 if paper.large else 9
        frame = box._replace(height=box.height - caption)
        if section.has_kinds:
            paper.picture(card.picture, frame, INK, box.width / 60)
        else:
            draw_path(paper, card.path, frame, BLUE)
        text = line("print.caption", number=card.number, answer=card.answer)
        _fill(paper, Box(box.x, frame.bottom, box.width, caption + 2), card, [(text, paper.type(9, True))])


def pictured(section: Section) -> list[Card]:
    return [card for card in section.by_number if (card.picture if section.has_kinds else card.path)]


def _places(paper: Paper, across: int, down: int, advice: str) -> Iterator[Box]:
    width, height = _WIDTH / across, _HEIGHT / down
    while True:
        room = paper.new_page()
        paper.text(room.middle, room.y + _HEIGHT + 2, advice, paper.type(8, colour=GREY), "centre")
        for row in range(down):
            for column in range(across):
                yield Box(room.middle - _WIDTH / 2 + column * width, room.y + row * height, width, height)


def _pairs(cards: Sequence[Card]) -> Iterator[tuple[Sequence[Card], bool]]:
    """Rows of one or two words, and whether the two are the sides of one card."""

    def two_sided(index: int) -> bool:
        return [card.side for card in cards[index : index + 2]] == [Side.PINK, Side.BLUE]

    index = 0
    while index < len(cards):
        pair = cards[index : index + (1 if two_sided(index + 1) else 2)]
        yield pair, two_sided(index)
        index += len(pair)


def _cut_line(paper: Paper, box: Box) -> None:
    paper.box(box, edge=RULE, weight=0.2)


def _frame(paper: Paper, box: Box, heading: str, colour: str) -> Box:
    """A card's border and heading. Gives the room inside."""
    style = paper.type(10, True, WHITE)
    band = style.height + 3.5
    paper.box(box, fill=colour, radius=4)
    inside = Box(box.x + 1, box.y + band, box.width - 2, box.height - band - 1)
    paper.box(inside, fill=WHITE, radius=3.2)
    paper.text(box.middle, box.y + 1.8, heading, style, "centre")
    return inside.inset(3)


def _listen_up_card(paper: Paper, card: Card, box: Box) -> None:
    colour = KIND_COLOURS[card.kind]
    room = _frame(paper, box, kind_name(card), colour)
    style = paper.type(7, colour=GREY)
    points = paper.wrap(line(f"print.{card.kind}_points"), style, room.width)
    room = room._replace(height=room.height - len(points) * style.height)
    for index, text in enumerate(points):
        paper.text(room.middle, room.bottom + 1 + index * style.height, text, style, "centre")
    if card.picture:
        frame = room._replace(height=room.height * 0.78)
        paper.picture(card.picture, frame, INK, frame.height / 60)
        room = Box(room.x, frame.bottom, room.width, room.height - frame.height)
    else:
        paper.box(room._replace(height=room.height - 1.5), fill=tint(colour), radius=2)
        room = room.inset(2)
    _fill(paper, room, card, [(card.answer, paper.type(15 if card.picture else 19, True))])


def _draw_the_line_side(paper: Paper, card: Card, box: Box) -> None:
    colour = _SIDE_COLOURS[card.side]
    room = _frame(
        paper, box, line(f"print.{card.side}_side") if card.side else game_name("draw-the-line"), colour
    )
    if card.path:
        side = 26 if paper.large else 28
        if paper.large:  # large words need the whole width
            draw_path(paper, card.path, Box(room.x, room.bottom - side + 2, room.width, side), colour)
            room = room._replace(height=room.height - side + 2)
        else:
            draw_path(paper, card.path, Box(room.right - side, room.y, side, room.height), colour)
            room = room._replace(width=room.width - side - 2)
    hint = line("print.hint", hint=card.hint) if card.hint else ""
    _fill(paper, room, card, [(card.answer, paper.type(18, True)), (hint, paper.type(9, colour=GREY))])


def _fill(paper: Paper, box: Box, card: Card, texts: list[tuple[str, Type]]) -> None:
    """Centres texts in the box, as near their sizes as fits, and breaks a word only if it is very long."""
    texts = [
        (text, paper.narrowed(max(text.split(), key=len)[:20], style, box.width))
        for text, style in texts
        if text
    ]
    while True:
        lines = [(row, style) for text, style in texts for row in paper.wrap(text, style, box.width)]
        height = sum(style.height for _, style in lines)
        if height <= box.height:
            break
        largest = max(style.points for _, style in texts) * 0.93
        if largest < _SMALLEST:
            raise Problem("print.crowded", text=card.answer)
        texts = [(text, replace(style, points=min(style.points, largest))) for text, style in texts]
    y = box.y + (box.height - height) / 2
    for row, style in lines:
        paper.text(box.middle, y, row, style, "centre")
        y += style.height
