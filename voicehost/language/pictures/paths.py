"""A drawing on a pad, told in moves, and as one would see it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voicehost.core.card import Card, Cell, Path
from voicehost.core.path import ink
from voicehost.core.picture import Point, Stroke
from voicehost.language.pictures.figures import phrase, sentence, spoken, terms
from voicehost.language.pictures.outlines import (
    Name,
    loose,
    pieces,
    shared,
    simple,
    size_word,
    spiky,
    uneven,
    way,
    word,
)
from voicehost.language.pictures.placing import gap, placing
from voicehost.language.pictures.regions import Patch, Ring, Run, area, encloses, lies_on, move, seen, sides
from voicehost.language.pictures.spots import Box, box_around

_MOST_PIECES = 3  # of one patch, that are told one by one
_MOST_SENTENCES = 6  # beyond these a listener has lost the first
_MOST_MOVES = 5
_SIZES, _LENGTHS = {"small": 2, "": 4, "big": 6}, {"short": 2, "": 3, "long": 6}  # up to so many cells
_THIRDS = (2.25, 3.75)  # a center between these is in the middle of the seven cells
_SOLID = 3  # cells of width or height that a closed shape counts for, in being the main one


@dataclass(frozen=True)
class _Thing:
    name: Name
    points: Stroke
    closed: bool = False

    @property
    def frame(self) -> Box:
        return box_around(self.points)


@dataclass(frozen=True)
class _Group:
    things: Sequence[_Thing]
    name: Name
    frame: Box

    @classmethod
    def of(cls, things: Sequence[_Thing]) -> "_Group":
        name = shared([thing.name for thing in things])
        if len(things) == 2 and name.noun == "triangle" and not name.after:
            meeting = len(set(things[0].points) & set(things[1].points)) == 1
            name = replace(name, after=phrase("meeting") if meeting else "")
        return cls(things, name, box_around(tuple(point for thing in things for point in thing.points)))


def stroke_words(from_cell: Cell, to_cell: Cell) -> str:
    """One stroke as a move: "two right three down"."""
    across, down = to_cell[0] - from_cell[0], to_cell[1] - from_cell[1]
    moves = (
        phrase("move", number=spoken(abs(count)), direction=terms("facings")[way])
        for count, way in ((across, "right" if across > 0 else "left"), (down, "down" if down > 0 else "up"))
        if count
    )
    return " ".join(moves) or phrase("no-move")


def drawing_in_shapes(lines: Path, card: Card) -> str:
    """As `path_in_shapes`, but in the card's own words once the drawing is its whole ready path."""
    written = card.gist and card.path and not card.picture and ink(lines) == ink(card.path)
    return card.gist if written else path_in_shapes(lines)


def path_in_shapes(lines: Path) -> str:
    """The whole drawing, finished or not: its main shape, what lies around that, crossings and symmetry."""
    found, inked = seen(lines), ink(lines)
    things = [thing for patch in found.patches for thing in _closed(patch)]
    things += map(_open, found.runs)
    things += [_Thing(Name("dot"), line[:1]) for line in lines if len(set(line)) == 1]
    if not things:
        return phrase("no-path")
    things.sort(key=lambda thing: -thing.frame.width - thing.frame.height - _SOLID * thing.closed)
    sentences = list(_told(things))
    if len(sentences) > _MOST_SENTENCES:
        sentences[_MOST_SENTENCES:] = [phrase("more-pieces")]
    if found.crossings:
        sentences.append(phrase("crossings", count=found.crossings, number=spoken(found.crossings)))
    if len(things) > 1 or things[0].name.noun == "shape":
        sentences += _symmetry(inked)
    return " ".join(map(sentence, sentences))


def _shape(ring: Ring, name: Name) -> _Thing:
    return _Thing(name.led_by(size_word(box_around(ring), _SIZES)), ring, closed=True)


def _closed(patch: Patch) -> list[_Thing]:
    outline, regions = patch.outline, patch.regions
    if name := spiky(outline):
        return [_shape(outline, name)]
    halved = len(regions) == 2 and math.isclose(area(regions[0]), area(regions[1]))
    few = len(regions) <= _MOST_PIECES
    rings: Sequence[Ring] = ()
    if len(regions) == 1:
        rings = pieces(outline)
    elif few and not halved and (all(map(simple, regions)) or not simple(outline)):
        rings = regions
    if rings:
        return [_shape(ring, simple(ring) or uneven(ring)) for ring in rings]
    name = simple(outline) or uneven(outline)
    if len(regions) > 1:
        key = "halved" if halved else "divided"
        name = replace(name, aside=phrase(key, number=spoken(len(regions))))
    return [_shape(outline, name)]


