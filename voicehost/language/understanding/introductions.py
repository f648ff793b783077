"""The names in a reply to "Who's playing?", which may hold fillers and corrections too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from voicehost.core.grammar import Language
from voicehost.core.text import normal
from voicehost.language.understanding.examples import word_counts
from voicehost.language.understanding.given_names import known
from voicehost.language.understanding.slots import Namelike, Token, listed, namelike, tokens, written
from voicehost.language.words.lexicon import Sense, is_a
from voicehost.language.words.wording import is_thing

_COMMON = 6  # times in the examples; a word that is seen more often is talk
_LONGEST = 3  # words of one name


@dataclass(frozen=True)
class Introduction:
    names: tuple[str, ...]
    denied: tuple[str, ...]  # "Cleo, not Leo"
    alone: bool  # the line holds nothing else but fillers
    by_ear: tuple[str, ...]  # "and Ada is blind"
    and_me: bool  # the speaker plays too, and gave no name


def _parts(said: list[Token], language: Language) -> list[list[Token]]:
    between = listed(language, "between")
    return [list(it) for gap, it in groupby(said, lambda it: not it.word or it.word in between) if not gap]


def _used_as_name(token: Token, part: list[Token], language: Language, *, more: bool) -> bool:
    """Of a word that is a name: "you forgot Jack" and "it's Mark, Tom", but not "a rose" or "will Tom"."""
    place = next(place for place, it in enumerate(part) if it is token)
    if place and part[place - 1].word in listed(language, "articles"):
        return False
    # "It's Rosie, Will and Tom" goes on after it, and "Tom will" does not.
    beside = part[place + 1 : place + 2] or part[place - 1 : place] * more
    listing = place and any(namelike(it, language) for it in beside)
    return bool(listing) or word_counts(language)[token.word] < _COMMON


def _may_be_name(token: Token, part: list[Token], language: Language, *, more: bool) -> bool:
    word, counts = token.word, word_counts(language)
    if word in listed(language, "fillers") or "'" in word:
        return False
    if namelike(token, language):
        return True
    others = [it for it in part if it is not token and it.word not in listed(language, "fillers")]
    among_names = all(namelike(it, language) for it in others)
    if word in listed(language, "also_words"):
        listing = more and all(it.word in known(language) for it in others)  # "Sue, Will, Mark and Ken"
        return among_names or listing or _used_as_name(token, part, language, more=more)
    leads = not token.opens or word in listed(language, "titles")  # "Big Tom", but not "Only Tom"
    if token.text[0].isupper() and all(it.text[0].isupper() or it.word.isdecimal() for it in part):
        return counts[word] < _COMMON or is_thing(word) or (len(part) > 1 and among_names and leads)
    if word.isdecimal():
        return part[0] is not token and part[0].text.istitle() and len(part) == 2
    if re.fullmatch(language.toml("words/names")["doing"], word):
        return False
    return among_names and (is_thing(word) or (counts[word] < _COMMON and not is_a(Sense.ADJECTIVE, word)))


def _split(run: list[Token], language: Language, *, apart: bool, alone: bool) -> Iterator[str]:
    """Typed, "Mary Jane" is one name. With no commas to go by, each known name stands `apart`."""
    name: list[Token] = []
    titles = listed(language, "titles") | (listed(language, "lone_titles") if alone else frozenset())
    for token in run:
        is_name = namelike(token, language) >= Namelike.KIN
        titled = len(name) == 1 and name[0].word in titles
        titled &= token.word not in listed(language, "kin")
        if name and apart and not titled and (is_name or namelike(name[-1], language) >= Namelike.KIN):
            yield written(" ".join(it.text for it in name))
            name = []
        name.append(token)
    if len(name) <= _LONGEST:
        yield written(" ".join(it.text for it in name))


def is_talk(text: str, language: Language) -> bool:
    """Whether these are all everyday words, and none of them a name."""
    counts = word_counts(language)
    everyday = (counts[it] >= _COMMON or len(it) < 2 or is_a(Sense.ADJECTIVE, it) for it in text.split())
    return all(everyday) and known(language).isdisjoint(text.split())


def names_in(text: str, language: Language, *, spoken: bool) -> Introduction:
    goes_by_ear = language.toml("words/names")["by_ear"]
    said = tokens(re.sub(goes_by_ear, " ,", text, flags=re.I))
    parts = _parts(said, language)
    playing = (it for it in parts if listed(language, "onlookers").isdisjoint(token.word for token in it))
    kept = {
        id(it)
        for part in playing
        for it in part
        if _may_be_name(it, part, language, more=part is not parts[-1])
    }
    names: list[str] = []
    denied: list[str] = []
    before: list[str] = []  # the words since the last name
    replaced: int | None = None
    no_commas = all(it.word for it in said[:-1])
    for is_name, group in groupby(said, lambda it: id(it) in kept):
        run = list(group)
        if not is_name:
            before = [it.word for it in run if it.word]
            continue
        loose = (run[-1].text.islower() and len(said) > len(run)) or (no_commas and len(kept) > len(run))
        loose |= all(it.word in listed(language, "kin") for it in run)
        for name in _split(run, language, apart=spoken or loose or len(run) > 2, alone=len(kept) == 2):
            if before and before[-1] in listed(language, "denials"):
                replaced = names.index(name) if name in names else None
                names = [it for it in names if it != name]
                denied.append(name)
            elif name not in names:
                if names and replaced is None and not listed(language, "corrections").isdisjoint(before):
                    names.pop()
                names.insert(len(names) if replaced is None else replaced, name)
                replaced = None
            before = []
    small = listed(language, "fillers") | listed(language, "between")
    alone = all(id(it) in kept or not it.word or it.word in small for it in said)
    by_ear = tuple(it for it in names if re.search(rf"\b{re.escape(normal(it))}{goes_by_ear}", normal(text)))
    and_me = bool(re.search(language.toml("words/names")["and_me"], normal(text), re.VERBOSE))
    return Introduction(tuple(names), tuple(denied), alone, by_ear, and_me)
