"""Everyday things, English words and how they sound."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import islice, product

from voicehost.core.grammar import LANGUAGE, toml
from voicehost.core.text import normal, words

_LONGEST_NAME = 5  # words
_MOST_SOUNDS = 64  # a long phrase has exponentially many


class Sense(StrEnum):
    """The marks of words/senses.txt."""

    ADJECTIVE = "a"
    NOUN = "n"
    MAINLY_NOUN = "m"
    TANGIBLE = "t"  # mainly a noun, and one that can be touched
    VERB = "v"  # mainly a verb
    KIND = "k"  # two words, for a kind of the last: "tiger shark"
    OTHER = "o"  # two words, for something else: "mountain lion"


@cache
def _file(name: str) -> bytes:
    return (LANGUAGE / "shared" / "words" / name).read_bytes()


@cache
def _lines() -> tuple[tuple[str, ...], ...]:
    lines = _file("things.txt").decode().splitlines()
    return tuple(tuple(line.split(" | ")) for line in lines if line and not line.startswith("#"))


@cache
def under_heading(heading: str) -> frozenset[str]:
    """The names in one section of words/things.txt."""
    section = _file("things.txt").decode().partition(f"# {heading}\n")[2].partition("\n#")[0]
    return frozenset(name for line in section.splitlines() for name in line.split(" | ") if name)


@cache
def things() -> tuple[str, ...]:
    """Every name of every thing, in normal spelling."""
    return tuple(dict.fromkeys(name for line in _lines() for name in line))


@cache
def _favourites() -> frozenset[str]:
    lines = _file("favourites.txt").decode().splitlines()
    return frozenset(without_spaces(singular(line)) for line in lines if not line.startswith("#"))


def is_favourite(name: str) -> bool:
    """Whether a name in normal spelling is of a thing that people often draw."""
    return without_spaces(singular(name)) in _favourites()


def without_spaces(name: str) -> str:
    """A name in normal spelling, closed up so that "ice cream" and "icecream" are one."""
    # "We'll" is no well, and "she'll" no shell.
    return name if name.endswith("'ll") else name.replace(" ", "").replace("'", "")


@cache
def _names() -> dict[str, frozenset[str]]:
    """All the names of a thing, by the spelling of each without spaces."""
    names: dict[str, frozenset[str]] = {}
    for line in _lines():
        for name in map(without_spaces, line):
            names[name] = names.get(name, frozenset()).union(line)
    return names


def synonyms(name: str) -> frozenset[str]:
    """The other names of a thing, which may be given in the plural."""
    name = normal(name)
    found = _names().get(without_spaces(name)) or _names().get(without_spaces(singular(name)), frozenset())
    return found - {name, singular(name)}


@cache
def first_halves() -> frozenset[str]:
    """What another thing's name opens with, where a speaker may pause: "fire" engine, "dragon" fly."""
    known = set(things())
    return frozenset(
        first
        for name in known
        for first, rest in ((name[:at], name[at:]) for at in range(3, len(name) - 2))
        if (rest[0] == " " or {first, rest} <= known) and name not in synonyms(first)
    )


def is_name(name: str) -> bool:
    """Whether a phrase in normal spelling is a thing of the lexicon, or its plural."""
    return without_spaces(name) in _names() or without_spaces(singular(name)) in _names()


@lru_cache(maxsize=8192)
def _entry(word: str, file: str = "dictionary.txt") -> str | None:
    # The file is sorted and searched where it lies: parsing it would triple a command's start-up.
    data, key = _file(file), word.encode(errors="replace")
    low, high = 0, len(data)
    while low < high:
        start = data.rfind(b"\n", 0, (low + high) // 2) + 1
        end = data.index(b"\n", start)
        found, _, entry = data[start:end].partition(b"\t")
        if found == key:
            return entry.decode().rstrip()
        low, high = (end + 1, high) if found < key else (low, start)
    return None


def is_word(word: str) -> bool:
    return _entry(normal(word)) is not None


def is_a(sense: Sense, name: str) -> bool:
    """Whether a word or two in normal spelling, singular or plural, bear the mark."""
    entry = _entry(name, "senses.txt") or _entry(singular(name), "senses.txt") or ""
    return sense in entry.partition(" ")[0]


def verb_of(word: str) -> str:
    """The verb of which the word is a form, such as "swim" for "swam", or else the word."""
    return (_entry(word, "senses.txt") or "").partition(" ")[2] or word


def sounds(phrase: str) -> frozenset[str]:
    """Pronunciations in the CMU dictionary's phones, without stress; none if a word is unknown."""
    entries = [_entry(word) or "" for word in words(phrase)]
    if not entries or not all(entries):
        return frozenset()
    ways = product(*(entry.split("|") for entry in entries))
    return frozenset(" ".join(way) for way in islice(ways, _MOST_SOUNDS))


@lru_cache(maxsize=8192)
def singular(name: str) -> str:
    """A name in normal spelling with its last word made singular, if it is a plural."""
    plurals = toml("words/plurals")
    head, space, word = name.rpartition(" ")
    if word in plurals["irregular"]:
        return f"{head}{space}{plurals['irregular'][word]}"
    if word.endswith("'s"):
        return name[:-2]
    if word.endswith(tuple(plurals["never"])):
        return name
    for ending, replacement in plurals["endings"]:
        stem: str = word.removesuffix(ending) + replacement
        if word.endswith(ending) and (stem in _names() or (len(stem) > 2 and _entry(stem) is not None)):
            return head + space + stem
    return name


@lru_cache(maxsize=8)
def _forms(names: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """The names closed up, singular or not; and singular as they are spelt."""
    return {without_spaces(form) for name in names for form in (name, singular(name))}, set(
        map(singular, names)
    )


def named(said: Sequence[str], others: Iterable[str] = ()) -> Iterator[tuple[int, int]]:
    """Where things are named among words, longest name first: "hot dog" holds no dog.

    `others` are more names, in normal spelling.
    """
    more, spaced = _forms(tuple(others))

    def names_a_thing(part: Sequence[str]) -> bool:
        name = " ".join(part)
        one = singular(name)
        if not (is_name(name) or without_spaces(name) in more or without_spaces(one) in more):
            return False
        if (
            len(part) == 1
            or one in spaced
            or {name, one} & _names().get(without_spaces(name), _names().get(without_spaces(one), set()))
        ):
            return True
        # "Sail boat" is a sailboat, but "so up" is no soup and "go at" no goat.
        return len(part[0]) > 2 and is_name(part[-1])

    start = 0
    while start < len(said):
        ends = range(min(len(said), start + _LONGEST_NAME), start, -1)
        end = next((end for end in ends if names_a_thing(said[start:end])), None)
        if end:
            yield start, end
        start = end or start + 1
