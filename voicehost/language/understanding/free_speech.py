"""What the recogniser transcribes free speech with: all our example sentences, as a language model.

It makes half the mistakes of a general vocabulary, since it knows the wake word, the players and the games.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect
from voicehost.core.text import UNKNOWN, words
from voicehost.language.understanding.intents import live_sentences, sentences_of
from voicehost.language.understanding.vocabulary import covering, passes, sayable, table_talk
from voicehost.language.words.lexicon import things
from voicehost.language.words.matching import lead_ins
from voicehost.language.words.numbers import number_phrases, spoken
from voicehost.language.words.samples import description_phrases

_MARK = re.compile(r"\{(\w+)\}")
_SELDOM = (0.02, 0.15)  # how often a word, and a pair, may end a sentence


@cache
def _examples(language: Language) -> tuple[tuple[str, ...], ...]:
    """Each example as its words and its marks in turn."""
    blocks = (block for file in language.files("examples").values() for block in file.values())
    lines = (line for block in blocks for line in block.splitlines() if line.strip())
    return tuple(map(_parts, lines))


def _parts(line: str) -> tuple[str, ...]:
    return tuple(part if place % 2 else sayable(part) for place, part in enumerate(_MARK.split(line)))


@cache
def unfinished(language: Language) -> frozenset[str]:
    """The words and pairs of words that hardly ever end a sentence: "whose", "you speak"."""
    seen, last = Counter[str](), Counter[str]()
    for parts in _examples(language):
        said = " _ ".join(parts[::2]).split()
        seen.update([*said, *map(" ".join, pairwise(said))])
        last.update({" ".join(said[-1:]), " ".join(said[-2:])})
    return frozenset(it for it, count in seen.items() if count * _SELDOM[it.count(" ")] > max(last[it], 0.5))


def free_phrases(listen: Expect) -> tuple[str, ...]:
    """The same in every phase, so that a request which is not legal now is not heard as one that is."""
    return _free_phrases(_table(listen))


def free_words(listen: Expect) -> frozenset[str]:
    return _free_words(_table(listen))


def _table(listen: Expect) -> Expect:
    table = Expect((), names=listen.names, teams=listen.teams, things=listen.things)
    return replace(table, wake_word=listen.wake_word, language=listen.language)


@lru_cache(maxsize=2)
def _free_words(table: Expect) -> frozenset[str]:
    return frozenset(words(" ".join(set(" ".join(_free_phrases(table)).split()))))


@lru_cache(maxsize=2)
def _free_phrases(table: Expect) -> tuple[str, ...]:
    random, hearing = Random(0), table.language.toml("words/hearing")
    nouns = list(dict.fromkeys((*things(), *map(sayable, table.things))))
    # A seat's number is a name too, but people seldom use it.
    names = [name for name in table.names for _ in range(1 if " " in name else 6)] or hearing["names"]
    fillings = {"name": names, "other": names, "team": table.teams or hearing["teams"]}
    fillings["number"] = [spoken(number) for number in range(1, 21)]

    def filled(parts: tuple[str, ...]) -> str:
        said = (random.choice(fillings.get(part, nouns)) if at % 2 else part for at, part in enumerate(parts))
        return " ".join(filter(None, said)).replace(" s ", "'s ")

    def addressed(text: str) -> str:
        way: str = random.choice(hearing["addressing"])
        return way.format(wake_word=table.wake_word, words=text)

    contexts = tuple(name for name, section in sentences_of(table.language).items() if _is_context(section))
    plain = list(covering(live_sentences(replace(table, contexts=contexts))))
    articles = table.language.toml("words/guessing")["spoken"]["articles"]
    return (
        *(addressed(filled(parts)) for parts in _examples(table.language)),
        *(filled(_parts(sentence)) for sentence in plain * 2),
        *(f"{opener} {random.choice(nouns)}" for opener in lead_ins() * 4),
        *(f"{articles[0]} {noun}" for noun in nouns),
        *(*nouns, *names, *passes(), *table_talk(), *covering(number_phrases())),
        *covering(description_phrases()),
        UNKNOWN,
    )


def _is_context(section: dict[str, object]) -> bool:
    return "bare" in section or "addressed" in section
