"""What to call a shape, and how to say its size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from voicehost.core.grammar import line, toml
from voicehost.core.picture import FACINGS, FORMS, Shape, measures, outline
from voicehost.language.pictures.spots import CORNERS, Box, box

# Wordings compete on cost: the listener's error, in hundredths of the page, plus this for each word.
WORD_COST = 0.22
_EVEN = 1.12  # up to this much longer one way, a rectangle is a square and an oval a circle
_UPRIGHT = 7  # degrees of tilt that go unsaid
_BULGING = ("half-circle", "arc", "arcs", "zigzag", "wave")


@dataclass(frozen=True)
class Drawn:
    """A shape as it is on the card, and as a listener who followed the words has it."""

    true: Shape
    heard: Shape


@dataclass(frozen=True)
class Wording:
    cost: float
    text: str
    heard: Shape


def terms(name: str) -> Any:
    return toml("say/geometry")[name]


def phrase(key: str, /, **values: object) -> str:
    """A line of say/geometry.toml, closed up where a value is empty."""
    return " ".join(line(f"geometry.{key}", brief=False, **values).split())


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def spoken(count: int) -> str:
    return str(terms("numbers")[count] if count < len(terms("numbers")) else count)


def one(thing: str) -> str:
    return phrase("an" if thing[0] in terms("vowels") else "a", thing=thing)


def wordiness(text: str) -> float:
    return WORD_COST * (text.count(" ") + 1)


def noun(shape: Shape) -> str:
    """The key of the shape's everyday geometric name."""
    if shape.form in ("oval", "rectangle"):
        short, long = sorted(shape.numbers[2:4])
        if long <= _EVEN * short and (shape.form == "oval" or abs(shape.numbers[4]) < _UPRIGHT):
            return "circle" if shape.form == "oval" else "square"
    if shape.form == "line" and len(shape.numbers) > 4:
        return "bent"
    if shape.form == "polygon" and len(shape.numbers) == 6:
        return "triangle"
    return shape.form


def name(shape: Shape) -> str:
    return str(terms("nouns")[noun(shape)][0])


def fits_a_box(shape: Shape) -> bool:
    """Whether a name and a size say it all. Other shapes are told corner by corner."""
    if noun(shape) == "line":
        return min(box(shape).width, box(shape).height) < 1
    return bool(FORMS[shape.form] or _square_corner(shape))


def figure(shape: Shape, beside: Drawn | None) -> Wording:
    """The best words for a shape that fits a box, with its size perhaps taken from the one `beside` it."""
    if shape.form == "dot":
        return Wording(0, one(name(shape)), shape)
    called, manner, details = _called(shape)
    width, height = _extent(shape)
    # The same slip shows more on a small shape.
    weight = max(0.45, 8 / max(width, height, 1))

    def cost(sized: tuple[str, float, float]) -> float:
        text, heard_width, heard_height = sized
        return weight * (abs(heard_width - width) + abs(heard_height - height)) + wordiness(text)

    best = min(_sizes(shape, called, manner, beside), key=cost)
    return Wording(cost(best), best[0], _built(shape, best[1], best[2], details))


def _square_corner(shape: Shape) -> str:
    """Where the right angle is, in a triangle with one level side and one upright; otherwise empty."""
    if shape.form != "polygon" or len(shape.numbers) != 6:
        return ""
    empty = [
        (-across, -down)
        for across, down in CORNERS.values()
        if all(math.dist(box(shape).at(across, down), corner) > 1 for corner in outline(shape))
    ]
    return next((corner for corner, toward in CORNERS.items() if [toward] == empty), "")


def _lean(shape: Shape) -> float:
    """How far a slanting shape's length is from upright, in degrees; 0 if it is upright or level."""
    given = measures(shape)
    if "tilt" not in given or noun(shape) == "circle":
        return 0
    lean = (given["tilt"] + 90 * (given["width"] > given["height"]) + 90) % 180 - 90
    return lean if _UPRIGHT <= abs(lean) <= 90 - _UPRIGHT else 0


def _extent(shape: Shape) -> tuple[float, float]:
    if _lean(shape):
        return min(shape.numbers[2:4]), max(shape.numbers[2:4])
    return box(shape).width, box(shape).height


def _nearest(scale: str, value: float) -> tuple[str, float]:
    meanings: dict[str, float] = terms(scale)
    return min(meanings.items(), key=lambda meaning: abs(meaning[1] - value))


