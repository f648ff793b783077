"""What the recogniser transcribes free speech with: all our example sentences, as one grammar.

It makes half the mistakes of a general vocabulary, since it knows the wake word, the players and the games.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect, Speech
from voicehost.core.text import UNKNOWN, words
from voicehost.language.understanding import given_names
from voicehost.language.understanding.intents import live_sentences, sentences_of
from voicehost.language.understanding.slots import listed
from voicehost.language.understanding.vocabulary import covering, passes, sayable, table_talk
from voicehost.language.words.lexicon import things
from voicehost.language.words.matching import lead_ins
from voicehost.language.words.ngrams import Bigrams
from voicehost.language.words.numbers import number_phrases, spoken
from voicehost.language.words.samples import description_phrases

_MARK = re.compile(r"\{(\w+)\}")
_COMMONEST = 120  # times that each is listed
_SELDOM = (0.02, 0.15)  # how often a word, and a pair, may end a sentence


@cache
def marked_examples(language: Language) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each example's meaning, and its words and marks in turn."""
    blocks = (pair for file in language.files("examples").values() for pair in file.items())
    return tuple((meaning, _parts(line)) for meaning, block in blocks for line in block.strip().splitlines())


def _parts(line: str) -> tuple[str, ...]:
    return tuple(part if place % 2 else sayable(part) for place, part in enumerate(_MARK.split(line)))


@cache
def unfinished(language: Language) -> frozenset[str]:
    """The words and pairs of words that hardly ever end a sentence: "whose", "you speak"."""
    seen, last = Counter[str](), Counter[str]()
    for _, parts in marked_examples(language):
        said = " _ ".join(parts[::2]).split()
        seen.update([*said, *map(" ".join, pairwise(said))])
        last.update({" ".join(said[-1:]), " ".join(said[-2:])})
    return frozenset(it for it, count in seen.items() if count * _SELDOM[it.count(" ")] > max(last[it], 0.5))


def free_phrases(listen: Expect) -> tuple[str, ...]:
    """The same in every phase, so that a request which is not legal now is not heard as one that is."""
    return _free_phrases(_table(listen))


def free_words(listen: Expect) -> frozenset[str]:
    return _free_words(_table(listen))


def every_plain_form(table: Expect) -> list[str]:
    """Those of every phase."""
    contexts = tuple(name for name, section in sentences_of(table.language).items() if _is_context(section))
    return live_sentences(replace(table, contexts=contexts))


def commonest(language: Language) -> list[str]:
    """What the host is asked most often, each as many times as that makes it likely."""
    return [*language.toml("words/hearing")["commonest"]] * _COMMONEST


def is_plain_form(text: str, listen: Expect) -> bool:
    return text in _plain_forms(_table(listen))


def vosk_cost(text: str, listen: Expect) -> float:
    """What Vosk charged a transcript for its pairs of words."""
    return _bigrams(_table(listen)).cost(text.split())


@lru_cache(maxsize=2)
def _bigrams(table: Expect) -> Bigrams:
    return Bigrams(_free_phrases(table))


@lru_cache(maxsize=2)
def _plain_forms(table: Expect) -> dict[str, None]:
    return dict.fromkeys(every_plain_form(table))  # a set that keeps its order


def _table(listen: Expect) -> Expect:
    """While names are being given, none is likelier for being at the table."""
    table = Expect((), wake_word=listen.wake_word, language=listen.language)
    if listen.speech is Speech.ANYTHING:
        return replace(table, speech=listen.speech)
    return replace(table, names=listen.names, teams=listen.teams, things=listen.things)


@lru_cache(maxsize=2)
def _free_words(table: Expect) -> frozenset[str]:
    return frozenset(words(" ".join(set(" ".join(_free_phrases(table)).split()))))


class _Filler:
    """Makes sentences of the examples, the same ones each time."""

    def __init__(self, table: Expect) -> None:
        self.hearing, self.random = table.language.toml("words/hearing"), Random(0)
        self.nouns = list(dict.fromkeys((*things(), *map(sayable, table.things))))
        self._wake_word, strangers = table.wake_word, given_names.weighted(table.language)
        # A seat's number is a name too, but people seldom use it.
        names = [name for name in table.names for _ in range(1 if " " in name else 6)] or strangers
        self._marks: dict[str, Sequence[str]] = {
            "name": names,
            "other": names,
            "newcomer": strangers,
            "time": self.hearing["times"],
            "team": table.teams or self.hearing["teams"],
            "number": [*map(spoken, range(1, 21))],
            "wake_word": [table.wake_word],
        }

    def filled(self, parts: tuple[str, ...], meaning: str = "") -> str:
        marks = self._marks
        if meaning in self.hearing["with_newcomers"]:
            marks = marks | {"other": marks["newcomer"]}
        said = (
            self.random.choice(marks.get(it, self.nouns)) if at % 2 else it for at, it in enumerate(parts)
        )
        return " ".join(filter(None, said)).replace(" s ", "'s ")

    def addressed(self, meaning: str, parts: tuple[str, ...]) -> str:
        text, way = self.filled(parts, meaning), self.random.choice(self.hearing["addressing"])
        return str(way.format(wake_word=self._wake_word, words=text))

    def with_each(self, ways: Sequence[str], names: Sequence[str]) -> Iterator[str]:
        return (self.filled(parts).replace("_", name) for parts in map(_with_gap, ways) for name in names)


def _with_gap(way: str) -> tuple[str, ...]:
    before, after = map(_parts, way.split("{it}"))
    return (*before[:-1], f"{before[-1]} _ {after[0]}".strip(), *after[1:])


@lru_cache(maxsize=2)
def _free_phrases(table: Expect) -> tuple[str, ...]:
    filler = _Filler(table)
    return (
        *(_introducing if table.speech is Speech.ANYTHING else _playing)(table, filler),
        *(filler.filled(_parts(sentence)) for sentence in [*covering(_plain_forms(table))] * 2),
        *(f"{table.wake_word} {request}" for request in commonest(table.language)),
        *table_talk(),
        UNKNOWN,
    )


def _playing(table: Expect, filler: _Filler) -> Iterator[str]:
    language, nouns = table.language, filler.nouns
    yield from (filler.addressed(*example) for example in marked_examples(language))
    yield from filler.with_each(filler.hearing["newcomers"], sorted(given_names.known(language)))
    yield from filler.with_each(filler.hearing["usual_newcomers"], sorted(listed(language, "usual")))
    yield from (f"{opener} {filler.random.choice(nouns)}" for opener in lead_ins() * 4)
    yield from (f"{language.toml('words/guessing')['spoken']['articles'][0]} {noun}" for noun in nouns)
    yield from (*nouns, *table.names * 6, *passes())
    yield from (*covering(number_phrases()), *covering(description_phrases()))


def _introducing(table: Expect, filler: _Filler) -> Iterator[str]:
    """Mostly names: one that follows another is only as likely as its share of all the words."""
    rules = filler.hearing["introducing"]
    for place, (meaning, parts) in enumerate(marked_examples(table.language)):
        for _ in range(rules["often"].get(meaning, place % rules["others"] == 0)):
            yield filler.filled(parts) if meaning == "names" else filler.addressed(meaning, parts)
    names = given_names.weighted(table.language)
    for way, times in rules["ways"].items():
        yield from [*filler.with_each([way], names)] * times
    replies = live_sentences(replace(table, contexts=tuple(rules["contexts"])))
    yield from [it for it in (*replies, *rules["remarks"]) if "{" not in it] * rules["replies"]


def _is_context(section: dict[str, object]) -> bool:
    return "bare" in section or "addressed" in section
