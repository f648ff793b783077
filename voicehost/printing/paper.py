"""A PDF to draw on, in millimetres from the top left. Text is only ever drawn, never parsed as markup."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from voicehost.core.picture import DOT_RADIUS, SIDE, Picture, Point, shape_strokes
from voicehost.printing.fonts import Fonts

SIZES = {"a4": A4, "letter": LETTER}
MARGIN = 10
LARGE = 18  # points: the usual size of large print

# Each colour but RULE has a contrast of 4.5 or more against white, and never carries a meaning alone.
INK, GREY, RULE, WHITE, BLACK = "#1c2333", "#555c6b", "#c5cad3", "#ffffff", "#000000"
TEAL, RUST, PLUM, PINK, BLUE = "#0b6e75", "#b4480b", "#6a3d9a", "#bf1f66", "#1a5cb8"

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Type:
    points: float
    bold: bool = False
    colour: str = INK

    @property
    def height(self) -> float:
        """Of one line, with its spacing."""
        return float(self.points * 1.25 / mm)


def tint(colour: str, strength: float = 0.1) -> str:
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()


class Paper:
    def __init__(self, title: str, size: str, fonts: Fonts, *, large: bool = False) -> None:
        self.large = large
        self.pages = 0
        self._size, self._fonts, self._file = SIZES[size], fonts, io.BytesIO()
        self.width: float = self._size[0] / mm
        self.height: float = self._size[1] / mm
        self._canvas = Canvas(
            self._file, invariant=True, lang="en", initialFontName=fonts.name_for("", False)
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("voicehost")
        self._canvas.setViewerPreference("PrintScaling", "None")  # braille is unreadable if shrunk to fit

    def new_page(self, *, landscape: bool = False) -> Box:
        """Starts a page, and gives the room inside its margins."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        size = self._size[::-1] if landscape else self._size
        self.width, self.height = size[0] / mm, size[1] / mm
        self._canvas.setPageSize(size)
        self._canvas.setLineCap(1)
        self._canvas.setLineJoin(1)
        return Box(0, 0, self.width, self.height).inset(MARGIN)

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def type(self, points: float, bold: bool = False, colour: str = INK) -> Type:
        """In large print, nothing is small and nothing is grey."""
        if self.large:
            return Type(max(LARGE, points * 1.5), bold, INK if colour == GREY else colour)
        return Type(points, bold, colour)

    def measure(self, text: str, style: Type) -> float:
        return float(stringWidth(text, self._fonts.name_for(text, style.bold), style.points) / mm)

    def wrap(self, text: str, style: Type, width: float) -> list[str]:
        self._fonts.name_for(text, style.bold)  # so that a refusal quotes the whole text
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}", style) <= width:
                lines[-1] += f" {word}"
            elif self.measure(word, style) <= width:
                lines.append(word)
            else:
                lines.append("")
                for letter in word:
                    if self.measure(lines[-1] + letter, style) > width:
                        lines.append("")
                    lines[-1] += letter
        return lines

    def narrowed(self, text: str, style: Type, width: float) -> Type:
        """The style, made smaller if the text would not fit on one line."""
        return replace(style, points=style.points * min(1, 0.999 * width / (self.measure(text, style) or 1)))

    def text(self, x: float, y: float, text: str, style: Type, align: Align = "left") -> None:
        """One line, whose top is at y."""
        x -= self.measure(text, style) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(self._fonts.name_for(text, style.bold), style.points)
        self._canvas.setFillColor(style.colour)
        self._canvas.drawString(*self._at(x, y + style.height * 0.78), text)

    def paragraph(self, x: float, y: float, width: float, text: str, style: Type) -> float:
        """Wrapped text. Gives the y below it."""
        for row in self.wrap(text, style, width):
            self.text(x, y, row, style)
            y += style.height
        return y

    def box(
        self, box: Box, *, fill: str = "", edge: str = "", radius: float = 0, weight: float = 0.3
    ) -> None:
        self._pen(edge or INK, weight)
        self._canvas.setFillColor(fill or WHITE)
        corner = self._at(box.x, box.bottom)
        self._canvas.roundRect(
            *corner, box.width * mm, box.height * mm, radius * mm, stroke=bool(edge), fill=bool(fill)
        )

    def line(self, points: Iterable[Point], colour: str, weight: float, *, dash: float = 0) -> None:
        self._pen(colour, weight, dash)
        first, *rest = (self._at(x, y) for x, y in points)
        path = self._canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        self._canvas.drawPath(path)

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self._canvas.setFillColor(colour)
        self._canvas.circle(*self._at(x, y), radius * mm, stroke=0, fill=1)

    def picture(self, picture: Picture, box: Box, colour: str, weight: float) -> None:
        """As large as fits, in the middle of the box."""
        side = min(box.width, box.height)
        left, top, scale = box.middle - side / 2, box.y + (box.height - side) / 2, side / SIDE
        for shape in (shape for part in picture for shape in part.shapes):
            if shape.form == "dot":
                x, y = shape.numbers
                self.dot(left + x * scale, top + y * scale, DOT_RADIUS * scale + weight / 2, colour)
            else:
                for stroke in shape_strokes(shape):
                    self.line(((left + x * scale, top + y * scale) for x, y in stroke), colour, weight)

    def _pen(self, colour: str, weight: float, dash: float = 0) -> None:
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(weight * mm)
        self._canvas.setDash([dash * mm, dash * mm] if dash else [])

    def _at(self, x: float, y: float) -> Point:
        return x * mm, (self.height - y) * mm
