"""Says where each shape goes, as a good leader does: with the listener's page in mind.

Every wording is tried twice: on the card, where it must be true, and on the page that a listener has
drawn so far, where it must not add to earlier slips. The one with least error and fewest words wins.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from voicehost.core.picture import SIDE, Point, Shape, outline
from voicehost.language.pictures.figures import (
    Drawn,
    Wording,
    figure,
    fits_a_box,
    name,
    noun,
    one,
    phrase,
    spoken,
    terms,
    wordiness,
)
from voicehost.language.pictures.spots import (
    CORNERS,
    TOWARD,
    Box,
    alike,
    box,
    box_around,
    centered,
    mirrored,
    shrunk,
    spots,
)

_PAGE = Box(SIDE / 2, SIDE / 2, SIDE, SIDE)
_DRIFT = 0.4  # an error on the listener's page matters less than an untruth about the card
_UNANCHORED = 3.5  # "on the page" leaves gaps and overlaps that a relation to a shape would not
_AWKWARD = 1.5  # for wordings that are right but take a moment's thought
_REMEMBERED = 16  # shapes that a listener can be referred back to
_LONGEST_STEP = 30  # words; a twin that would pass this gets its own step
_ROOMY = 12  # a shape narrower than this has no regions worth naming
_SCALES = (1, 0.92, 0.84)
_SQUEEZE = 3  # the most that mirroring may change the space between twins
_JUST, _WELL = 4, 11
# The side of the new shape that is turned to the spot, and the gap left between them.
_RELATIONS: dict[str, tuple[Point, float]] = {
    "centered": ((0, 0), 0),
    "resting": ((0, 1), 0),
    "hanging": ((0, -1), 0),
    "rightward": ((-1, 0), 0),
    "leftward": ((1, 0), 0),
    **{corner: (toward, 0) for corner, toward in CORNERS.items()},
    **{
        f"{distance}-{way}": (side, gap)
        for distance, gap in (("just", _JUST), ("well", _WELL))
        for way, side in (("above", (0, 1)), ("below", (0, -1)), ("left", (1, 0)), ("right", (-1, 0)))
    },
}
_EXTREMES: dict[str, Callable[[Box], float]] = {
    "biggest": lambda frame: 15 * math.log(frame.width + frame.height + 1),
    "smallest": lambda frame: -15 * math.log(frame.width + frame.height + 1),
    "leftmost": lambda frame: -frame.x,
    "rightmost": lambda frame: frame.x,
    "highest": lambda frame: -frame.y,
    "lowest": lambda frame: frame.y,
}
_STANDS_OUT = 5  # by these ranks: a twentieth of the page further out, or two fifths bigger


@dataclass(frozen=True)
class _Mark:
    """A point that words can name, on the card and on the listener's page."""

    text: str
    true: Point
    heard: Point
    cost: float = 0
    spot: str = ""  # empty for a region, which nothing can touch


def tell(shapes: Sequence[Shape]) -> list[str]:
    """A step for each shape, or for a shape and its twins."""
    # Slips add up, and a listener cannot draw past the edge: if that happens, tell it smaller.
    for scale in _SCALES:
        steps, drawn = _told([shrunk(shape, scale) for shape in shapes])
        if all(_spill(box(each.heard)) < 1 for each in drawn):
            break
    return steps


def _told(shapes: Sequence[Shape]) -> tuple[list[str], list[Drawn]]:
    sketch = _Sketch()
    steps: list[str] = []
    while rest := shapes[len(sketch.drawn) :]:
        twins = sketch.add_twins(rest)
        # A mirrored twin makes no sense apart from its first.
        if twins and (sketch.just_mirrored or len(f"{steps[-1]} {twins}".split()) <= _LONGEST_STEP):
            steps[-1] += f" {twins}"
        else:
            steps.append(twins or sketch.add(rest[0]))
    return steps, sketch.drawn


