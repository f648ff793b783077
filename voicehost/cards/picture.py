"""A picture: named parts, built from geometric shapes on a square 100 wide, with y running down."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    form: str
    numbers: tuple[float, ...]


@dataclass(frozen=True)
class Part:
    name: str
    shapes: tuple[Shape, ...]


Picture = tuple[Part, ...]
