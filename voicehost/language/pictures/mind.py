"""A picture for someone who holds it in mind: a gist, and then a short step for each part.

A card's own gist and steps are used as they stand. They are made here for a card that has none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from voicehost.core.card import Card
from voicehost.core.picture import FACINGS, Part, Shape, Stroke, measures, outline, strokes
from voicehost.core.text import words
from voicehost.language.pictures.figures import noun, phrase, sentence, terms
from voicehost.language.pictures.outlines import Name, loose, proportion, shared, size_word, word
from voicehost.language.pictures.placing import gap, placing
from voicehost.language.pictures.spots import Box, box, box_around
from voicehost.language.words.lexicon import singular

LONGEST_GIST = 30  # words
LONGEST_STEP = 15
# Up to so long, on a page 100 wide.
_SIZES, _LENGTHS = {"tiny": 10, "small": 24, "": 49, "big": 100}, {"short": 24, "": 49, "long": 100}
_TILTED = 15  # degrees
_TOUCHING = 4


@dataclass(frozen=True)
class Step:
    text: str  # names nothing, so all may hear it
    part: str  # a secret until the reveal
    shapes: tuple[Shape, ...]

    @property
    def private(self) -> str:
        """For the leader: "Head: a big circle"."""
        return sentence(phrase("named-step", part=self.part, step=self.text[0].lower() + self.text[1:]))

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return strokes((Part(self.part, self.shapes),))


@dataclass(frozen=True)
class _Group:
    part: str
    shapes: tuple[Shape, ...]
    name: Name
    frame: Box


def gist(card: Card) -> str:
    """The picture at a glance. Empty without a picture."""
    if not card.picture:
        return ""
    if card.gist:
        return card.gist
    groups = sorted(_groups(card), key=lambda group: -_size(group))
    told: list[str] = []
    for text in _told(groups):
        if len(" ".join([*told, text]).split()) > LONGEST_GIST:
            break
        told.append(text)
    return " ".join(told)


def short_steps(card: Card) -> tuple[Step, ...]:
    """In drawing order, with every shape in exactly one step."""
    if card.steps:
        return tuple(
            Step(text, part.name, part.shapes) for text, part in zip(card.steps, card.picture, strict=False)
        )
    groups = list(_groups(card))
    return tuple(Step(text, it.part, it.shapes) for text, it in zip(_told(groups), groups, strict=True))


def usually_drawn(card: Card) -> str:
    """For the leader of a card without a picture. Empty if the deck does not say."""
    return "" if card.picture else card.gist


def step_of_part(steps: Sequence[Step], text: str) -> int | None:
    """The first step of the part that the text names: "the head", "wheel". For the leader alone."""
    asked = _stems(text)
    shared = [len(asked & _stems(step.part)) for step in steps]
    return shared.index(max(shared)) if any(shared) else None


def where_is(steps: Sequence[Step], text: str) -> list[Step]:
    """Those of the steps that brought in the shape asked for: "the oval", "the small circle".

    Part names play no part in it, so a guesser cannot fish for them.
    """
    kinds = _stems(
        " ".join([*(forms[0].split()[-1] for forms in terms("nouns").values()), *terms("loose-nouns")])
    )
    asked = _stems(text)
    wanted = asked & kinds

    def drawn(step: Step) -> set[str]:
        return _stems(" ".join(terms("nouns")[noun(shape)][0] for shape in step.shapes))

    found = [step for step in steps if wanted & drawn(step) & _stems(step.text)]
    # It may have gone by another name: a "ring" for a circle, or "a smaller one".
    found = found or [step for step in steps if wanted & _stems(step.text)][:1]
    found = found or [step for step in steps if wanted & drawn(step)]
    likeness = [len(asked & _stems(step.text) & _stems(" ".join(terms("words").values()))) for step in found]
    return [step for step, like in zip(found, likeness, strict=True) if like == max(likeness)]


def _stems(text: str) -> set[str]:
    return {singular(each) for each in words(text)} - set(terms("articles"))


def _size(group: _Group) -> float:
    return max((frame.width + _TOUCHING) * (frame.height + _TOUCHING) for frame in map(box, group.shapes))


def _groups(card: Card) -> Iterator[_Group]:
    """A part's shapes, with those of one kind that follow each other taken together."""
    for part in card.picture:
        for _, alike in groupby(part.shapes, noun):
            shapes = tuple(alike)
            frame = box_around(tuple(point for shape in shapes for point in outline(shape)))
            yield _Group(part.name, shapes, shared([_name(shape) for shape in shapes]), frame)


