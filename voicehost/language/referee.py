"""What matters in an utterance made during a Listen Up! description. Who spoke is the dialogue's concern."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from voicehost.cards.card import Card
from voicehost.grammar import table
from voicehost.language.lexicon import is_name, is_word, named, singular
from voicehost.language.matching import bare, has_lead_in, is_called, is_thing, names
from voicehost.language.text import normal, words
from voicehost.messages import Heard

_CONTEXT = 6  # words on each side of a name that can change its sense


class Strictness(StrEnum):
    RELAXED = "relaxed"  # letters and everyday shapes pass
    NORMAL = "normal"
    STRICT = "strict"  # likenesses do not


@dataclass(frozen=True)
class Notice:
    finished: bool = False  # L6
    concrete: tuple[str, ...] = ()  # L4: the things named, as said
    question: bool = False  # L5, if an artist spoke
    check: bool = False  # L5, if the leader spoke: "got that?"
    answer: bool = False  # L11, or a spoiled card
    called_out: bool = False  # nothing but a guess at a thing, right or wrong


@cache
def _patterns(kind: str) -> tuple[re.Pattern[str], ...]:
    referee = table("words/referee")
    filled = (
        re.sub(r"\{([a-z]+)\}", lambda part: referee["parts"][part[1]], each)
        for each in referee["patterns"][kind]
    )
    return tuple(re.compile(rf"(?<!\S)(?:{each})(?!\S)") for each in filled)


def _found(kind: str, text: str) -> Iterator[re.Match[str]]:
    return (found for pattern in _patterns(kind) for found in pattern.finditer(text))


def _is(kind: str, text: str) -> bool:
    return any(_found(kind, text))


def _listed(kind: str, name: str) -> bool:
    return not {name, singular(name)}.isdisjoint(table("words/referee")[kind])


def _clauses(text: str) -> list[str]:
    return [clause for part in re.split(r"[.,;:!?…—]| - ", text) if (clause := normal(part))]


def _finished(text: str) -> bool:
    if text.rstrip().endswith("?"):
        return False
    said = normal(text)
    closing = next(_found("finished", said), None)
    if not closing:
        return False
    # Punctuation settles it: "join it to a. Finished."
    clause = next(
        each for each in reversed(_clauses(text)) if any(_is("finished", word) for word in each.split())
    )
    after = len(said) - closing.start()
    return not any(len(clause) - found.end() < after for found in _found("unfinished", clause))


def _unsuffixed(word: str) -> str:
    stems = (word.removesuffix(suffix) for suffix in table("words/referee")["suffixes"])
    return word if is_word(word) else next((stem for stem in stems if is_name(stem)), word)


def _things(text: str, card: Card | None) -> Iterator[tuple[str, bool, bool]]:
    """Each thing named as a thing: its name, whether it is a legal word, and whether it is the answer."""
    said = [_unsuffixed(word) for word in words(text)]
    for start, end in named(said, names(card) if card else ()):
        name = " ".join(said[start:end])
        marked = " ".join([*said[max(0, start - _CONTEXT) : start], f"<{name}>", *said[end : end + _CONTEXT]])
        if _is("idioms", marked) or (_listed("two_faced", name) and not _is("noun_due", marked)):
            continue
        answer = card is not None and is_called(name, card)
        legal = _listed("legal", name)
        if legal and card and answer:
            # "A diamond" gives that card away. "Your pencil" and "the top" must not, by drawing a ruling.
            own = singular(name) == singular(normal(card.answer))
            answer = _is("indefinite", marked) and (own or _is("closing", marked))
        yield name, legal, answer


def _notice(text: str, card: Card | None, strictness: Strictness) -> Notice:
    said, clauses = normal(text), _clauses(text)
    found = [thing for clause in clauses for thing in _things(clause, card)]
    guess = bare(text)
    whole = is_thing(text) or (card is not None and is_called(guess, card))
    if _listed("legal", guess):
        called_out = whole and _is("guessing", said)
    else:
        called_out = whole and (bool(found) or has_lead_in(text))
    answer = any(answer for *_, answer in found) or (
        called_out and card is not None and is_called(guess, card)
    )

    concrete = [
        name
        for name, legal, is_answer in found
        if is_answer or not (legal or (strictness is Strictness.RELAXED and _listed("everyday", name)))
    ]
    if strictness is not Strictness.RELAXED:
        concrete += [letter["said"] for clause in clauses for letter in _found("letters", clause)]
    if strictness is Strictness.STRICT and not concrete:
        concrete += [likeness["said"] for likeness in _found("likenesses", said)][:1]

    marked = "?" in text
    last = clauses[-1] if clauses else ""
    check = any(_is("checks", each) for each in (said, *clauses)) or (marked and _is("tags", last))
    asks = (marked and bool(said) and not _is("noises", said)) or _is("questions", said)
    return Notice(
        _finished(text), tuple(dict.fromkeys(concrete)), asks and not check, check, answer, called_out
    )


def notice(heard: Heard, card: Card | None, strictness: Strictness = Strictness.NORMAL) -> Notice:
    return _notice(heard.text, card, Strictness(strictness))
