"""A list of names put right: "no, it's Cleo", "you forgot Ben", "there's no Dan"."""

import re
from collections.abc import Sequence

from voicehost.core.grammar import Language
from voicehost.core.text import normal
from voicehost.language.understanding.given_names import likeness
from voicehost.language.understanding.introductions import Introduction

_LIKE = 0.3  # the least likeness of a name to what it was misheard as
_WHOLE_LIST = 3  # names; so many are the list again


def corrected(
    seated: Sequence[str], doubted: Sequence[str], text: str, found: Introduction, language: Language
) -> list[str] | None:
    """The list as the line would have it, or None if the line is no correction.

    A new name replaces one of the `doubted`, unless the line says which.
    """
    if found.by_ear:  # an introduction, however it is put
        return None
    old = [it for it in seated if normal(it) in map(normal, (*found.names, *found.denied))]
    new = [it for it in found.names if normal(it) not in map(normal, seated)]
    shape = normal(text)
    for name in sorted((*old, *new), key=len, reverse=True):
        shape = re.sub(rf"\b{re.escape(normal(name))}\b", "NEW" if name in new else "OLD", shape)

    def says(kind: str) -> bool:
        return bool(re.search(language.toml("words/names")["correcting"][kind], shape, re.VERBOSE))

    if new and says("adds"):
        return added(seated, doubted, new)
    if len(new) == len(old) == 1 and says("swaps"):
        return [new[0] if it in old else it for it in seated]
    if old and not new and says("removes"):
        return [it for it in seated if it not in old]
    return replaced(seated, doubted, found.names) if new and says("objects") else None


def added(seated: Sequence[str], _doubted: Sequence[str], said: Sequence[str]) -> list[str]:
    return [*seated, *(it for it in said if normal(it) not in map(normal, seated))]


def replaced(seated: Sequence[str], doubted: Sequence[str], said: Sequence[str]) -> list[str]:
    """Each name that is said takes the place of the doubted one that it sounds most like."""
    if len(said) >= min(max(len(seated), 2), _WHOLE_LIST):
        return list(said)
    names, places = list(seated), [at for at, it in enumerate(seated) if it in doubted and it not in said]
    for name in (it for it in said if normal(it) not in map(normal, seated)):
        alike = {at: likeness(names[at], name) for at in places}
        place = max(alike, key=alike.__getitem__, default=None)
        if place is not None and (alike[place] >= _LIKE or len(doubted) == 1):
            names[place] = name
            places.remove(place)
        else:
            names.append(name)  # it was not heard at all
    return names
