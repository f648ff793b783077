"""The names that a recogniser listens for when anyone may be named, and how likely each is."""

from functools import cache
from itertools import product

from voicehost.core.grammar import Language
from voicehost.core.text import normal
from voicehost.language.understanding.slots import listed
from voicehost.language.words.lexicon import sounds

_USUAL = 5  # times as likely as another name
_LISTED, _USUALLY = 3.0, 1.0  # in log likelihood


@cache
def known(language: Language) -> frozenset[str]:
    return listed(language, "given") | listed(language, "kin") | listed(language, "also_words")


@cache
def weighted(language: Language) -> tuple[str, ...]:
    """Each name as often as it is likely."""
    return (*sorted(known(language)), *sorted(listed(language, "usual")) * (_USUAL - 1))


def head_start(text: str, language: Language) -> float:
    """Beside a name, another is likely. The first has less of a start, or more chatter would be a name."""
    names = [word for word in text.split() if word in known(language)]
    return _LISTED * max(0, len(names) - 1) + _USUALLY * sum(it in listed(language, "usual") for it in names)


def likeness(one: str, other: str) -> float:
    """Of two names, from 0 to 1: by their letters, and by their sounds where those are known."""
    from rapidfuzz.distance import Indel  # typed play seldom needs it

    by_letters = Indel.normalized_similarity(normal(one), normal(other))
    ways = product(sounds(one), sounds(other))
    by_sounds = max((Indel.normalized_similarity(a.split(), b.split()) for a, b in ways), default=by_letters)
    return (by_letters + by_sounds) / 2


def may_go_on(text: str, language: Language) -> bool:
    """Whether a list has begun, and has not come to its "and"."""
    said = text.split()
    return len(said) > 1 and said[-1] in known(language) and listed(language, "between").isdisjoint(said)