def _called(shape: Shape) -> tuple[str, str, dict[str, float]]:
    """The shape's name, the words that follow it, and what those words make of its numbers."""
    given = measures(shape)
    count = int(given.get("count", 1))
    if corner := _square_corner(shape):
        return phrase("right-angled"), phrase("right-angle", corner=terms("corners")[corner]), {}
    if shape.form == "line":
        level = box(shape).width > box(shape).height
        return phrase("horizontal" if level else "vertical", noun=name(shape)), "", {}
    if shape.form == "rays":
        manner, gap = _nearest("spreads", given["gap"] / given["radius"])
        return phrase("set-of-rays", number=spoken(count)), manner, {"gap": gap}
    if _lean(shape):
        manner, tilt = _nearest("leanings", _lean(shape))
        return name(shape), manner, {"tilt": tilt}
    if "facing" not in given:
        return name(shape), "", {"tilt": 0}
    facing = next(word for word, degrees in FACINGS.items() if degrees == given["facing"])
    manner = terms("manners")[shape.form].format(
        facing=terms("facings")[facing],
        side=terms("sides")[facing],
        number=spoken(count),
        twice=spoken(2 * count),
    )
    if shape.form == "wave":
        return phrase("vertical" if given["facing"] % 180 else "horizontal", noun=name(shape)), manner, {}
    return phrase("row-of-arcs", number=spoken(count)) if shape.form == "arcs" else name(shape), manner, {}


def _proportions(shape: Shape) -> dict[str, tuple[float, float]]:
    """The words that could suit the shape, each with a width and height in proportion."""
    given = measures(shape)
    if shape.form == "line":
        return {"": (1, 0) if box(shape).width > box(shape).height else (0, 1)}
    if noun(shape) in ("circle", "square", "spiral", "rays"):
        return {"": (1, 1)}
    if shape.form in _BULGING:
        span = given.get("count", 1)
        return {
            word: (depth, span) if given["facing"] % 180 else (span, depth)
            for word, depth in terms("depths").items()
        }
    # A bare "oval" would not say which way it is longer.
    plain = shape.form not in ("oval", "rectangle")
    return {word: (ratio, 1) for word, ratio in terms("proportions").items() if word or plain}


def _sizes(
    shape: Shape, called: str, manner: str, beside: Drawn | None
) -> Iterator[tuple[str, float, float]]:
    """Every way to size the shape, with the width and height that a listener would give it."""

    def plain(size: str = "", proportion: str = "") -> str:
        adjectives = ", ".join(filter(None, (size, proportion)))
        return one(phrase("figure", adjectives=adjectives, noun=called, manner=manner))

    shares = [(float(length), *words) for length, words in terms("shares").items()]
    slender = shape.form in ("line", "wave") or bool(_lean(shape))
    compared = _compared(beside) if beside and not _lean(shape) else []
    proportions = _proportions(shape)
    for proportion, sides in proportions.items():
        ways = [
            (plain(size, proportion), length / max(sides))
            for size, length in terms("lengths" if shape.form == "line" else "sizes").items()
        ]
        figure = plain("", proportion)
        key = "share-length" if slender else "share-width" if sides[0] >= sides[1] else "share-height"
        measured = [(phrase(key, share=share), length / max(sides)) for length, share, _ in shares]
        measured += [(words, length / sides[axis]) for words, axis, length in compared if sides[axis]]
        ways += [(phrase("measured", figure=figure, measure=words), scale) for words, scale in measured]
        yield from ((text, sides[0] * scale, sides[1] * scale) for text, scale in ways)
    if len(proportions) == 1 or slender:
        return
    # Of all the pairs of shares only the nearest can win.
    (width, wide, _), (height, tall, tall_too) = (
        min(shares, key=lambda share: abs(share[0] - side)) for side in _extent(shape)
    )
    widths = [(phrase("share-width", share=wide), width), *((w, n) for w, axis, n in compared if axis == 0)]
    heights = [(phrase("share-height", share=tall), height), *((w, n) for w, axis, n in compared if axis)]
    for first, second in product(widths, heights):
        both_shares = (first, second) == (widths[0], heights[0])
        words = phrase("share-height", share=tall_too) if both_shares else second[0]
        yield phrase("measured-twice", figure=plain(), width=first[0], height=words), first[1], second[1]


def _compared(beside: Drawn) -> list[tuple[str, int, float]]:
    """Sizes taken from another shape: the words, the axis (0 is across) and the length."""
    frame = box(beside.heard)
    return [
        (words.format(noun=name(beside.true)), axis, ratio * side)
        for axis, (key, side) in enumerate((("width", frame.width), ("height", frame.height)))
        for words, ratio in terms("compared")[key].items()
        if side > 5
    ]


def _built(shape: Shape, width: float, height: float, details: dict[str, float]) -> Shape:
    """The listener's version of the shape, centered on 0, 0."""
    frame = Box(0, 0, width, height)
    if shape.form == "line":
        return Shape("line", (*frame.at(-1, -1), *frame.at(1, 1)))
    if corner := _square_corner(shape):
        x, y = CORNERS[corner]
        return Shape("polygon", (*frame.at(x, y), *frame.at(-x, y), *frame.at(x, -y)))
    given = measures(shape) | details | {"x": 0, "y": 0, "width": width, "height": height}
    given |= {"radius": width / 2, "gap": details.get("gap", 0) * width / 2}
    return Shape(shape.form, tuple(given[field] for field in FORMS[shape.form]))
