"""The booklet, in which the holder of a secret looks up the number that the host calls."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.language.pictures.mind import gist, short_steps
from voicehost.printing.braille import Chapter, entry_range
from voicehost.printing.paper import BLUE, GREY, INK, RULE, TEAL, Box, Paper, Type, tint
from voicehost.printing.parts import (
    KIND_COLOURS,
    Section,
    banner,
    draw_path,
    game_name,
    kind_name,
    path_words,
)

_GUTTER = 8
_PADDING = 2.5


@dataclass(frozen=True)
class _Entry:
    card: Card
    lines: list[tuple[str, Type]]
    height: float


def draw_booklet(paper: Paper, section: Section) -> None:
    """Entries run down the columns in order of number, and each page is headed by its first and last."""
    waiting, page = deque(section.by_number), 0
    while waiting:
        page += 1
        room = banner(paper, paper.new_page(), section.title, section.edition, _colour(section))
        style, drawn = paper.type(12, True, _colour(section)), []
        below = room._replace(y=room.y + style.height, height=room.height - style.height)
        for column in _columns(paper, section, below, page):
            drawn += _fill(paper, section, column, waiting)
        if drawn:
            paper.text(
                room.right, room.y - 2, line("print.entries", range=entry_range(drawn)), style, "right"
            )
        elif page > 1:
            raise Problem("print.crowded", text=waiting[0].answer)


def _fill(paper: Paper, section: Section, column: Box, waiting: deque[Card]) -> list[int]:
    """Draws as many entries as fit, and gives their numbers."""
    y, drawn = column.y, []
    while waiting and y + (entry := _entry(paper, section, waiting[0], column.width)).height <= column.bottom:
        _draw_entry(paper, section, entry, Box(column.x, y, column.width, entry.height))
        drawn.append(waiting.popleft().number)
        y += entry.height
    return drawn


def booklet_chapter(section: Section) -> Chapter:
    """For braille: the same entries, with each drawing told in words."""
    entries = [[section.title, section.edition, _how(section)]]
    for card in section.by_number:
        key = "print.entry_with_kind" if section.has_kinds else "print.entry"
        entry = [line(key, number=card.number, answer=card.answer, kind=kind_name(card))]
        if not section.has_kinds:
            entry += path_words(card.path, capitals=False)
        if section.has_kinds and card.picture:
            entry += [gist(card), *(step.private for step in short_steps(card))]
        elif card.gist:
            entry.append(card.gist)
        entries.append(entry)
    numbers = [0, *(card.number for card in section.by_number)]
    return Chapter(game_name(section.game), entries, numbers=numbers)


def _how(section: Section) -> str:
    return line("print.booklet_how", edition=section.deck.edition)


def _parts(card: Card) -> str:
    return line("print.parts", parts=", ".join(part.name for part in card.picture))


def _columns(paper: Paper, section: Section, room: Box, page: int) -> Iterator[Box]:
    count, small = 1 if paper.large else 2, paper.type(9, colour=GREY)
    paper.text(
        room.middle, room.bottom - small.height, line("print.booklet_page", page=page), small, "centre"
    )
    top = room.y
    if page == 1:
        top = paper.paragraph(room.x, top, room.width, _how(section), paper.type(10)) + 3
    width = (room.width - _GUTTER * (count - 1)) / count
    for index in range(count):
        yield Box(room.x + index * (width + _GUTTER), top, width, room.bottom - small.height - 1 - top)


def _colour(section: Section) -> str:
    return TEAL if section.has_kinds else BLUE


def _number_type(paper: Paper) -> Type:
    return paper.type(14, True)


def _margin(paper: Paper, section: Section) -> float:
    return paper.measure(str(max(len(section.deck.cards), 99)), _number_type(paper)) + 6


def _figure(paper: Paper, section: Section, card: Card) -> float:
    """The side of the entry's picture or path, if it has one."""
    shown = card.picture if section.has_kinds else card.path
    return (30 if section.has_kinds else 22) * (2 if paper.large else 1) if shown else 0


def _entry(paper: Paper, section: Section, card: Card, width: float) -> _Entry:
    figure = _figure(paper, section, card)
    width -= _margin(paper, section) + figure + 2
    name = paper.narrowed(max(card.answer.split(), key=len)[:16], paper.type(13, True), width)
    texts, small = [(card.answer, name)], paper.type(8, colour=GREY)
    if section.has_kinds:
        texts.append((kind_name(card), paper.type(9, True, KIND_COLOURS[card.kind])))
        texts += [(_parts(card), small)] if card.picture else []
    else:
        texts += [(words, small) for words in path_words(card.path)]
    lines = [(row, style) for text, style in texts for row in paper.wrap(text, style, width)]
    return _Entry(card, lines, max(figure, sum(style.height for _, style in lines) + 1) + 2 * _PADDING)


def _draw_entry(paper: Paper, section: Section, entry: _Entry, box: Box) -> None:
    card, margin, number = entry.card, _margin(paper, section), _number_type(paper)
    paper.line([(box.x, box.y), (box.right, box.y)], RULE, 0.25)
    y = box.y + _PADDING
    badge = Box(box.x, y - 0.5, margin - 3, number.height + 1)
    paper.box(badge, fill=tint(_colour(section), 0.14), radius=1.8)
    paper.text(badge.middle, y, str(card.number), number, "centre")
    for text, style in entry.lines:
        paper.text(box.x + margin, y + 0.3, text, style)
        y += style.height
    if side := _figure(paper, section, card):
        frame = Box(box.right - side, box.y + _PADDING, side, side)
        if section.has_kinds:
            paper.picture(card.picture, frame, INK, side / 60)
        else:
            draw_path(paper, card.path, frame, BLUE)
