"""A picture told a step at a time, for the mind or exactly, and what may be asked about it on the way."""

from voicehost.conversation.pad_by_ear import Told
from voicehost.core.card import Card
from voicehost.core.grammar import Language
from voicehost.core.meanings import Command
from voicehost.core.picture import Stroke
from voicehost.language.pictures import geometry, mind


def opening(card: Card, *, exact: bool) -> str:
    return geometry.overview(card.picture) if exact else mind.gist(card)


def steps(card: Card, *, exact: bool, named: bool = False) -> list[str]:
    """`named` steps start with their part, which only the leader may hear."""
    if exact:
        return geometry.steps(card.picture)
    return [step.private if named else step.text for step in mind.short_steps(card)]


def _given(card: Card, count: int, *, exact: bool) -> tuple[mind.Step, ...]:
    """The short steps that so many steps have covered. The dictation keeps the same order."""
    short = mind.short_steps(card)
    return short[: len(short) * count // len(geometry.steps(card.picture)) if exact else count]


def traced(card: Card, count: int, *, exact: bool) -> tuple[Stroke, ...]:
    return tuple(stroke for step in _given(card, count, exact=exact) for stroke in step.strokes)


def where_is(
    language: Language, card: Card, command: Command, count: int, *, exact: bool, named: bool = False
) -> Told:
    """The steps that brought in a shape, among those given so far; or else the gist, if it has one."""
    asked = command.slots.get("shape") or command.slots.get("words", "")
    found = mind.where_is(_given(card, count, exact=exact), asked)
    found = found or mind.where_is([mind.Step(mind.gist(card), "", ())], asked)
    text = " ".join(step.private if named and step.part else step.text for step in found)
    return text or language.line("by-ear.no_shape"), tuple(it for step in found for it in step.strokes)
