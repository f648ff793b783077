"""The sheet of what to say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicehost.core.grammar import line, toml
from voicehost.printing.braille import Chapter
from voicehost.printing.paper import BLUE, GREY, INK, PLUM, RULE, TEAL, Box, Paper, Type, tint
from voicehost.printing.parts import banner

_COLOURS = {None: PLUM, "listen-up": TEAL, "draw-the-line": BLUE}
_GUTTER = 7


@dataclass(frozen=True)
class Topic:
    game: str | None
    heading: str
    advice: str
    rows: list[tuple[str, str]]  # what to say, and what it does


def topics(games: Sequence[str], wake_word: str, *, by_ear: bool = False) -> list[Topic]:
    def filled(text: str) -> str:
        return text.format(wake=wake_word, Wake=wake_word.capitalize())

    return [
        Topic(
            topic.get("game"),
            topic["heading"],
            filled(topic["advice"]),
            [(filled(row["say"]), row["does"]) for row in topic["rows"]],
        )
        for name, topic in toml("say/print")["sheet"].items()
        if topic.get("game") in (None, *games) and (by_ear or not topic.get("by_ear"))
    ]


def sheet_chapter(shown: Sequence[Topic]) -> Chapter:
    entries = [
        [
            topic.heading,
            topic.advice,
            *(line("print.sheet_row", say=say, does=does) for say, does in topic.rows),
        ]
        for topic in shown
    ]
    return Chapter(line("print.sheet_title"), entries)


def draw_sheet(paper: Paper, shown: Sequence[Topic]) -> None:
    """One page. Large print takes as many as it needs."""
    room = _page(paper)
    y = room.y
    across, padding = (1, 0.6) if paper.large else (2, 2.4)
    width = (room.width - _GUTTER * (across - 1)) / across
    for topic in shown:
        colour = _COLOURS[topic.game]
        say, does = paper.type(10, True, colour), paper.type(8.5, colour=GREY)
        if paper.large and y > room.y:
            y = _page(paper).y
        y = _heading(paper, Box(room.x, y, room.width, 0), topic, colour)
        for rows in _across(topic.rows, across):
            cells = [_lines(paper, row, say, does, width - 3) for row in rows]
            height = max(sum(style.height for _, style in cell) for cell in cells) + padding
            if y + height > room.bottom:
                y = _page(paper).y
            for index, cell in enumerate(cells):
                x, top = room.x + index * (width + _GUTTER), y + padding / 2
                for text, style in cell:
                    paper.text(x + 3, top, text, style)
                    top += style.height
                paper.line([(x + 3, y + height), (x + width, y + height)], RULE, 0.15)
            y += height
        y += 3.5


def _page(paper: Paper) -> Box:
    return banner(paper, paper.new_page(), line("print.sheet_title"), "voicehost", INK)


def _heading(paper: Paper, at: Box, topic: Topic, colour: str) -> float:
    heading, advice = paper.type(12, True, colour), paper.type(8.5)
    rows = paper.wrap(topic.advice, advice, at.width - 6)
    box = at._replace(height=heading.height + len(rows) * advice.height + 3)
    paper.box(box, fill=tint(colour), radius=2)
    paper.text(box.x + 3, box.y + 1.2, topic.heading, heading)
    paper.paragraph(box.x + 3, box.y + 1.4 + heading.height, at.width - 6, topic.advice, advice)
    return box.bottom + 0.5


def _across(rows: list[tuple[str, str]], count: int) -> Iterator[list[tuple[str, str]]]:
    """Rows side by side, so that each column reads downward."""
    down = -(-len(rows) // count)
    return (rows[start::down] for start in range(down))


def _lines(paper: Paper, row: tuple[str, str], say: Type, does: Type, width: float) -> list[tuple[str, Type]]:
    texts = ((line("print.quoted", say=row[0]), say), (row[1], does))
    return [(part, style) for text, style in texts for part in paper.wrap(text, style, width)]
