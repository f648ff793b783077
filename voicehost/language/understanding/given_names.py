"""The names that a recogniser listens for when anyone may be named, and how likely each is."""

from functools import cache

from voicehost.core.grammar import Language
from voicehost.language.understanding.slots import listed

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


def may_go_on(text: str, language: Language) -> bool:
    """Whether a list has begun, and has not come to its "and"."""
    said = text.split()
    return len(said) > 1 and said[-1] in known(language) and listed(language, "between").isdisjoint(said)
