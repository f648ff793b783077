"""Picks the people out of a sentence: players, teams, and names that are not at the table."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.understanding.examples import levelled, stand_ins, word_counts
from voicehost.language.words.lexicon import is_word, singular

_TOKEN = re.compile(r"[^\s.,;:!?…—–/()\"“”&+]+|[.,;:!?…—–/&+]")
_CLITIC = re.compile(r"['’](?:s|ll|d)$", re.I)
_LONGEST_WAY = 3  # words
_EVERYDAY = 20  # times in the examples
_MISTYPED = 4  # letters; a shorter name is one slip away from too many others


class Namelike(IntEnum):
    NOT = 0
    STRANGE = 1  # no word at all, as a slip of the finger is too
    KIN = 2  # "Grandma"
    SURELY = 3


@dataclass(frozen=True)
class Token:
    text: str  # as written, less any 's
    word: str  # in normal spelling; empty for punctuation
    ending: str
    opens: bool  # a sentence, so its capital tells nothing


@dataclass(frozen=True)
class People:
    masked: str  # the sentence, with stand-ins for them
    rest: str  # the sentence without them
    players: tuple[str, ...]
    teams: tuple[str, ...]
    newcomers: tuple[str, ...]
    mistyped: tuple[str, ...]  # the players whose names the newcomers' are a slip away from


@cache
def listed(language: Language, kind: str) -> frozenset[str]:
    return frozenset(language.toml("words/names")[kind].split())


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    for written in _TOKEN.findall(text.replace(UNKNOWN, " ")):
        stem = _CLITIC.sub("", written).strip("'‘’-")
        opens = not found or found[-1].text in ".!?:…"
        found.append(Token(stem, normal(stem), normal(written).removeprefix(normal(stem)), opens))
    return found


def namelike(token: Token, language: Language) -> Namelike:
    word, capital = token.word, token.text.istitle()
    if word in listed(language, "kin"):
        return Namelike.KIN
    if word in listed(language, "given"):
        return Namelike.SURELY
    if word in listed(language, "also_words"):
        sure = (capital and not token.opens) or token.ending or not word_counts(language)[word]
        return Namelike.SURELY if sure else Namelike.NOT
    if len(word) < 2 or word[0].isdecimal() or word_counts(language)[word] or "'" in word:
        return Namelike.NOT
    if is_word(word):
        return Namelike.SURELY if capital and (token.ending or not token.opens) else Namelike.NOT
    return Namelike.SURELY if capital else Namelike.STRANGE


def written(text: str) -> str:
    """A name as it was typed, or with a capital if it had none."""
    return text.title() if text.islower() else text


def nearest_player(name: str, expect: Expect) -> str | None:
    from rapidfuzz.distance import OSA  # most play never needs it

    called, word = _called_in_sentences(expect), normal(name)
    ways = called.keys() & expect.names
    near = {called[way] for way in ways if len(way) >= _MISTYPED and OSA.distance(way, word) <= 1}
    return near.pop() if len(near) == 1 else None


def _called_in_sentences(expect: Expect) -> dict[str, str]:
    """An everyday word that only sounds like a name ("when" for Wyn) stands for it in plain forms alone."""
    counts = word_counts(expect.language)
    return {
        way: name
        for way, name in expect.called
        if way in expect.teams or way == normal(name) or counts[way] < _EVERYDAY
    }


@lru_cache(maxsize=64)
def people(text: str, expect: Expect) -> People:
    language, called, said = expect.language, _called_in_sentences(expect), tokens(text)
    marks, strangers = stand_ins(language), []
    rest: list[str] = []
    masked: list[str] = []
    players: list[str] = []
    teams: list[str] = []
    denied: set[str] = set()  # "Cleo, not Ben"
    while said:
        ways = (" ".join(it.word for it in said[:size]) for size in range(_LONGEST_WAY, 0, -1))
        way = next((way for way in ways if way in called), None)
        if way is None and singular(said[0].word) in expect.teams:  # "the Reds"
            way = singular(said[0].word)
        # "A red balloon" names no team.
        if way in expect.teams and masked and masked[-1] in listed(language, "articles"):
            way = None
        size = len(way.split()) if way else 1
        token, rank = said[size - 1], namelike(said[0], language)
        if way:
            denied |= (
                {called[way]} if rest[-1:] and normal(rest[-1]) in listed(language, "denials") else set()
            )
            (players if way in expect.names else teams).append(called[way])
            masked.append(marks["name" if way in expect.names else "team"] + token.ending)
        else:
            strangers.append((rank, written(token.text)))
            masked.append((marks["name"] if rank is Namelike.SURELY else token.word) + token.ending)
            if not (masked[-2:-1] == [marks["team"]] and token.word in listed(language, "after_teams")):
                rest.append(token.text + token.ending)
        del said[:size]
    players = [it for it in players if it not in denied] or players
    best = max((rank for rank, _ in strangers), default=Namelike.NOT)
    newcomers = [name for rank, name in strangers if best and rank is best]
    mistyped = filter(None, (nearest_player(name, expect) for name in newcomers))
    groups = (tuple(dict.fromkeys(names)) for names in (players, teams, newcomers, mistyped))
    return People(levelled(language, " ".join(masked)), " ".join(rest), *groups)