def _open(run: Run) -> _Thing:
    frame, name = box_around(run), loose(run)
    if name is None:
        ways = [terms("ways")[way(*move(*stroke), slants=True)] for stroke in pairwise(run)]
        going = phrase("going", moves=terms("then").join(ways))
        bending = phrase("bends", number=spoken(len(ways) - 1))
        name = Name("bent", "", going if len(ways) <= _MOST_MOVES else bending)
    sizes = _LENGTHS if name.noun in ("line", "bent", "zigzag") else _SIZES
    return _Thing(name.led_by(size_word(frame, sizes)), run)


def _told(things: Sequence[_Thing]) -> Iterator[str]:
    """The main thing first, then each of the rest by one that it touches. Things alike share a sentence."""
    axis = box_around(tuple(point for thing in things for point in thing.points)).x
    first = _Group.of([thing for thing in things if _goes_with(things[0], thing, axis)])
    yield _opening(first, alone=len(first.things) == len(things))
    told, rest = [first], [thing for thing in things if thing not in first.things]
    while rest:
        thing = min(rest, key=lambda it: min(_gap(it, group) for group in told))
        kinds = [group.name.noun for group in told]
        anchors = [group for group in told if group is first or kinds.count(group.name.noun) == 1]
        anchor = min(anchors, key=lambda group: _gap(thing, group))
        twin = next(
            (it for it in rest if it is not thing and _mirror_images(thing, it, anchor.frame.x)), None
        )
        where = _where([thing, twin] if twin else [thing], anchor)
        alike = [it for it in rest if it.name == thing.name and _where([it], anchor) == where]
        group = _Group.of([thing, twin] if twin else alike)
        called = terms("nouns")[anchor.name.noun][len(anchor.things) > 1]
        which = word("main") if kinds.count(anchor.name.noun) > 1 else ""
        place = where.format(shape=phrase("the", which=which, noun=called))
        key = "placed-joined" if all(_joins(it, anchor) for it in group.things) else "placed"
        yield phrase(key, place=place, figure=group.name.said(len(group.things)))
        told.append(group)
        rest = [it for it in rest if it not in group.things]


def _goes_with(main: _Thing, other: _Thing, axis: float) -> bool:
    crossing = main.name.noun == other.name.noun == "line" and main.frame.at(0, 0) == other.frame.at(0, 0)
    return main.name == other.name or crossing or _mirror_images(main, other, axis)


def _opening(group: _Group, *, alone: bool) -> str:
    figure, frame = group.name.said(len(group.things)), group.frame
    if len(group.things) == 1:
        row, column = (sum(at > third for third in _THIRDS) for at in (frame.y, frame.x))
        return phrase(
            "alone" if alone else "main", figure=figure, region=terms("pad")["regions"][row][column]
        )
    centers = box_around(tuple(thing.frame.at(0, 0) for thing in group.things))
    if not centers.width and not centers.height:
        return phrase("nested" if group.things[0].closed else "spreading", figure=figure)
    return phrase("beside" if centers.width > centers.height else "stacked", figure=figure)


def _where(things: Sequence[_Thing], anchor: _Group) -> str:
    points = tuple(point for thing in things for point in thing.points)
    rings = [thing.points for thing in anchor.things if thing.closed]
    inside = all(any(all(_within(at, ring) for at in thing.points) for ring in rings) for thing in things)
    return placing(box_around(points), anchor.frame, inside=inside, twins=len(things) > 1)


def _joins(thing: _Thing, group: _Group) -> bool:
    """Whether a line ends on another line. Beside a closed shape, that goes without saying."""
    strokes = [it for other in group.things if not other.closed for it in pairwise(other.points)]
    ends = () if thing.closed else (thing.points[0], thing.points[-1])
    return any(lies_on(end, stroke) for end in ends for stroke in strokes)


def _gap(thing: _Thing, group: _Group) -> float:
    return gap(thing.frame, group.frame)


def _within(point: Point, ring: Ring) -> bool:
    return encloses(ring, point) or any(lies_on(point, side) for side in sides(ring))


def _mirror_images(one: _Thing, other: _Thing, axis: float) -> bool:
    return {(round(2 * axis - x, 3), y) for x, y in one.points} == {(round(x, 3), y) for x, y in other.points}


def _symmetry(inked: set[frozenset[Cell]]) -> list[str]:
    if not inked:
        return []
    frame = box_around(tuple(cell for step in inked for cell in step))
    images = {
        "symmetric": {frozenset((2 * frame.x - x, y) for x, y in step) for step in inked},
        "symmetric-down": {frozenset((x, 2 * frame.y - y) for x, y in step) for step in inked},
    }
    return [phrase(key) for key, image in images.items() if image == inked][:1]
