"""The places on a shape that a leader can name: its top, its upper left, the end of a line."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voicehost.core.picture import FORMS, SIDE, Point, Shape, Stroke, bounds, measures, outline

SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
CORNERS = {"upper-left": (-1, -1), "upper-right": (1, -1), "lower-left": (-1, 1), "lower-right": (1, 1)}
# Each spot lies where a line from the center, toward this point of the shape's box, leaves the shape.
TOWARD: dict[str, Point] = {
    **SIDES,
    **CORNERS,
    "top-leftward": (-0.5, -1),
    "top-rightward": (0.5, -1),
    "bottom-leftward": (-0.5, 1),
    "bottom-rightward": (0.5, 1),
    "left-upward": (-1, -0.5),
    "left-downward": (-1, 0.5),
    "right-upward": (1, -0.5),
    "right-downward": (1, 0.5),
}
_ALONG = (0, 0.15, 1 / 3, 2 / 3, 0.85, 1)
_RAGGED = ("arcs", "zigzag", "wave", "rays", "spiral")  # no one edge to point at, so their box serves
_ALIKE = 1.5  # outlines that keep this close look the same


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    def at(self, across: float, down: float) -> Point:
        """A point of the box, whose edges are at -1 and 1."""
        return self.x + across * self.width / 2, self.y + down * self.height / 2

    def holds(self, other: "Box") -> bool:
        return (
            abs(other.x - self.x) <= (self.width - other.width) / 2 + _ALIKE
            and abs(other.y - self.y) <= (self.height - other.height) / 2 + _ALIKE
        )


def box_around(points: Stroke) -> Box:
    left, top, right, bottom = bounds(points)
    return Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


@lru_cache(maxsize=1024)
def box(shape: Shape) -> Box:
    given = measures(shape)
    if "radius" in given:
        return Box(given["x"], given["y"], 2 * given["radius"], 2 * given["radius"])
    return box_around(outline(shape))


@lru_cache(maxsize=1024)
def spots(shape: Shape) -> dict[str, Point]:
    """By their keys in say/geometry.toml."""
    frame, points = box(shape), outline(shape)
    if shape.form == "dot":
        return {"itself": frame.at(0, 0)}
    if shape.form == "line":
        return _on_line(points) if len(points) == 2 else {"start": points[0], "end": points[-1]}
    if shape.form == "polygon":
        return _on_polygon(points[1:])
    edge = () if shape.form in _RAGGED else points + points[:1]
    return {"center": frame.at(0, 0)} | {
        name: _leaving(edge, frame.at(0, 0), frame.at(*toward)) for name, toward in TOWARD.items()
    }


def _on_line(ends: Stroke) -> dict[str, Point]:
    frame = box_around(ends)
    found = {"middle": frame.at(0, 0)}
    for name, axis, clear in (
        ("down", 1, frame.height > frame.width / 2),
        ("across", 0, frame.width > frame.height / 2),
    ):
        if clear:
            (x, y), (to_x, to_y) = ends if ends[0][axis] < ends[1][axis] else ends[::-1]
            found |= {f"{name}-{i}": (x + (to_x - x) * t, y + (to_y - y) * t) for i, t in enumerate(_ALONG)}
    return found


def _on_polygon(corners: Stroke) -> dict[str, Point]:
    found = {}
    for side, (across, down) in SIDES.items():
        *_, (second, _), (furthest, corner) = sorted((x * across + y * down, (x, y)) for x, y in corners)
        if furthest - second > 2 * _ALIKE:
            found[f"{side}-corner"] = corner
    return found


def _leaving(edge: Stroke, center: Point, target: Point) -> Point:
    across, down = target[0] - center[0], target[1] - center[1]
    reaches = []
    for (x, y), (to_x, to_y) in pairwise(edge):
        slant = across * (to_y - y) - down * (to_x - x)
        if slant and -0.01 <= ((x - center[0]) * down - (y - center[1]) * across) / slant <= 1.01:
            reaches.append(((x - center[0]) * (to_y - y) - (y - center[1]) * (to_x - x)) / slant)
    reach = max(reaches, default=1)
    return center[0] + across * reach, center[1] + down * reach


def centered(shape: Shape, x: float, y: float) -> Shape:
    frame = box(shape)
    shifts = (x - frame.x, y - frame.y)
    placed = 2 if FORMS[shape.form] else len(shape.numbers)
    return Shape(shape.form, tuple(n + shifts[i % 2] * (i < placed) for i, n in enumerate(shape.numbers)))


def shrunk(shape: Shape, scale: float) -> Shape:
    """The shape on a page that is scaled about its middle."""
    numbers = []
    for field, number in zip(_fields(shape), shape.numbers, strict=True):
        fixed = SIDE / 2 if field in ("x", "y") else number if field in ("tilt", "facing", "count") else 0
        numbers.append(fixed + (number - fixed) * scale)
    return Shape(shape.form, tuple(numbers))


def _fields(shape: Shape) -> tuple[str, ...]:
    return FORMS[shape.form] or ("x", "y") * (len(shape.numbers) // 2)


def mirrored(shape: Shape, axis: float) -> Shape:
    """The shape as seen in an upright mirror at x = `axis`."""
    return Shape(
        shape.form,
        tuple(
            {"x": 2 * axis - number, "tilt": -number, "facing": -number % 360}.get(field, number)
            for field, number in zip(_fields(shape), shape.numbers, strict=True)
        ),
    )


def alike(one: Shape, other: Shape) -> bool:
    """Whether two shapes would be drawn on top of each other."""
    if one.form != other.form or math.dist(box(one).at(0, 0), box(other).at(0, 0)) > _ALIKE:
        return False
    ones, others = outline(one), outline(other)
    return len(ones) == len(others) and all(any(math.dist(a, b) <= _ALIKE for b in others) for a in ones)
