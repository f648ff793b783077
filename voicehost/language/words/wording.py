"""The lead-ins, tails and adjectives around a guess."""

import re
from functools import cache

from voicehost.core.grammar import toml
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.words.lexicon import is_name


@cache
def phrases_of(*groups: str) -> tuple[str, ...]:
    """The phrases of some lists in words/guessing.toml, longest first."""
    found = (phrase for group in groups for phrase in toml("words/guessing")[group])
    return tuple(sorted(found, key=len, reverse=True))


@cache
def _pattern(*groups: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(map(re.escape, phrases_of(*groups)))})(?= |$)")


def opening(text: str, *groups: str) -> str:
    found = _pattern(*groups).match(text)
    return found[0] if found else ""


@cache
def _loose_lead_in() -> re.Pattern[str]:
    """No list holds every lead-in, so any run of their words counts if it ends as one does."""
    guessing = toml("words/guessing")
    known = {word for phrase in phrases_of("openers", "articles", "loose") for word in phrase.split()}
    word = "|".join(sorted(known - set(guessing["negations"])))
    return re.compile(
        f"(?!{guessing['never_first']} )(?:(?:{word}) )+(?:{'|'.join(guessing['loose_ends'])})(?= )"
    )


def _lead_in(text: str) -> str:
    if opening(text, "requests"):
        return ""
    if listed := opening(text, "fillers", "articles", "openers", "passes", "hedges"):
        return listed
    loose = _loose_lead_in().match(text)
    return loose[0] if loose else ""


def only_passes(text: str) -> bool:
    rest = text
    while lead := opening(rest, "fillers", "passes", "tails", "hedges"):
        rest = rest[len(lead) + 1 :]
    return not rest and holds(text, "passes")


def peeled(text: str) -> list[str]:
    """The text, then what is left as each lead-in and tail comes off.

    Every stage is kept because a card may itself begin like a lead-in: "The Moon", "kind of blue".
    """
    stages = [text]
    while not is_name(text) or opening(text, "articles"):
        tail = next((tail for tail in phrases_of("tails") if text.endswith(f" {tail}")), "")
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
    return peeled(normal(guess))[-1]


def is_thing(text: str) -> bool:
    """Whether, after any lead-in, the text is one thing of the lexicon."""
    return UNKNOWN not in text and is_name(unadorned(bare(text))[-1])


def has_lead_in(text: str) -> bool:
    """Whether the text opens as a guess does: "is it...", "a...". A mere "um" does not."""
    stages = peeled(normal(text))[:-1]
    return any(opening(stage, "articles", "openers") or _loose_lead_in().match(stage) for stage in stages)


def lead_ins() -> tuple[str, ...]:
    """The commonest lead-ins, for the recogniser."""
    spoken = toml("words/guessing")["spoken"]
    joined = (f"{opener} {article}" for opener in spoken["openers"] for article in spoken["articles"])
    return (*spoken["articles"], *spoken["openers"], *joined)


def unadorned(name: str) -> list[str]:
    """The name, then what is left as each harmless adjective comes off."""
    stages = [name]
    while not is_name(name) and (adjective := opening(name, "harmless", "articles")) and adjective != name:
        name = name[len(adjective) + 1 :]
        stages.append(name)
    return stages


def holds(text: str, *groups: str) -> bool:
    return any(f" {phrase} " in f" {text} " for phrase in phrases_of(*groups))
