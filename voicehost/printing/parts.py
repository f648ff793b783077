"""What several kinds of page share."""

from dataclasses import dataclass

from voicehost.core.card import Card, Deck, Kind, Path
from voicehost.core.grammar import line, toml
from voicehost.core.pad import SIZE, cell_name
from voicehost.printing.paper import PLUM, RULE, RUST, TEAL, WHITE, Box, Paper, Type

GAMES = ("listen-up", "draw-the-line")
KIND_COLOURS = {Kind.DRAWING: TEAL, Kind.WORD: PLUM, Kind.SPEED: RUST}


@dataclass(frozen=True)
class Section:
    """A deck, as it is printed for one game."""

    game: str
    deck: Deck

    @property
    def has_kinds(self) -> bool:
        return self.game == "listen-up"

    @property
    def title(self) -> str:
        game, name = game_name(self.game), self.deck.name[:60]
        return name if game.casefold() in name.casefold() else line("print.title", game=game, deck=name)

    @property
    def edition(self) -> str:
        return line("print.edition", edition=self.deck.edition)

    @property
    def by_number(self) -> list[Card]:
        return sorted(self.deck.cards, key=lambda card: card.number)


def game_name(game: str) -> str:
    return str(toml("say/print")["games"][game])


def kind_name(card: Card) -> str:
    return line(f"print.{card.kind}_card")


def path_words(path: Path, *, capitals: bool = True) -> list[str]:
    """A sentence for each unconnected line. Braille is shorter without capitals."""
    lines = (" ".join(map(cell_name, cells)) for cells in path)
    return [
        line("print.next_line" if index else "print.first_line", cells=cells if capitals else cells.lower())
        for index, cells in enumerate(lines)
    ]


def draw_path(paper: Paper, path: Path, box: Box, colour: str) -> None:
    """The path on a pad in miniature, with a ring where each line starts."""
    step = min(box.width, box.height) / SIZE
    left, top = box.middle - step * (SIZE - 1) / 2, box.y + (box.height - step * (SIZE - 1)) / 2
    for column in range(SIZE):
        for row in range(SIZE):
            paper.dot(left + column * step, top + row * step, step / 10, RULE)
    lines = [[(left + column * step, top + row * step) for column, row in cells] for cells in path]
    for points in lines:
        paper.line(points, colour, step / 6)
    for points in lines:
        paper.dot(*points[0], step / 4, colour)
        paper.dot(*points[0], step / 9, WHITE)


def banner(paper: Paper, room: Box, left: str, right: str, colour: str) -> Box:
    """A page's heading. Gives the room below it."""
    style = Type(22 if paper.large else 16, True, WHITE)
    height = style.height + 5
    paper.box(room._replace(height=height), fill=colour, radius=3)
    paper.text(room.right - 5, room.y + 2.5, right, style, "right")
    fitted = paper.narrowed(left, style, room.width - paper.measure(right, style) - 16)
    paper.text(room.x + 5, room.y + (height - fitted.height) / 2, left, fitted)
    return Box(room.x, room.y + height + 4, room.width, room.height - height - 4)