class _Sketch:
    def __init__(self) -> None:
        self.drawn: list[Drawn] = []
        self.just_mirrored = False

    def add(self, shape: Shape) -> str:
        ways = list(self._placed(shape)) if fits_a_box(shape) else []
        if shape.form == "line" or not ways:
            corners = outline(shape)
            ways += [self._traced(shape, corners), self._traced(shape, corners[::-1])]
        best = min(ways, key=lambda way: way.cost)
        self.drawn.append(Drawn(shape, best.heard))
        return best.text[0].upper() + best.text[1:]

    def add_twins(self, shapes: Sequence[Shape]) -> str:
        """Adds those of the next shapes that repeat the last one. Empty if none does."""
        if not self.drawn:
            return ""
        last = self.drawn[-1]
        # After a slanting shape and its mirror image, "the same" could mean either.
        unclear = self.just_mirrored and not alike(mirrored(last.true, box(last.true).x), last.true)
        row = [] if unclear else _row(last.true, shapes)
        mirror = self._mirror(shapes[0]) if len(row) < 2 else None
        if mirror and row and mirror.cost > _SQUEEZE:
            mirror = None
        self.just_mirrored = mirror is not None
        if mirror:
            self.drawn.append(Drawn(shapes[0], mirror.heard))
            return mirror.text
        if not row:
            return ""
        places = (self._place(row[-1], last.heard, *anchor) for anchor in self._anchors())
        place = min(places, key=lambda way: way.cost)
        start, end = box(last.heard), box(place.heard)
        for count, shape in enumerate(row, 1):
            x, y = (a + (b - a) * count / len(row) for a, b in ((start.x, end.x), (start.y, end.y)))
            self.drawn.append(Drawn(shape, centered(last.heard, x, y)))
        if len(row) == 1:
            return phrase("another", noun=name(last.true), place=place.text)
        return phrase(
            "row", number=spoken(len(row)), nouns=terms("nouns")[noun(last.true)][1], place=place.text
        )

    def _mirror(self, shape: Shape) -> Wording | None:
        last = self.drawn[-1]
        axis = (box(last.true).x + box(shape).x) / 2
        if abs(box(shape).x - axis) < 1 or not alike(mirrored(last.true, axis), shape):
            return None
        side = terms("sides")["right" if box(shape).x > axis else "left"]
        for anchor, called in self._anchors():
            true, heard = (box(anchor.true), box(anchor.heard)) if anchor else (_PAGE, _PAGE)
            adrift = not anchor and len(self.drawn) > 1 and self._off_center()
            if abs(true.x - axis) <= 1 and anchor is not last and not adrift:
                text = phrase("mirror-about" if anchor else "mirror", side=side, shape=called)
                squeeze = 2 * abs((heard.x - box(last.heard).x) - (axis - box(last.true).x))
                return Wording(squeeze, text, mirrored(last.heard, heard.x))
        return None

    def _off_center(self) -> bool:
        """Whether the listener's drawing so far lies to one side of where the card has it."""
        true = box_around(tuple(point for drawn in self.drawn[:-1] for point in outline(drawn.true)))
        heard = box_around(tuple(point for drawn in self.drawn[:-1] for point in outline(drawn.heard)))
        return abs(true.x - heard.x) > 1

    def _anchors(self) -> Iterator[tuple[Drawn | None, str]]:
        """The page, and then each shape that can be named beyond doubt."""
        yield None, ""
        for drawn in self.drawn[-_REMEMBERED:]:
            which = self._which(drawn)
            if which is not None:
                yield drawn, phrase("the", which=which, noun=name(drawn.true))

    def _which(self, drawn: Drawn) -> str | None:
        kin = [other for other in self.drawn if noun(other.true) == noun(drawn.true)]
        others = [other for other in kin if other is not drawn]
        words: dict[str, str] = terms("which")
        if not others:
            return words["only"]
        for extreme, rank in _EXTREMES.items():
            leads = (rank(box(drawn.true)) - rank(box(other.true)) for other in others)
            heard_leads = (rank(box(drawn.heard)) - rank(box(other.heard)) for other in others)
            if min(*leads, *heard_leads) >= _STANDS_OUT:
                return words[extreme]
        if kin[-1] is drawn:
            return words["last"]
        ordinals = zip(kin, terms("ordinals"), strict=False)
        return next((str(ordinal) for other, ordinal in ordinals if other is drawn), None)

    def _marks(self, anchor: Drawn | None, called: str, target: Box) -> Iterator[_Mark]:
        if anchor:
            true, heard = box(anchor.true), box(anchor.heard)
            heard_spots = spots(anchor.heard)
            for spot, point in spots(anchor.true).items():
                if spot in heard_spots:
                    yield _Mark(terms("spots")[spot].format(shape=called), point, heard_spots[spot], 0, spot)
            if "center" not in heard_spots or not true.holds(target) or min(true.width, true.height) < _ROOMY:
                return
        else:
            true = heard = _PAGE
        heights = terms("heights" if anchor else "page-heights")
        cost = _UNANCHORED if self.drawn and not anchor else 0
        for (high, down), (side, across) in product(heights.items(), terms("acrosses").items()):
            region = ", ".join(filter(None, (high, side)))
            if across or down:
                text = phrase("inside", shape=called, region=region) if anchor else region
                yield _Mark(text, true.at(across, down), heard.at(across, down), cost)
            elif not anchor:
                yield _Mark(phrase("page-middle"), true.at(0, 0), heard.at(0, 0), cost)

    def _error(self, goal: Point, true: Point, heard: Point) -> float:
        """How far from the goal a wording leads. The listener may have put the whole picture off center."""
        if not self.drawn:
            return math.dist(goal, true) * _DRIFT
        first, as_heard = box(self.drawn[0].true), box(self.drawn[0].heard)
        shifted = (goal[0] + as_heard.x - first.x, goal[1] + as_heard.y - first.y)
        return math.dist(goal, true) + _DRIFT * math.dist(shifted, heard)

    def _placed(self, shape: Shape) -> Iterator[Wording]:
        for anchor, called in self._anchors():
            sized = figure(shape, anchor)
            place = self._place(shape, sized.heard, anchor, called)
            text = phrase("draw", place=place.text, figure=sized.text)
            yield Wording(sized.cost + place.cost, text, place.heard)

    def _place(self, shape: Shape, heard: Shape, anchor: Drawn | None, called: str) -> Wording:
        """The best words for where a shape lies, from one anchor."""
        frame, heard_frame = box(shape), box(heard)
        reaches, heard_reaches = _reaches(shape), _reaches(heard)
        best = (math.inf, "", (0.0, 0.0))
        for mark in self._marks(anchor, called, frame):
            for relation in reaches.keys() & heard_reaches.keys() if mark.spot else ("centered",):
                true, at = _from(mark.true, reaches[relation]), _from(mark.heard, heard_reaches[relation])
                cost = mark.cost + self._error(frame.at(0, 0), true, at)
                if cost > best[0]:
                    continue
                within = anchor is not None and box(anchor.true).holds(frame)
                text, awkwardness = _related(relation, mark, called, within)
                spill = _spill(Box(*at, heard_frame.width, heard_frame.height))
                best = min(best, (cost + awkwardness + spill + wordiness(text), text, at))
        return Wording(best[0], best[1], centered(heard, *best[2]))

    def _traced(self, shape: Shape, corners: Sequence[Point]) -> Wording:
        """A line or polygon, told from corner to corner."""
        straight, closed = len(corners) == 2, shape.form == "polygon"
        start = min(self._near(corners[0]), key=lambda mark: mark.cost)
        path = [start]
        for corner in corners[1 : len(corners) - closed]:
            legs = list(_legs(path[-1], corner, straight))
            legs += [
                _Mark(phrase("straight-to" if straight else "leg-to", spot=m.text), m.true, m.heard, m.cost)
                for m in self._near(corner)
                if m.spot
            ]
            path.append(min(legs, key=lambda leg: leg.cost))
        if straight:
            text = phrase("straight", start=start.text, leg=path[1].text)
        else:
            moves = [leg.text for leg in path[1:]] + [phrase("leg-back")] * closed
            text = phrase("bent", start=start.text, figure=one(name(shape)), legs=terms("then").join(moves))
        heard = Shape(shape.form, tuple(number for mark in path for number in mark.heard))
        # Against a centered line, whose one place stands for both its ends.
        return Wording(sum(mark.cost for mark in path) * 0.7 + _spill(box(heard)), text, heard)

    def _near(self, goal: Point) -> Iterator[_Mark]:
        """Every point that can be named, at its cost as a stand-in for the goal."""
        for anchor, called in self._anchors():
            for mark in self._marks(anchor, called, Box(*goal, 0, 0)):
                cost = mark.cost + self._error(goal, mark.true, mark.heard) + wordiness(mark.text)
                yield _Mark(mark.text, mark.true, mark.heard, cost + (not mark.spot), mark.spot)


