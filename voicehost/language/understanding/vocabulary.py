"""What the recogniser listens for in a phase, and which words may go on after a pause."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_lowercase

from voicehost.core.grammar import toml
from voicehost.core.meanings import Expect, Speech
from voicehost.core.pad import pad
from voicehost.core.text import UNKNOWN, accented
from voicehost.language.understanding.intents import live_sentences, parse
from voicehost.language.understanding.likely import likely_lines
from voicehost.language.words.lexicon import things
from voicehost.language.words.matching import is_thing, lead_ins
from voicehost.language.words.numbers import number_may_go_on, number_phrases, spoken
from voicehost.language.words.samples import description_phrases

_MARK = re.compile(r"\{\w+\}")
# A recogniser weighs a phrase by how often it is listed. A word of table talk is listed once.
_THING = 6  # where a guess is due
_EXCLAMATION = 2
_PASSING = 24  # "pass" is said more often than any one thing
_COMMAND = 8  # of one word, which has little else to be known by
_EXPECTED = 64  # one of a few replies that the host is waiting for
_WAKING = 0.03  # the wake word keeps this share, however large the grammar
_FIRST_ICONS = 20  # few drawings join more
_PHASES = 8  # remembered; a turn goes round about this many, and a game that is over needs none


def sayable(text: str) -> str:
    """Lower case with its accents, and digits in words."""
    return " ".join(spoken(int(w)) if w.isdecimal() and len(w) <= 3 else w for w in accented(text))


def covering(phrases: Iterable[str]) -> Iterator[str]:
    """Just enough phrases to hold every pair of words.

    A recogniser only counts pairs: with every sentence listed, "referee" would drown the things.
    """
    seen: set[tuple[str, str]] = set()
    for phrase in phrases:
        pairs = set(pairwise(["", *phrase.split(), ""]))
        if phrase and not pairs <= seen:
            seen |= pairs
            yield phrase


@cache
def table_talk() -> tuple[str, ...]:
    return tuple(toml("words/hearing")["talk"].split())


@cache
def exclamations() -> tuple[str, ...]:
    return tuple(it.strip() for it in toml("words/hearing")["exclamations"].split(","))


@cache
def passes() -> tuple[str, ...]:
    return tuple(toml("words/hearing")["passes"])


def _icons() -> list[str]:
    return [sayable(way) for icon in pad().icons for way in (icon.name, *icon.aliases, *icon.noises)]


def _courtesies(listen: Expect) -> list[str]:
    courtesies = listen.language.toml("hear/shared")["courtesies"]
    return [*(f"{listen.wake_word} {words}" for words in courtesies["before"]), *courtesies["after"]]


def _letters() -> list[str]:
    words = toml("words/hearing")
    letters = [*ascii_lowercase, *(way for ways in words["letters"].values() for way in ways)]
    doubles = (f"{words['spelling']['double']} {letter}" for letter in words["spelling"]["doubled"])
    return [*letters, *doubles, words["spelling"]["space"]]


@lru_cache(maxsize=_PHASES)
def _sentences(listen: Expect) -> tuple[str, ...]:
    return tuple(live_sentences(listen))


@lru_cache(maxsize=_PHASES)
def phrases(listen: Expect) -> tuple[str, ...]:
    """The phase's grammar. All things weigh the same, so the dealt card is no likelier than the rest."""
    sentences, speech = _sentences(listen), listen.speech
    marks = {mark for sentence in sentences for mark in _MARK.findall(sentence)}
    framing = [" ".join(part.split()) for sentence in sentences for part in _MARK.split(sentence)]
    nouns: list[str] = []
    expected: list[str] = []
    counted: list[str] = []
    if speech != Speech.LETTERS:  # also where no guess is due, lest "cat" be heard as "yep"
        nouns += (*things(), *map(sayable, listen.things))
    if speech in (Speech.GUESS, Speech.RACE, Speech.DESCRIPTION) or "{thing}" in marks:
        framing += lead_ins()
    if speech in (Speech.NUMBER, Speech.RACE) or "{number}" in marks:
        framing += number_phrases()
        # Every line counts up from its first icon, so the low numbers are said most.
        counted += (spoken(n) for last in (_FIRST_ICONS, 12, 9, 6) for n in range(1, last + 1))
    if "{time}" in marks:
        framing += toml("words/hearing")["times"]
    if speech == Speech.RACE or "{icon}" in marks:
        nouns += _icons()
    if speech == Speech.GUESS:
        framing += passes()
    if speech == Speech.LETTERS:
        expected += _letters()
    if speech in (Speech.NOTHING, Speech.ANYTHING):
        replies = [part for part in framing if not part.startswith(listen.wake_word)]
        expected += dict.fromkeys(reply for reply in replies if reply.count(" ") <= 1 and reply)
    described = description_phrases() if speech == Speech.DESCRIPTION else ()
    talk = () if speech == Speech.LETTERS else table_talk()
    brief = [part for part in framing if part.startswith(listen.wake_word) and part.count(" ") == 1]
    brief += _courtesies(listen)
    listed = [*covering(framing), *brief * _COMMAND, *expected * _EXPECTED, *talk, *described, UNKNOWN]
    listed += counted * (1 if speech == Speech.GUESS else _EXPECTED)  # lest "cat" be heard as "ten"
    listed += likely_lines(listen)
    listed += [listen.wake_word] * round(len(listed) * _WAKING)
    if speech == Speech.GUESS:
        listed += passes()[:1] * _PASSING
    if speech in (Speech.GUESS, Speech.RACE):
        listed += exclamations() * _EXCLAMATION
        return (*listed, *_evenly(nouns, listed))
    return (*listed, *dict.fromkeys(nouns))


def _evenly(nouns: list[str], listed: list[str]) -> list[str]:
    """The nouns, repeated so that all are equally likely when said alone.

    To a bigram model a lone word is as likely as all phrases that end with it: "rubber band" helps "band".
    """
    names = dict.fromkeys(nouns)
    compounds = [name for name in names if " " in name] * (_THING // 3)
    endings = Counter(phrase.rpartition(" ")[2] for phrase in (*listed, *compounds))
    return compounds + [
        name for name in names if " " not in name for _ in range(max(1, _THING - endings[name]))
    ]


@lru_cache(maxsize=_PHASES)
def _openings(listen: Expect) -> frozenset[str]:
    """Every beginning of a sentence, up to its first mark."""
    sentences = [*_sentences(listen), *(f"{lead_in} {{thing}}" for lead_in in lead_ins())]
    return frozenset(
        " ".join(said[:length])
        for said in map(str.split, sentences)
        for length in range(1, len(said))
        if not _MARK.search(" ".join(said[:length]))
    )


def only_opens(text: str, listen: Expect) -> bool:
    """Whether these words begin a sentence, and are none themselves: "referee, speak"."""
    return text in _openings(listen) and text not in _sentences(listen)


def may_go_on(text: str, listen: Expect) -> bool:
    """Whether a pause after these words is more likely a hesitation than the end."""
    if not text:
        return False
    if listen.speech == Speech.LETTERS or f" {text}".endswith(f" {listen.wake_word}"):
        return True
    if listen.speech in (Speech.NUMBER, Speech.RACE) and number_may_go_on(text):
        return True
    if any(f" {text}".endswith(f" {ending}") for ending in toml("words/hearing")["unfinished"]):
        return True
    if text not in _openings(listen) and listen.wake_word not in text.split():
        return False
    intent = parse(text, listen)
    if intent is None:
        return text in _openings(listen)
    return intent.name == "unknown" and not is_thing(intent.slots["words"])
