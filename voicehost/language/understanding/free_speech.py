"""What the recogniser transcribes free speech with: all our example sentences, as a language model.

It makes half the mistakes of a general vocabulary, since it knows the wake word, the players and the games.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect, Speech
from voicehost.core.text import UNKNOWN, words
from voicehost.language.understanding.intents import live_sentences, sentences_of
from voicehost.language.understanding.slots import listed
from voicehost.language.understanding.vocabulary import covering, passes, sayable, table_talk
from voicehost.language.words.lexicon import things
from voicehost.language.words.matching import lead_ins
from voicehost.language.words.numbers import number_phrases, spoken
from voicehost.language.words.samples import description_phrases

_MARK = re.compile(r"\{(\w+)\}")
_COMMONEST = 60  # times that each is listed
_PLAIN, _OURS, _LISTED = 2.5, 2.0, 3.0  # in log likelihood
_NAMING = 20  # times that each way of giving names is listed
_SELDOM = (0.02, 0.15)  # how often a word, and a pair, may end a sentence


@cache
def _examples(language: Language) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each example's meaning, and its words and marks in turn."""
    blocks = (pair for file in language.files("examples").values() for pair in file.items())
    return tuple((meaning, _parts(line)) for meaning, block in blocks for line in block.strip().splitlines())


def _parts(line: str) -> tuple[str, ...]:
    return tuple(part if place % 2 else sayable(part) for place, part in enumerate(_MARK.split(line)))


@cache
def unfinished(language: Language) -> frozenset[str]:
    """The words and pairs of words that hardly ever end a sentence: "whose", "you speak"."""
    seen, last = Counter[str](), Counter[str]()
    for _, parts in _examples(language):
        said = " _ ".join(parts[::2]).split()
        seen.update([*said, *map(" ".join, pairwise(said))])
        last.update({" ".join(said[-1:]), " ".join(said[-2:])})
    return frozenset(it for it, count in seen.items() if count * _SELDOM[it.count(" ")] > max(last[it], 0.5))


def free_phrases(listen: Expect) -> tuple[str, ...]:
    """The same in every phase, so that a request which is not legal now is not heard as one that is."""
    return _free_phrases(_table(listen))


def free_words(listen: Expect) -> frozenset[str]:
    return _free_words(_table(listen))


def head_start(text: str, listen: Expect) -> float:
    """How much likelier a sentence is than its pairs of words make it.

    People do say the plain forms, and at this table "Dan deserves" is likelier than "can deserves".
    """
    ours = {listen.wake_word, *listen.names, *listen.teams}
    if "choose-game" in listen.contexts:
        ours |= {ways[0] for ways in sentences_of(listen.language)["lists"]["game"].values()}
    said = f" {text} ".replace("'", " ")
    return plainness(text, listen) + _OURS * sum(f" {it} " in said for it in ours) + _listing(text, listen)


def _listing(text: str, listen: Expect) -> float:
    """Beside a name, another is likely. A lone one has no head start, or more chatter would be a name."""
    if listen.speech is not Speech.ANYTHING:
        return 0.0
    names = listed(listen.language, "given") | listed(listen.language, "kin")
    return _LISTED * max(0, sum(word in names for word in text.split()) - 1)


def plainness(text: str, listen: Expect) -> float:
    """The head start of a plain form, in any phase; 0 for other words."""
    request = text.removeprefix(f"{listen.wake_word} ")
    if request == text or text not in _plain_forms(_table(listen)):
        return 0.0
    return _PLAIN * (2 if request in listen.language.toml("words/hearing")["commonest"] else 1)


@lru_cache(maxsize=2)
def _plain_forms(table: Expect) -> dict[str, None]:
    """Those of every phase, in order."""
    contexts = tuple(name for name, section in sentences_of(table.language).items() if _is_context(section))
    return dict.fromkeys(live_sentences(replace(table, contexts=contexts)))


def _table(listen: Expect) -> Expect:
    """While names are being given, none is likelier for being at the table."""
    table = Expect((), wake_word=listen.wake_word, language=listen.language)
    if listen.speech is Speech.ANYTHING:
        return replace(table, speech=listen.speech)
    return replace(table, names=listen.names, teams=listen.teams, things=listen.things)


@lru_cache(maxsize=2)
def _free_words(table: Expect) -> frozenset[str]:
    return frozenset(words(" ".join(set(" ".join(_free_phrases(table)).split()))))


@lru_cache(maxsize=2)
def _free_phrases(table: Expect) -> tuple[str, ...]:
    language, random = table.language, Random(0)
    hearing = language.toml("words/hearing")
    nouns = list(dict.fromkeys((*things(), *map(sayable, table.things))))
    strangers = sorted(listed(language, "given") | listed(language, "kin") | listed(language, "also_words"))
    # A seat's number is a name too, but people seldom use it.
    names = [name for name in table.names for _ in range(1 if " " in name else 6)] or strangers
    fillings = {"name": names, "other": names, "newcomer": strangers, "time": hearing["times"]}
    fillings |= {"team": table.teams or hearing["teams"], "number": [*map(spoken, range(1, 21))]}
    fillings["wake_word"] = [table.wake_word]
    joining = fillings | {"other": strangers}

    def filled(parts: tuple[str, ...], marks: Mapping[str, Sequence[str]] = fillings) -> str:
        said = (random.choice(marks.get(part, nouns)) if at % 2 else part for at, part in enumerate(parts))
        return " ".join(filter(None, said)).replace(" s ", "'s ")

    def addressed(text: str) -> str:
        way: str = random.choice(hearing["addressing"])
        return way.format(wake_word=table.wake_word, words=text)

    plain = list(covering(_plain_forms(table)))
    articles = language.toml("words/guessing")["spoken"]["articles"]
    introductions = hearing["introductions" if table.speech is Speech.ANYTHING else "newcomers"]
    # While names are being given, each name must be as likely as the words that sound like it.
    naming = [parts for meaning, parts in _examples(language) if meaning == "names"]
    naming += map(_parts, (way.replace("{it}", "{newcomer}") for way in introductions * 10))
    anyone = joining | {"name": strangers}
    return (
        *(filled(parts, anyone) for parts in naming * _NAMING * (table.speech is Speech.ANYTHING)),
        *(
            addressed(filled(parts, joining if meaning in hearing["with_newcomers"] else fillings))
            for meaning, parts in _examples(language)
        ),
        *(filled(_parts(sentence)) for sentence in plain * 2),
        *(filled(_parts(way.replace("{it}", name))) for way in introductions for name in strangers),
        *(f"{table.wake_word} {request}" for request in hearing["commonest"] * _COMMONEST),
        *(f"{opener} {random.choice(nouns)}" for opener in lead_ins() * 4),
        *(f"{articles[0]} {noun}" for noun in nouns),
        *(*nouns, *table.names * 6, *passes(), *table_talk(), *covering(number_phrases())),
        *covering(description_phrases()),
        UNKNOWN,
    )


def _is_context(section: dict[str, object]) -> bool:
    return "bare" in section or "addressed" in section
