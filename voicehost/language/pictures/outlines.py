"""What to call a closed shape or a loose line on a pad."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from voicehost.core.grammar import listed
from voicehost.core.picture import Point
from voicehost.language.pictures.figures import one, phrase, spoken, terms
from voicehost.language.pictures.regions import Ring, Run, area, move, sides, straightened, turn, turns
from voicehost.language.pictures.spots import Box, box_around

_SHARP = 105  # degrees of turn that make a corner a point
_LONGER = 1.45
_SLANT = 2.2  # a direction is level or upright if it goes this much further one way than the other
_MOST_CORNERS = 16  # in an outline that is worth cutting into simple shapes


@dataclass(frozen=True)
class Name:
    noun: str  # a key of the nouns in say/geometry.toml
    before: str = ""
    after: str = ""
    aside: str = ""

    def said(self, count: int = 1) -> str:
        words = phrase(
            "figure", adjectives=self.before, noun=terms("nouns")[self.noun][count > 1], manner=self.after
        )
        words = ", ".join(filter(None, (words, self.aside)))
        return phrase("counted", number=spoken(count), things=words) if count > 1 else one(words)

    def led_by(self, adjective: str) -> "Name":
        return replace(self, before=", ".join(filter(None, (adjective, self.before))))


def shared(names: Sequence[Name]) -> Name:
    """What can be said of them all."""
    first = names[0]
    befores = (it for it in first.before.split(", ") if all(it in name.before.split(", ") for name in names))
    after = first.after if all(name.after == first.after for name in names) else ""
    return Name(first.noun, ", ".join(befores), after, first.aside)


def size_word(frame: Box, sizes: Mapping[str, float]) -> str:
    """`sizes` gives each word the longest side that it suits, from the least."""
    key = next((key for key, most in sizes.items() if max(frame.width, frame.height) <= most), [*sizes][-1])
    return word(key) if key else ""


def word(key: str) -> str:
    return str(terms("words")[key])


def way(across: float, down: float, *, slants: bool = False) -> str:
    """A key of the ways in say/geometry.toml."""
    level, upright = "right" if across > 0 else "left", "down" if down > 0 else "up"
    if slants and max(abs(across), abs(down)) < _SLANT * min(abs(across), abs(down)):
        return f"{upright}-{level}"
    return level if abs(across) > abs(down) else upright


def proportion(width: float, height: float) -> str:
    long, short = max(width, height), min(width, height)
    if long < _LONGER * short:
        return ""
    return word(("thin-" if long >= 3 * short else "") + ("wide" if width > height else "tall"))


def simple(ring: Ring) -> Name | None:
    """The name of a shape without a dent."""
    if len(ring) < 3 or min(turns(ring)) <= 0 or sum(turns(ring)) > 361:
        return None
    frame = box_around(ring)
    name = _three(ring) if len(ring) == 3 else _four(ring) if len(ring) == 4 else _many(ring)
    return name.led_by(proportion(frame.width, frame.height))


def spiky(ring: Ring) -> Name | None:
    """Points all round, with a dent between each two."""
    bends = turns(ring)
    tips = [at for at, degrees in zip(ring, bends, strict=True) if degrees > 0]
    if len(tips) < 4 or any(a * b > 0 for a, b in pairwise((*bends, bends[0]))):
        return None
    if any(0 < degrees < _SHARP for degrees in bends):
        return None
    return Name("shape", phrase("pointed", number=spoken(len(tips))), phrase("all-round"))


def pieces(ring: Ring, most: int = 3) -> list[Ring]:
    """The fewest simple shapes that level and upright cuts make of an outline. Empty if it takes more."""
    if simple(ring):
        return [ring]
    if most == 1 or len(ring) > _MOST_CORNERS:
        return []
    found = []
    for first, last in combinations(range(len(ring)), 2):
        if 1 < last - first < len(ring) - 1 and 0 in move(ring[first], ring[last]):
            halves = straightened(ring[first : last + 1]), straightened(ring[last:] + ring[: first + 1])
            for piece, rest in (halves, halves[::-1]):
                if simple(piece) and len(rest) > 2 and area(rest) > 0 and (more := pieces(rest, most - 1)):
                    found.append([piece, *more])
    return min(found, key=lambda cut: (len(cut), sum(map(len, cut))), default=[])


def uneven(ring: Ring) -> Name:
    """An outline that has no name, by its points, its notches and its base."""
    frame = box_around(ring)
    points: Counter[str] = Counter()
    notches: Counter[str] = Counter()
    for i, degrees in enumerate(turns(ring)):
        outward = _outward(ring[i - 1], ring[i], ring[(i + 1) % len(ring)])
        if degrees >= _SHARP:
            points[way(*outward, slants=True)] += 1
        elif degrees <= -90:
            notches[way(-outward[0], -outward[1], slants=True)] += 1
    base = sum(a[0] - b[0] for a, b in sides(ring) if a[1] == b[1] == frame.at(0, 1)[1])
    marks = [phrase("flat-base")] if base >= frame.width / 2 else []
    for key, found, places in (("points", points, "ways"), ("notches", notches, "places")):
        if len(found) > 3:
            marks.append(phrase(f"many-{key}", number=spoken(found.total())))
        else:
            marks += [
                phrase(key, count=n, number=spoken(n), way=terms(places)[at]) for at, n in found.items()
            ]
    return Name(
        "shape", proportion(frame.width, frame.height), phrase("with", marks=listed(marks)) if marks else ""
    )


def loose(run: Run) -> Name | None:
    """The name of a line that encloses nothing, if it has one."""
    chord = move(run[0], run[-1])
    bends = [turn(*three) for three in zip(run, run[1:], run[2:], strict=False)]
    lie = "level" if not chord[1] else "upright" if not chord[0] else "slanting"
    if not bends:
        return Name("line", word(lie))
    middle = box_around((run[0], run[-1])).at(0, 0)
    if len(bends) == 1:
        facing = terms("ways")[way(*_outward(*run), slants=True)]
        return (
            Name("angle", "", terms("manners")["triangle"].format(facing=facing))
            if abs(bends[0]) > 60
            else Name("bent")
        )
    if all(a * b < 0 for a, b in pairwise(bends)):
        return Name("zigzag", word(lie))
    if min(bends) * max(bends) < 0:
        return None
    if abs(sum(bends)) > 360:
        return Name("spiral")
    if max(map(abs, bends)) > _SHARP:
        return None
    bulge = way(*move(middle, (sum(x for x, _ in run) / len(run), sum(y for _, y in run) / len(run))))
    if len(bends) == 2 and all(abs(degrees) == 90 for degrees in bends):
        return Name("rectangle", word("open"), phrase("opening", side=terms("opposites")[bulge]))
    return Name("arc", "", terms("manners")["arc"].format(facing=terms("ways")[bulge]))


def _outward(before: Point, at: Point, after: Point) -> Point:
    """The way that a corner points."""
    (x, y), (other_x, other_y) = move(before, at), move(after, at)
    length, other = math.hypot(x, y), math.hypot(other_x, other_y)
    return x / length + other_x / other, y / length + other_y / other


def _facing(side: tuple[Point, Point]) -> str:
    """Which way a side of a clockwise ring looks into the shape."""
    across, down = move(*side)
    return way(-down, across)


def _three(ring: Ring) -> Name:
    def lopsided(i: int) -> tuple[bool, float]:
        base = ring[i - 1], ring[i - 2]
        return 0 not in move(*base), abs(math.dist(ring[i], base[0]) - math.dist(ring[i], base[1]))

    tip = min(range(3), key=lopsided)
    slanting = lopsided(tip)[0]
    facing = (
        way(*_outward(ring[tip - 1], ring[tip], ring[tip - 2]), slants=True)
        if slanting
        else _facing((ring[tip - 2], ring[tip - 1]))
    )
    return Name("triangle", "", terms("manners")["triangle"].format(facing=terms("ways")[facing]))


def _four(ring: Ring) -> Name:
    edges, frame = sides(ring), box_around(ring)
    lengths = [math.dist(*edge) for edge in edges]
    bends = turns(ring)
    parallel = [i for i in (0, 1) if math.isclose(bends[i + 1] + bends[i + 2], 180, abs_tol=0.01)]
    if all(0 in move(*edge) for edge in edges):
        return Name("square" if frame.width == frame.height else "rectangle")
    if 0 in move(ring[0], ring[2]) and 0 in move(ring[1], ring[3]):
        return Name("diamond")
    if len(parallel) == 1:
        base = edges[max(parallel[0], parallel[0] + 2, key=lambda i: lengths[i])]
        if 0 in move(*base):
            return Name(
                "trapezoid", "", terms("manners")["trapezoid"].format(side=terms("sides")[_facing(base)])
            )
    if parallel and max(lengths) > 2 * min(lengths):
        return Name("strip", word("slanting"))
    return Name("parallelogram") if len(parallel) == 2 else Name("shape", phrase("sided", number=spoken(4)))


def _many(ring: Ring) -> Name:
    frame, bends = box_around(ring), turns(ring)
    base = max(sides(ring), key=lambda side: math.dist(*side))
    across, down = move(*base)
    square_cornered = sum(math.isclose(degrees, 90) for degrees in bends) >= 2
    if 0 in (across, down) and abs(across + down) == (frame.width if across else frame.height):
        if _facing(base) == "up" and not (square_cornered and len(ring) == 5):
            return Name("dome")
        if not square_cornered:
            return Name(
                "half-circle", "", terms("manners")["arc"].format(facing=terms("ways")[_facing(base)])
            )
    if len(ring) == 5 and (square_cornered or max(bends) >= _SHARP):
        tip = min(range(5), key=lambda i: abs(bends[i - 1] - bends[i - 4]) + abs(bends[i - 2] - bends[i - 3]))
        facing = terms("ways")[way(*_outward(ring[tip - 1], ring[tip], ring[tip - 4]), slants=True)]
        return Name(
            "shape", phrase("sided", number=spoken(5)), terms("manners")["triangle"].format(facing=facing)
        )
    return Name("oval") if proportion(frame.width, frame.height) else Name("shape", word("round"))