def _name(shape: Shape) -> Name:
    frame, given, kind = box(shape), measures(shape), noun(shape)
    facing = next((name for name, degrees in FACINGS.items() if degrees == given.get("facing")), "")
    if kind == "dot":
        return Name(kind)
    if kind == "rays":
        return Name(kind, "", phrase("all-round"))
    if kind in ("line", "bent"):
        return (loose(outline(shape)) or Name(kind)).led_by(size_word(frame, _LENGTHS))
    if kind in ("wave", "zigzag"):
        lie = word("level" if facing in ("up", "down") else "upright")
        return Name(kind, lie).led_by(size_word(frame, _LENGTHS))
    manner = ""
    if facing:
        manner = terms("manners")[kind].format(facing=terms("facings")[facing], side=terms("sides")[facing])
    slanting = kind != "circle" and _TILTED < abs(given.get("tilt", 0)) < 90 - _TILTED
    build = word("slanting") if slanting else proportion(frame.width, frame.height)
    return Name(kind, build, manner).led_by(size_word(frame, _SIZES))


def _told(groups: Sequence[_Group]) -> Iterator[str]:
    for place, group in enumerate(groups):
        count, name = len(group.shapes), group.name
        centers = box_around(tuple(box(shape).at(0, 0) for shape in group.shapes))
        if not place:
            order = "beside" if centers.width > centers.height else "stacked"
            order = (
                "main"
                if count == 1
                else order
                if centers.width + centers.height > 2 * _TOUCHING
                else "nested"
            )
            yield sentence(phrase(order, figure=name.said(count)))
            continue
        anchor, called = min(_anchors(groups[:place]), key=lambda it: _distance(group, it[0]))
        inside = _holds(anchor, group)
        twins = centers.width > anchor.frame.width / 2 and abs(centers.x - anchor.frame.x) < _TOUCHING
        where = placing(group.frame, anchor.frame, inside=inside, twins=twins).format(shape=called)
        # Words are dropped until the step is short enough.
        names = (name, Name(name.noun, "", name.after), Name(name.noun))
        texts = [sentence(phrase("placed", place=where, figure=each.said(count))) for each in names]
        yield next((text for text in texts if len(text.split()) <= LONGEST_STEP), texts[-1])


def _anchors(groups: Sequence[_Group]) -> Iterator[tuple[_Group, str]]:
    """The shapes that can be named without counting: the only one of a kind, or the biggest or smallest."""
    for group in groups:
        kin = sorted((it for it in groups if it.name.noun == group.name.noun), key=lambda it: _size(it))
        which = (
            "only"
            if len(kin) == 1
            else "biggest"
            if group is kin[-1]
            else "smallest"
            if group is kin[0]
            else ""
        )
        if which:
            called = terms("nouns")[group.name.noun][len(group.shapes) > 1]
            yield group, phrase("the", which=terms("which")[which], noun=called)


def _holds(anchor: _Group, group: _Group) -> bool:
    boxes = [box(shape) for shape in anchor.shapes if shape.form != "line"]
    return all(any(frame.holds(box(shape)) for frame in boxes) for shape in group.shapes)


def _distance(group: _Group, anchor: _Group) -> tuple[float, float]:
    """A shape is placed by the smallest that holds it, or else by the biggest of those nearest."""
    if _holds(anchor, group):
        return 0, _size(anchor)
    return max(gap(group.frame, anchor.frame), _TOUCHING), -_size(anchor)
