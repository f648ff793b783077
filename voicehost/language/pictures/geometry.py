"""Pictures and paths in geometric words, for players who go by ear and for the host as leader."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from voicehost.core.grammar import listed, toml
from voicehost.core.picture import Part, Picture, Shape, Stroke, strokes
from voicehost.language.pictures.figures import noun, one, phrase, spoken, terms
from voicehost.language.pictures.paths import path_in_shapes, stroke_words
from voicehost.language.pictures.sketch import tell
from voicehost.language.pictures.spots import alike, box_around, mirrored

__all__ = ["overview", "parts_named", "path_in_shapes", "steps", "stroke_words"]

_LONGER = 1.25  # than its other side, before a picture is called wide or tall


def overview(picture: Picture) -> str:
    """What a glance would give: the shapes, the proportions and any symmetry. Empty without a picture."""
    shapes = _shapes(picture)
    if not shapes:
        return ""
    frame = box_around(tuple(point for stroke in strokes(picture) for point in stroke))
    wide, tall = frame.width > _LONGER * frame.height, frame.height > _LONGER * frame.width
    kinds = listed(words if count > 1 else one(words) for words, count in _counted(shapes))
    sentences = [
        phrase("shapes", count=len(shapes), number=spoken(len(shapes)), shapes=kinds),
        phrase("whole-wide" if wide else "whole-tall" if tall else "whole-even"),
    ]
    if all(any(alike(mirrored(shape, frame.x), other) for other in shapes) for shape in shapes):
        sentences.append(phrase("symmetric"))
    return " ".join(sentences)


def steps(picture: Picture) -> list[str]:
    """The exact dictation, for a pencil: a shape or a set of twins at a time, without naming any part."""
    return list(_steps(picture))


@lru_cache(maxsize=8)  # a leader asks for the same card's steps over and over
def _steps(picture: Picture) -> tuple[str, ...]:
    return tuple(tell(_shapes(picture)))


def parts_named(picture: Picture, told: Sequence[str] = ()) -> list[tuple[str, tuple[Stroke, ...]]]:
    """For the reveal: each part's sentence ("The oval was the body.") and its strokes.

    If the steps were `told`, one for each part, a shape keeps the word that it had there.
    """
    return [
        (phrase("part", name=part.name, **_called(part, step.lower())), strokes((part,)))
        for part, step in zip(picture, told or [""] * len(picture), strict=True)
        if part.shapes
    ]


def _called(part: Part, step: str) -> dict[str, Any]:
    usual = any(word in step for shape in part.shapes for word in terms("nouns")[noun(shape)])
    if not usual and (own := re.search(toml("words/by-ear")["written"]["brought_in"], step)):
        return {"count": 2 if own["many"] else 1, "shapes": own["shapes"]}
    first, *rest = (words for words, _ in _counted(part.shapes))
    shapes = listed([first, *(phrase("part-more", shapes=words) for words in rest)])
    return {"count": len(part.shapes), "shapes": shapes}


def _shapes(picture: Picture) -> list[Shape]:
    return [shape for part in picture for shape in part.shapes]


def _counted(shapes: Iterable[Shape]) -> list[tuple[str, int]]:
    """Each kind of shape with its count, in drawing order: ("oval", 1), ("two dots", 2)."""
    counted = []
    for kind, count in Counter(map(noun, shapes)).items():
        singular, plural = terms("nouns")[kind]
        words = phrase("counted", number=spoken(count), things=plural) if count > 1 else singular
        counted.append((words, count))
    return counted