def _row(last: Shape, shapes: Sequence[Shape]) -> list[Shape]:
    """The shapes that carry on from the last one, each the same and one even stride further."""
    start, second = box(last), box(shapes[0])
    row: list[Shape] = []
    for count, shape in enumerate(shapes, 1):
        x, y = start.x + (second.x - start.x) * count, start.y + (second.y - start.y) * count
        if not alike(centered(last, x, y), shape):
            break
        row.append(shape)
    return row


def _reaches(shape: Shape) -> dict[str, Point]:
    """For each relation that suits the shape, the way from the spot to the shape's center."""
    frame, own = box(shape), spots(shape)
    reaches = {}
    for relation, ((across, down), gap) in _RELATIONS.items():
        x, y = own.get(relation) or frame.at(across, down)
        too_thin = (across and frame.width < 3) or (down and frame.height < 3)
        if (gap or not too_thin) and (relation not in CORNERS or relation in own):
            reaches[relation] = (frame.x - x - across * gap, frame.y - y - down * gap)
    return reaches


def _related(relation: str, mark: _Mark, called: str, within: bool) -> tuple[str, float]:
    """The words for a relation to a mark, and how awkward they are."""
    if not mark.spot:
        return mark.text, 0
    (across, down), gap = _RELATIONS[relation]
    key = f"{'within' if within and relation == 'centered' else relation} {mark.spot}"
    if key in terms("idioms"):
        return terms("idioms")[key].format(shape=called), _AWKWARD * gap / _WELL
    toward = TOWARD.get(mark.spot, (0, 0))
    outward = across * toward[0] + down * toward[1] < 0
    awkward = sum(
        (
            mark.spot in TOWARD and not (outward or within),
            relation in CORNERS and mark.spot not in CORNERS,
            mark.spot == "center",
            gap >= _JUST,
            gap >= _WELL,
        )
    )
    return terms("relations")[relation].format(spot=mark.text), _AWKWARD * awkward


def _legs(start: _Mark, goal: Point, straight: bool) -> Iterator[_Mark]:
    """Ways toward a point by length and direction."""
    lengths = [("short", words, length) for words, length in terms("lengths").items()]
    lengths += [("long", words[0], float(length)) for length, words in terms("shares").items()]
    for (reach, words, length), (direction, degrees) in product(lengths, terms("directions").items()):
        move = (length * math.sin(math.radians(degrees)), -length * math.cos(math.radians(degrees)))
        text = phrase(f"{'straight' if straight else 'leg'}-{reach}", length=words, direction=direction)
        true = _from(start.true, move)
        cost = math.dist(true, goal) * (1 + _DRIFT) + wordiness(text) + _AWKWARD
        yield _Mark(text, true, _from(start.heard, move), cost)


def _from(point: Point, move: Point) -> Point:
    return point[0] + move[0], point[1] + move[1]


def _spill(frame: Box) -> float:
    """How far a shape runs off the page."""
    return max(0, *(-edge for edge in frame.at(-1, -1)), *(edge - SIDE for edge in frame.at(1, 1)))
