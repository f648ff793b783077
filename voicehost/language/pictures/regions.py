"""What a drawing on a pad leaves on the paper: closed regions, loose lines and crossings."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from voicehost.core.card import Path
from voicehost.core.path import corners
from voicehost.core.picture import Point

Ring = tuple[Point, ...]  # a closed shape's corners, clockwise, the first not repeated
Run = tuple[Point, ...]
Edge = tuple[Point, Point]

_DIGITS = 6  # crossings that agree so far are one point
_STRAIGHT = 1e-4


@dataclass(frozen=True)
class Patch:
    """Regions that share sides, and the outline of them all."""

    outline: Ring
    regions: tuple[Ring, ...]


@dataclass(frozen=True)
class Seen:
    patches: tuple[Patch, ...]
    runs: tuple[Run, ...]  # lines that enclose nothing
    crossings: int


def move(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def turn(before: Point, at: Point, after: Point) -> float:
    """In degrees: positive to the right, and 0 for straight on."""
    (x, y), (to_x, to_y) = move(before, at), move(at, after)
    return math.degrees(math.atan2(x * to_y - y * to_x, x * to_x + y * to_y))


def sides(ring: Ring) -> list[Edge]:
    return list(pairwise((*ring, ring[0])))


def turns(ring: Ring) -> list[float]:
    return [turn(ring[i - 1], at, ring[(i + 1) % len(ring)]) for i, at in enumerate(ring)]


def area(ring: Ring) -> float:
    """Negative if the ring runs anticlockwise."""
    return sum(x * to_y - y * to_x for (x, y), (to_x, to_y) in sides(ring)) / 2


def straightened(ring: Ring) -> Ring:
    """Without the points that it runs straight through, and from its leftmost corner."""
    kept = [at for at, degrees in zip(ring, turns(ring), strict=True) if abs(degrees) > 100 * _STRAIGHT]
    first = kept.index(min(kept)) if kept else 0
    return (*kept[first:], *kept[:first])


def encloses(ring: Ring, point: Point) -> bool:
    x, y = point
    met = (
        a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in sides(ring) if (a[1] > y) != (b[1] > y)
    )
    return sum(at > x for at in met) % 2 == 1


def lies_on(point: Point, edge: Edge) -> bool:
    return math.dist(edge[0], point) + math.dist(point, edge[1]) - math.dist(*edge) < _STRAIGHT**2


def seen(path: Path) -> Seen:
    """The same for the same ink, in whatever order it was drawn."""
    edges = _cut([stroke for line in path for stroke in pairwise(corners(line))])
    walks = list(_walks(edges))
    loose = {edge for walk in walks for edge in walk if edge[::-1] in walk}
    faces = [walk for walk in _walks(edges - loose) if area(_ring(walk)) > 0]
    groups: list[list[list[Edge]]] = []
    for face in faces:
        backward = {edge[::-1] for edge in face}
        beside = [group for group in groups if any(backward.intersection(other) for other in group)]
        groups = [group for group in groups if group not in beside]
        groups.append([face, *(other for group in beside for other in group)])
    return Seen(tuple(map(_patch, groups)), tuple(_runs(loose)), _crossings(edges))


def _cut(strokes: Sequence[Edge]) -> set[Edge]:
    """The strokes in pieces that meet only at their ends, each piece in both directions."""
    points = {point for stroke in strokes for point in stroke}
    cuts = {stroke: {point for point in points if lies_on(point, stroke)} for stroke in strokes}
    for one, other in combinations(cuts, 2):
        (x, y), (other_x, other_y), (gap_x, gap_y) = move(*one), move(*other), move(one[0], other[0])
        if slant := x * other_y - y * other_x:
            far, other_far = (gap_x * other_y - gap_y * other_x) / slant, (gap_x * y - gap_y * x) / slant
            if 0 < far < 1 and 0 < other_far < 1:
                point = round(one[0][0] + x * far, _DIGITS), round(one[0][1] + y * far, _DIGITS)
                cuts[one].add(point)
                cuts[other].add(point)
    pieces = {piece for on in cuts.values() for piece in pairwise(sorted(on))}
    return pieces | {(end, start) for start, end in pieces}


def _onward(edges: Iterable[Edge]) -> dict[Point, list[Point]]:
    onward = defaultdict(list)
    for start, end in sorted(edges):
        onward[start].append(end)
    return onward


def _walks(edges: set[Edge]) -> Iterator[list[Edge]]:
    """Always turning as far right as can be goes once round each region, and once round the outside."""
    onward, walked = _onward(edges), set()
    for edge in sorted(edges):
        walk = []
        while edge not in walked:
            walked.add(edge)
            walk.append(edge)
            before, at = edge
            ways = ((turn(before, at, after), after) for after in onward[at] if after != before)
            edge = at, max(ways, default=(0, before))[1]
        if walk:
            yield walk


def _ring(walk: Sequence[Edge]) -> Ring:
    return tuple(start for start, _ in walk)


def _patch(faces: Sequence[Sequence[Edge]]) -> Patch:
    edges = {edge for face in faces for edge in face}
    outline = max(map(_ring, _walks({edge for edge in edges if edge[::-1] not in edges})), key=area)
    return Patch(straightened(outline), tuple(sorted(straightened(_ring(face)) for face in faces)))


def _straight_on(before: Point, at: Point, afters: Iterable[Point]) -> list[Point]:
    return [after for after in afters if abs(turn(before, at, after)) < 100 * _STRAIGHT]


def _runs(edges: set[Edge]) -> Iterator[Run]:
    """A line goes on round a corner, but only straight through a junction."""
    onward, left = _onward(edges), set(edges)
    while left:
        run = list(min(left))
        left -= {(run[0], run[1]), (run[1], run[0])}
        for _ in range(2):
            while True:
                before, at = run[-2:]
                afters = [after for after in onward[at] if (at, after) in left]
                straight = _straight_on(before, at, afters)
                if not (straight or (afters and len(onward[at]) == 2)):
                    break
                after = (straight or afters)[0]
                left -= {(at, after), (after, at)}
                run[len(run) - len(straight) :] = [after]
            run.reverse()
        yield min(tuple(run), tuple(run[::-1]))


def _crossings(edges: set[Edge]) -> int:
    """Points that at least two lines pass straight through."""
    onward = _onward(edges)
    through = Counter(at for before, at in edges if _straight_on(before, at, onward[at]))
    return sum(ways >= 4 for ways in through.values())
