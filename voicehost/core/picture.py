"""A picture: named parts, built from geometric shapes on a square 100 wide, with y running down."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from voicehost.core.grammar import line, listed
from voicehost.core.problem import Problem

Point = tuple[float, float]
Stroke = tuple[Point, ...]

SIDE = 100
DOT_RADIUS = 1.2
FACINGS = {"up": 0, "right": 90, "down": 180, "left": 270}  # stored as degrees clockwise
MOST_REPEATS = 12  # of teeth, rays or corners: a listener loses count beyond that

# What follows each form's name. X and Y are the centre; width and height are as they lie on the page.
_BOX = ("x", "y", "width", "height")
FORMS: dict[str, tuple[str, ...]] = {
    "dot": ("x", "y"),
    "circle": ("x", "y", "radius"),
    "spiral": ("x", "y", "radius"),
    "rays": ("x", "y", "gap", "radius", "count"),
    "oval": (*_BOX, "tilt"),
    "rectangle": (*_BOX, "tilt"),
    "diamond": _BOX,
    "triangle": (*_BOX, "facing"),
    "trapezoid": (*_BOX, "facing"),
    "half-circle": (*_BOX, "facing"),
    "arc": (*_BOX, "facing"),
    "arcs": (*_BOX, "count", "facing"),
    "zigzag": (*_BOX, "count", "facing"),
    "wave": (*_BOX, "count", "facing"),
    "line": (),
    "polygon": (),
}
_LEAST_CORNERS = {"line": 2, "polygon": 3}  # these forms are lists of points
_OPTIONAL = ("tilt", "facing")
_LIMITS = {"tilt": (-90, 90), "count": (2, MOST_REPEATS), "x": (0, SIDE), "y": (0, SIDE), "gap": (0, SIDE)}
_ROUND = 48  # straight pieces in a full circle


@dataclass(frozen=True)
class Shape:
    form: str
    numbers: tuple[float, ...]


@dataclass(frozen=True)
class Part:
    name: str
    shapes: tuple[Shape, ...]


Picture = tuple[Part, ...]


def parse_shape(text: str) -> Shape:
    """A line of a deck, such as "circle 50 50 10" or "triangle 50 30 40 20 down"."""
    form, *given = text.lower().split() or [""]
    quoted = "".join(c for c in " ".join(text.split())[:60] if c.isprintable())
    if form not in FORMS:
        raise Problem("picture.form", shape=quoted, forms=listed(FORMS, "or"))
    fields = FORMS[form]
    if form in _LEAST_CORNERS:
        if len(given) % 2 or not _LEAST_CORNERS[form] <= len(given) // 2 <= MOST_REPEATS:
            raise Problem("picture.corners", shape=quoted, least=_LEAST_CORNERS[form], most=MOST_REPEATS)
        fields = ("x", "y") * (len(given) // 2)
    elif fields[-1] in _OPTIONAL and len(given) == len(fields) - 1:
        given.append("up" if fields[-1] == "facing" else "0")
    if len(given) != len(fields):
        names = (line("picture.optional", field=f) if f in _OPTIONAL else f for f in fields)
        raise Problem("picture.fields", shape=quoted, form=form, fields=listed(names))
    shape = Shape(form, tuple(_number(f, word, quoted) for f, word in zip(fields, given, strict=True)))
    if form == "rays" and shape.numbers[2] >= shape.numbers[3]:
        raise Problem("picture.gap", shape=quoted)
    left, top, right, bottom = bounds(outline(shape))
    if min(left, top) < -DOT_RADIUS or max(right, bottom) > SIDE + DOT_RADIUS:
        raise Problem("picture.outside", shape=quoted, side=SIDE)
    return shape


def _number(field: str, word: str, quoted: str) -> float:
    if field == "facing":
        if word not in FACINGS:
            raise Problem("picture.facing", shape=quoted, facings=listed(FACINGS, "or"))
        return float(FACINGS[word])
    least, most = _LIMITS.get(field, (1, SIDE))
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not least <= number <= most or (field == "count" and not number.is_integer()):
        key = "picture.whole" if field == "count" else "picture.number"
        raise Problem(key, shape=quoted, field=field, least=least, most=most)
    return number


def measures(shape: Shape) -> dict[str, float]:
    """A shape's numbers by their names in FORMS. A line or polygon has none."""
    return dict(zip(FORMS[shape.form], shape.numbers, strict=False))


