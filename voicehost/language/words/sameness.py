"""Whether two names are of one thing, or the first is a kind of the second."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from voicehost.core.card import Card
from voicehost.core.grammar import LANGUAGE, toml
from voicehost.core.text import normal
from voicehost.language.words.lexicon import (
    Sense,
    is_a,
    is_name,
    is_word,
    singular,
    sounds,
    synonyms,
    things,
    under_heading,
    verb_of,
    without_spaces,
)
from voicehost.language.words.numbers import spoken
from voicehost.language.words.wording import holds, opening, phrases_of

_BREAKS = ("negations", "joiners", "settings", "contents")  # the thing after one is not the one meant
_BRACKETS = re.compile(r"\([^)]*\)|\[[^]]*\]")


def written(entry: str) -> set[str]:
    """The names in an entry of a card, in normal spelling: "bat (animal)" holds bat, and "sofa/couch" two."""
    plain = _BRACKETS.sub(" ", entry)
    first, *others = parts = [normal(part) for part in plain.split("/")]
    if any(len(part) < 3 for part in parts):  # "AC/DC" and "24/7" are one name each
        return {normal(entry), normal(plain)} - {""}
    # "Fire truck/engine" says its first word once.
    shared = (f"{first.rpartition(' ')[0]} {other}".strip() for other in others)
    others = [whole if is_name(whole) else other for whole, other in zip(shared, list(others), strict=True)]
    noted = (normal(f"{note} {first}") for note in _BRACKETS.findall(entry))  # "computer mouse"
    return {normal(entry), first, *others, *noted}


def with_synonyms(entries: Iterable[str]) -> set[str]:
    names = {name for entry in entries for name in written(entry)}
    names |= {name.removeprefix(f"{opening(name, 'articles')} ") for name in names}
    names |= {name.removeprefix(f"{toml('words/sameness')['infinitive']} ") for name in names}
    return names.union(*map(synonyms, names)) - {""}


@lru_cache(maxsize=64)
def _names(card: Card) -> frozenset[str]:
    own = {name for entry in (card.answer, *card.synonyms) for name in written(entry)}
    return frozenset(own | (with_synonyms([card.answer]) - {normal(name) for name in card.lookalikes}))


def names(card: Card) -> set[str]:
    """All that the card's thing is called. A card's synonym brings none of its own, lest they drift."""
    return set(_names(card))


@lru_cache(maxsize=4096)
def _standard(word: str) -> str:
    """In full and in American spelling."""
    if word.isdecimal() and len(word) < 4:
        return spoken(int(word))
    word = str(toml("words/sameness")["words"].get(word, word))
    for british, american in toml("words/sameness")["spellings"]:
        word = re.sub(british, american, word)
    return word


def _keys(name: str) -> set[str]:
    """What "4 leaf clover" shares with "four-leaf clover", and "salt & pepper" with "salt and pepper"."""
    spellings = (name, " ".join(map(_standard, name.split())), _standard(without_spaces(name)))
    return {without_spaces(it.replace(f" {toml('words/guessing')['ampersand']} ", " ")) for it in spellings}


@lru_cache(maxsize=4096)
def same(said: str, name: str, *, by_sound: bool = True) -> bool:
    mine = {said} if said in toml("words/plurals")["only"] and not is_name(name) else {said, singular(said)}
    theirs = {name} if name in toml("words/plurals")["only"] else {name, singular(name)}
    if any(_keys(one) & _keys(other) for one in mine for other in theirs):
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


def is_slip(said: str, wanted: set[str]) -> bool:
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


def same_action(said: str, name: str) -> bool:
    """Whether they differ only in the form of a verb: "brushing teeth" and "brush teeth"."""
    actions = toml("words/sameness")["actions"]

    def one_verb(mine: str, theirs: str) -> bool:
        verb = verb_of(mine if mine in toml("words/plurals")["only"] else singular(mine))
        if verb != verb_of(theirs):
            return False
        # Alone, a word that is a thing stays one: a saw is not seeing, nor a box boxing.
        return " " in name or verb in actions or not (is_name(mine) or is_name(theirs))

    def plain(phrase: str) -> list[str]:
        """What is acted on may be counted either way: "fly a kite" and "flying kites"."""
        verb, *rest = phrase.split() or [""]
        return [verb, *(singular(word) for word in rest if word not in phrases_of("articles"))]

    mine, theirs = plain(said), plain(name)
    return len(mine) == len(theirs) and all(
        a == b or one_verb(a, b) for a, b in zip(mine, theirs, strict=True)
    )


@cache
def _listed_kinds() -> dict[str, list[str]]:
    lines = (LANGUAGE / "shared" / "words" / "kinds.txt").read_text("utf-8").splitlines()
    rows = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {thing: kinds.split(", ") for thing, kinds in rows}


@lru_cache(maxsize=256)
def _kinds(name: str) -> frozenset[str]:
    own = _listed_kinds().get(name, [])
    return frozenset(own).union(*map(synonyms, own), *map(_kinds, own))


@cache
def kind_names() -> frozenset[str]:
    """Every listed kind, as many are not in the lexicon."""
    return frozenset(kind for kinds in _listed_kinds().values() for kind in kinds)


def are_rivals(first: str, second: str) -> bool:
    """Whether two things side by side are two guesses, such as "cat dog", rather than one name."""
    both = {singular(first), singular(second)}
    name = f"{first} {second}"
    if is_name(name) or is_a(Sense.KIND, name) or is_a(Sense.OTHER, name):
        return False
    return any(both <= under_heading(heading) for heading in toml("words/sameness")["rivals"])


def _qualifies(word: str, head: str) -> bool:
    """Whether the word leaves the thing after it what it was: "police" car does, and "hot" dog does not."""
    rules, name = toml("words/sameness"), singular(f"{word} {head}")
    if name in rules["kinds"]:
        return True
    if name in rules["other_things"] or word in rules["unmaking"] or is_a(Sense.OTHER, name):
        return False
    if is_name(word + head) and not is_a(Sense.KIND, name):  # "star fish" is a word that came apart
        return name in things()
    if are_rivals(word, head):
        return False
    return (
        is_a(Sense.KIND, name)
        or is_a(Sense.NOUN, word)
        or is_a(Sense.ADJECTIVE, word)
        or verb_of(word) != word
        or not is_word(word)
        or is_name(name)
    )


def is_kind(said: str, name: str) -> bool:
    """A poodle and a guide dog are kinds of dog. A hot dog and a dog basket are not."""
    if singular(" ".join(said.split()[-3:])) in toml("words/sameness")["other_things"]:
        return False
    wanted = (name, *_kinds(singular(name)), *_kinds(name))
    words = said.split()
    for start in range(len(words)):
        head = " ".join(words[start:])
        if same_action(head, name) or any(same(head, one, by_sound=False) for one in wanted):
            before = words[:start]
            return not before or (_qualifies(before[-1], head) and not holds(" ".join(before), *_BREAKS))
    return False
