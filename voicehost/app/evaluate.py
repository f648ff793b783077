"""A recording heard as one phase of a game would hear it, for `voicehost hear` and the benchmarks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from voicehost.core.card import Card
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.text import normal
from voicehost.hearing.detector import Samples
from voicehost.hearing.hearing import Hearing
from voicehost.hearing.model import Model
from voicehost.language.descriptions.referee import notice
from voicehost.language.understanding import phases
from voicehost.language.understanding.hints import Hints
from voicehost.language.understanding.reading import Verdict, narrow, read_guess, read_intent, read_numbers

Result = str | int | list[str] | None


class Awaited(StrEnum):
    GUESS = "guess"
    NUMBER = "number"
    YES_NO = "yes-no"
    DESCRIBING = "describing"


PHASES = {
    Awaited.GUESS: phases.ANSWERING,
    Awaited.NUMBER: phases.RACE,
    Awaited.YES_NO: phases.YES_NO,
    Awaited.DESCRIBING: phases.DESCRIBING,
}


def utterances(model: Model, blocks: Iterable[Samples], listen: Expect) -> list[Utterance]:
    """All that one microphone hears in these blocks of mono samples."""
    hearing = Hearing(model, Hints(listen))
    found = [each for block in blocks for each in hearing.feed(block)]
    return [each for each in (*found, *hearing.flush()) if isinstance(each, Utterance)]


def try_out(model: Model, blocks: Iterable[Samples], expect: Awaited, answer: str = "") -> tuple[str, Result]:
    """The words that were heard, and what the host would make of them."""
    listen = replace(PHASES[expect], things=(normal(answer),) if answer else ())
    heard = utterances(model, blocks, listen)
    return " ".join(one.text for one in heard), judge(heard, listen, expect, Card(answer) if answer else None)


def judge(heard: list[Utterance], listen: Expect, expect: Awaited, card: Card | None) -> Result:
    """As in a game, the first utterance that is a reply settles the matter."""
    if expect == Awaited.DESCRIBING:
        return [reaction for one in heard for reaction in _reactions(one, listen, card)]
    if expect == Awaited.NUMBER:
        return next((number for one in heard for number in read_numbers(one)), None)
    if expect == Awaited.YES_NO:
        intents = (read_intent(one, listen) for one in heard)
        return next((it.name for it in intents if it and it.name in ("yes", "no")), None)
    assert card
    verdicts = (read_guess(narrow(one, listen, "thing"), card).verdict for one in heard)
    verdict = next((verdict for verdict in verdicts if verdict != Verdict.NOTHING), Verdict.AGAIN)
    return str(Verdict.WRONG if verdict == Verdict.PASSED else verdict)


def _reactions(heard: Utterance, listen: Expect, card: Card | None) -> Iterator[str]:
    if intent := read_intent(heard, listen):
        yield "finished" if intent.name == "finished" else "command"
        return
    noticed = notice(heard, card)
    found = {
        "answer": noticed.answer,
        "foul": not noticed.answer and (noticed.concrete or noticed.check),
        "question": not noticed.answer and noticed.question,
        "finished": noticed.finished,
    }
    yield from (reaction for reaction, happened in found.items() if happened)
