"""A line without what only misleads a classifier: endearments, drawn-out words and what was taken back."""

import re
from itertools import pairwise

from voicehost.core.meanings import Expect
from voicehost.core.text import normal
from voicehost.language.understanding.intents import sentences_of
from voicehost.language.words.lexicon import is_word

SIGN = re.compile(r"(?<!\S)[-−](?=\d)")


def _pattern(kind: str, expect: Expect) -> re.Pattern[str]:
    return re.compile(expect.language.toml("words/meanings")["tidying"][kind], re.I)


def _undrawn(found: re.Match[str]) -> str:
    """ "Pleeease" is please, and "soooon" is soon."""
    spellings = (re.sub(r"(\w)\1{2,}", r"\1" * count, found[0]) for count in (1, 2))
    return next((it for it in spellings if is_word(it.lower())), found[0])


def _corrected(text: str, ways: tuple[str, ...], expect: Expect) -> str:
    """ "A point to Ben, no, sorry, to Cleo" is a point to Cleo."""
    if not ways:
        return text
    name = rf"\b(?:{'|'.join(map(re.escape, ways))})\b"
    between = _pattern("correction", expect).pattern
    return re.sub(rf"{name}{between}(?={name})", "", text, flags=re.I)


def _choice(text: str, games: tuple[str, ...], expect: Expect) -> str | None:
    """The plain form of a line that turns a game down, or compares the games."""
    parts = re.split(rf"\b({'|'.join(map(re.escape, games))})\b", normal(text))
    if _pattern("asking", expect).match(normal(text)):
        compares = set(games) <= set(parts)
        return sentences_of(expect.language)["lobby"]["bare"]["difference"][0] if compares else None
    settling = _pattern("settling", expect).pattern.format(games="|".join(map(re.escape, games)))
    if settled := re.search(settling, text, re.I):
        return settled["game"].lower()
    spurned = {it for before, it in pairwise(parts) if _pattern("spurning", expect).search(before)}
    spurned |= {it for it, after in pairwise(parts) if _pattern("belittling", expect).match(after)}
    left = [game for game in games if game not in spurned]
    if set(left) <= set(parts) and len(left) > 1:
        left = [it for before, it in pairwise(parts) if _pattern("wanting", expect).search(before)]
    return left[0] if len(left) == 1 else None


def tidied(text: str, expect: Expect) -> str:
    plain = re.sub(r"\b\w*([^\W\d])\1{2,}\w*", _undrawn, text)
    plain = _pattern("asides", expect).sub(
        lambda it: it[0] if normal(it[0]) in (*expect.names, *expect.things) else "", plain
    )
    plain = SIGN.sub(_pattern("minus", expect).pattern, plain)
    plain = _pattern("repeats", expect).sub(r"\1", plain)
    plain = _pattern("instead", expect).sub("", plain)
    if "yes-no" in expect.contexts:
        plain = _pattern("reply", expect).sub(r"\g<0>,", plain)
    games = tuple(ways[0] for ways in sentences_of(expect.language)["lists"]["game"].values())
    for ways in (expect.names, expect.teams, games):
        plain = _corrected(plain, ways, expect)
    wanted = _choice(plain, games, expect) if "choose-game" in expect.contexts else None
    return wanted or (plain if normal(plain) else text)
