"""A picture for the eye: as SVG, and as characters for a terminal."""

import math
from html import escape
from itertools import pairwise

from voicehost.core.picture import DOT_RADIUS, SIDE, Picture, Shape, Stroke, along, shape_strokes


def svg(picture: Picture, *, stroke: float = 2.0, title: str = "") -> str:
    """Outlines in the colour of the text around them. Without a title, screen readers skip it."""
    # XML has no way to write most control characters.
    label = escape("".join(c for c in " ".join(title.split()) if c.isprintable()))
    role = 'role="img"' if label else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" {role} fill="none" '
        f'stroke="currentColor" stroke-width="{stroke:g}" stroke-linecap="round" stroke-linejoin="round">'
        + (f"<title>{label}</title>" if label else "")
        + "".join(_element(shape) for part in picture for shape in part.shapes)
        + "</svg>"
    )


def _element(shape: Shape) -> str:
    if shape.form == "dot":
        x, y = shape.numbers
        return f'<circle cx="{x:g}" cy="{y:g}" r="{DOT_RADIUS:g}" fill="currentColor"/>'
    runs = ("M" + " ".join(f"{x:g},{y:g}" for x, y in run) for run in shape_strokes(shape))
    return f'<path d="{"".join(runs)}"/>'


def characters(picture: Picture, width: int = 44) -> str:
    """Plain ASCII, at most `width` wide, without empty lines above or below."""
    width = max(width, 2)
    height = max(width // 2, 2)  # a character is about twice as tall as it is wide
    page = [[" "] * width for _ in range(height)]

    def put(x: float, y: float, mark: str) -> None:
        column, row = int(x * width / SIDE), int(y * height / SIDE)
        page[min(max(row, 0), height - 1)][min(max(column, 0), width - 1)] = mark

    shapes = [shape for part in picture for shape in part.shapes]
    for shape in shapes:
        for run in shape_strokes(shape):
            for piece in pairwise(run if shape.form != "dot" else ()):
                for x, y in along(piece, SIDE / width / 2):
                    put(x, y, _mark(piece, y * height / SIDE % 1))
    for x, y in (shape.numbers for shape in shapes if shape.form == "dot"):
        put(x, y, "o")
    return "\n".join("".join(row).rstrip() for row in page).strip("\n")


def _mark(piece: Stroke, depth: float) -> str:
    """The character that runs most like a straight piece, `depth` of the way down its row."""
    (x, y), (to_x, to_y) = piece
    angle = math.degrees(math.atan2(y - to_y, to_x - x)) % 180
    if angle < 8 or angle > 172:
        return "_" if depth > 0.7 else "-"
    if angle < 35 or angle > 145:
        return "'" if depth < 0.3 else "." if depth > 0.7 else "-"
    return "/" if angle < 75 else "|" if angle <= 105 else "\\"
