"""Whether a guess names the card's thing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.words.lexicon import (
    is_name,
    is_word,
    named,
    singular,
    sounds,
    synonyms,
    things,
    without_spaces,
)
from voicehost.language.words.numbers import spoken

_LONGEST_GUESS = 40  # words; anything longer is a speech


@dataclass(frozen=True)
class Match:
    correct: bool
    said: str  # without its lead-in, for the host to read back
    passed: bool = False
    lookalike: bool = False  # a listed look-alike, whether or not those count
    refused: bool = False  # a negation, or a list of guesses


@cache
def _phrases(*groups: str) -> tuple[str, ...]:
    """The phrases of some lists in words/guessing.toml, longest first."""
    found = (phrase for group in groups for phrase in toml("words/guessing")[group])
    return tuple(sorted(found, key=len, reverse=True))


@cache
def _opening(*groups: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(map(re.escape, _phrases(*groups)))})(?= |$)")


def _first(text: str, *groups: str) -> str:
    found = _opening(*groups).match(text)
    return found[0] if found else ""


@cache
def _loose_lead_in() -> re.Pattern[str]:
    """No list holds every lead-in, so any run of their words counts if it ends as one does."""
    guessing = toml("words/guessing")
    known = {word for phrase in _phrases("openers", "articles", "loose") for word in phrase.split()}
    word = "|".join(sorted(known - set(guessing["negations"])))
    return re.compile(f"(?:(?:{word}) )+(?:{'|'.join(guessing['loose_ends'])})(?= )")


def _lead_in(text: str) -> str:
    if listed := _first(text, "fillers", "articles", "openers", "passes", "hedges"):
        return listed
    loose = _loose_lead_in().match(text)
    return loose[0] if loose else ""


def _passes(text: str) -> bool:
    rest = text
    while lead := _first(rest, "fillers", "passes", "tails", "hedges"):
        rest = rest[len(lead) + 1 :]
    return not rest and _holds(text, "passes")


def _peeled(text: str) -> list[str]:
    """The text, then what is left as each lead-in and tail comes off.

    Every stage is kept because a card may itself begin like a lead-in: "The Moon", "kind of blue".
    """
    stages = [text]
    while not is_name(text) or _first(text, "articles"):
        tail = next((tail for tail in _phrases("tails") if text.endswith(f" {tail}")), "")
        if tail:
            text = text[: -len(tail) - 1]
        elif lead := _lead_in(text):
            text = text[len(lead) + 1 :]
        else:
            break
        stages.append(text)
    return stages


def bare(guess: str) -> str:
    """The guess in normal spelling, without its lead-in, article or tail."""
    return _peeled(normal(guess))[-1]


def is_thing(text: str) -> bool:
    """Whether, after any lead-in, the text is one thing of the lexicon."""
    return UNKNOWN not in text and is_name(_unadorned(bare(text))[-1])


def has_lead_in(text: str) -> bool:
    """Whether the text opens as a guess does: "is it...", "a...". A mere "um" does not."""
    stages = _peeled(normal(text))[:-1]
    return any(_first(stage, "articles", "openers") or _loose_lead_in().match(stage) for stage in stages)


def lead_ins() -> tuple[str, ...]:
    """The commonest lead-ins, for the recogniser."""
    spoken = toml("words/guessing")["spoken"]
    joined = (f"{opener} {article}" for opener in spoken["openers"] for article in spoken["articles"])
    return (*spoken["articles"], *spoken["openers"], *joined)


def _unadorned(name: str) -> list[str]:
    """The name, then what is left as each harmless adjective comes off."""
    stages = [name]
    while not is_name(name) and (adjective := _first(name, "harmless", "articles")) and adjective != name:
        name = name[len(adjective) + 1 :]
        stages.append(name)
    return stages


def _readings(said: str) -> Iterator[str]:
    """What a bare guess may be taken to name."""
    guessing = toml("words/guessing")
    *_, name = stages = _unadorned(said)
    yield from stages
    if is_name(name):
        return
    container, _, contents = name.partition(f" {guessing['contents']} ")
    if contents and singular(container) in guessing["containers"]:
        yield from (container, contents)
    head, *setting = re.split(f" (?:{'|'.join(guessing['settings'])}) ", name, maxsplit=1)
    if setting and not _holds(name, "joiners", "negations"):
        yield head


def _holds(text: str, *groups: str) -> bool:
    return any(f" {phrase} " in f" {text} " for phrase in _phrases(*groups))


def _with_synonyms(own: Iterable[str]) -> set[str]:
    names = {normal(name) for name in own}
    names |= {name.removeprefix(f"{_first(name, 'articles')} ") for name in names}
    return names.union(*map(synonyms, names)) - {""}


def names(card: Card) -> set[str]:
    """All that the card's thing is called. A card's synonym brings none of its own, lest they drift."""
    own = {normal(name) for name in (card.answer, *card.synonyms)} - {""}
    return own | (_with_synonyms([card.answer]) - {normal(name) for name in card.lookalikes})


def _key(name: str) -> str:
    """One form for "4 leaf clover" and "four-leaf clover", and for "salt & pepper" and "salt and pepper"."""
    said = (spoken(int(word)) if word.isdecimal() and len(word) < 4 else word for word in name.split())
    return without_spaces(" ".join(said).replace(f" {toml('words/guessing')['ampersand']} ", " "))


@lru_cache(maxsize=4096)
def _same(said: str, name: str, *, by_sound: bool = True) -> bool:
    mine = {said, singular(said)}
    theirs = {name} if name in toml("words/plurals")["only"] else {name, singular(name)}
    if set(map(_key, mine)) & set(map(_key, theirs)):
        return True
    # A deck may hold words that no dictionary has, and their plurals are regular.
    if not is_word(name.rpartition(" ")[2]) and without_spaces(name) in (
        without_spaces(said)[:-1],
        f"{without_spaces(said)}s",
    ):
        return said.endswith("s") != name.endswith("s")
    return by_sound and any(sounds(one) & sounds(other) for one in mine for other in theirs)


def _rough(name: str) -> str:
    name = without_spaces(name)
    for spelling, plain in toml("words/guessing")["spellings"]:
        name = name.replace(spelling, plain)
    return re.sub(r"(.)\1+", r"\1", name)


def _slip(said: str, wanted: set[str]) -> bool:
    """Whether something that is no word is a mistyping of a wanted name, rather than of another thing."""
    if not wanted or is_name(said) or all(is_word(word) or word.isdigit() for word in said.split()):
        return False
    from rapidfuzz.distance import OSA  # few guesses get this far, and the import takes a while

    def distance(name: str) -> int:
        forms = (name, f"{name}s") if said.endswith("s") else (name,)
        return min(
            OSA.distance(spell(said), spell(form)) for form in forms for spell in (without_spaces, _rough)
        )

    def near(name: str) -> bool:
        letters = len(without_spaces(name))
        if letters <= 3:  # one other letter in three is another word, so only swaps and stutters count
            return sorted(_rough(said)) == sorted(_rough(name)) and distance(name) <= 1
        return distance(name) <= (1 if letters < 8 else 2)

    best = min((distance(name) for name in wanted if near(name)), default=None)
    return best is not None and (best == 0 or all(distance(thing) >= best for thing in things()))


def _items(said: str) -> list[str]:
    """The guesses in a list, whether or not a word joins them; a single guess is a list of one."""
    if is_name(_unadorned(said)[-1]):
        return [said]
    parts = re.split(f" (?:{'|'.join(_phrases('joiners'))}) ", said)
    if len(parts) > 1:
        return [bare(part) for part in parts]
    words = said.split()
    ends = [end for _, end in named(words)]
    parts = [" ".join(words[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
    if ends and ends[-1] == len(words) and all(map(is_thing, parts)):
        # Two nouns side by side are more likely one name, such as "cat basket", than a list.
        items = [bare(part) for part in parts]
        if len(items) > 2 or items != parts or len(set(items)) == 1:
            return items
    return [said]


def match(guess: str, card: Card, *, lookalikes: bool = False, slips: bool = True) -> Match:
    """Rule on a guess. Turn `slips` off for recognised speech, which is never mistyped."""
    text = normal(guess)
    if text.count(" ") >= _LONGEST_GUESS:
        return Match(False, "", refused=True)
    if _passes(text) and text not in names(card):
        return Match(False, "", passed=True)
    *stages, said = _peeled(text)
    punctuated = [part for part in map(bare, re.split("[,;/]", guess)) if is_name(part) and part in said]
    items = punctuated if len(punctuated) > 1 else _items(said)

    def among(wanted: set[str]) -> bool:
        def one(item: str) -> bool:
            readings = list(_readings(item))
            if any(_same(reading, name) for reading in readings for name in wanted):
                return True
            return slips and any(_slip(reading, wanted) for reading in readings)

        if any(_same(stage, name, by_sound=False) for stage in stages for name in wanted):
            return True
        return bool(said) and (one(said) or (len(items) > 1 and all(map(one, items))))

    if set(said.split()) <= {*items[0].split(), *_phrases("articles")}:  # the same guess over again
        said = items[0]
    if among(names(card)):
        return Match(True, said or normal(card.answer))
    if among(_with_synonyms(card.lookalikes)):
        return Match(lookalikes, said, lookalike=True)
    if not said:
        return Match(False, "", passed=_holds(text, "passes"))
    refused = len(set(items)) > 1 or _holds(said, "negations")
    return Match(False, normal(said.replace(UNKNOWN, "")), refused=refused)


def is_called(name: str, card: Card) -> bool:
    """Whether a thing's name, found in a sentence, is one of the card's."""
    return any(_same(name, wanted) for wanted in names(card))


def mentions(text: str, card: Card) -> bool:
    """Whether a sentence names the card's thing, other than as part of another thing's name."""
    said = normal(text).split()
    return any(is_called(" ".join(said[start:end]), card) for start, end in named(said, names(card)))