def outline(shape: Shape) -> Stroke:
    """The shape as one run of points. A closed shape ends where it began.

    Rays are not one run: here they are joined through their centre, and `strokes` keeps them apart.
    """
    if shape.form in _LEAST_CORNERS:
        corners = tuple(zip(shape.numbers[::2], shape.numbers[1::2], strict=True))
        return corners + corners[:1] if shape.form == "polygon" else corners
    given = measures(shape)
    if shape.form == "rays":
        centre = (given["x"], given["y"])
        return tuple(point for _, tip in _rays(shape) for point in (centre, tip))
    across = 2 * given.get("radius", DOT_RADIUS)
    width, height = given.get("width", across), given.get("height", across)
    if given.get("facing", 0) % 180:
        width, height = height, width
    turn = math.radians(given.get("facing", given.get("tilt", 0)))
    cos, sin = math.cos(turn), math.sin(turn)
    stretched = ((x * width / 2, y * height / 2) for x, y in _pattern(shape.form, int(given.get("count", 1))))
    return tuple(
        (round(given["x"] + x * cos - y * sin, 2), round(given["y"] + x * sin + y * cos, 2))
        for x, y in stretched
    )


def shape_strokes(shape: Shape) -> tuple[Stroke, ...]:
    return _rays(shape) if shape.form == "rays" else (outline(shape),)


def strokes(picture: Picture) -> tuple[Stroke, ...]:
    """Every line of the picture, in drawing order."""
    return tuple(stroke for part in picture for shape in part.shapes for stroke in shape_strokes(shape))


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def along(stroke: Stroke, spacing: float) -> list[Point]:
    """Points on a stroke, its corners among them, no further apart than `spacing`."""
    points = list(stroke[:1])
    for (x, y), (to_x, to_y) in pairwise(stroke):
        count = max(1, math.ceil(math.hypot(to_x - x, to_y - y) / spacing))
        points += [(x + (to_x - x) * i / count, y + (to_y - y) * i / count) for i in range(1, count + 1)]
    return points


def _rays(shape: Shape) -> tuple[Stroke, ...]:
    x, y, gap, radius, count = shape.numbers
    angles = (math.tau * i / count for i in range(int(count)))
    return tuple(
        tuple((round(x + r * math.sin(a), 2), round(y - r * math.cos(a), 2)) for r in (gap, radius))
        for a in angles
    )


def _pattern(form: str, count: int) -> list[Point]:
    """The form facing up, in a box from -1 to 1."""
    circle = [(math.sin(math.tau * i / _ROUND), -math.cos(math.tau * i / _ROUND)) for i in range(_ROUND)]
    arc = [(y, 1 - 2 * x) for x, y in circle[: _ROUND // 2 + 1]]
    closed: dict[str, list[Point]] = {
        "dot": circle[::6],
        "circle": circle,
        "oval": circle,
        "rectangle": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
        "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
        "triangle": [(0, -1), (1, 1), (-1, 1)],
        "trapezoid": [(-0.6, -1), (0.6, -1), (1, 1), (-1, 1)],
        "half-circle": arc,
    }
    if form in closed:
        return closed[form] + closed[form][:1]
    if form == "spiral":
        turns = (circle * 3)[_ROUND // 2 :] + circle[:1]
        return [(x * i / len(turns), y * i / len(turns)) for i, (x, y) in enumerate(turns, 1)]
    if form == "zigzag":
        return [(i / count - 1, -1 if i % 2 else 1) for i in range(2 * count + 1)]
    if form == "wave":
        return [(i / (8 * count) - 1, -math.sin(math.tau * i / 16)) for i in range(16 * count + 1)]
    return [arc[0], *(((x + 1 + 2 * i) / count - 1, y) for i in range(count) for x, y in arc[1:])]
