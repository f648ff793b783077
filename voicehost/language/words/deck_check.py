"""Finds what would spoil a game in a deck that can be read. Cards are grouped, never compared in pairs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from voicehost.core.card import Card, Deck, Kind
from voicehost.core.grammar import line, listed, toml
from voicehost.core.pad import pad
from voicehost.core.text import normal
from voicehost.language.words.lexicon import is_name, singular, sounds, without_spaces
from voicehost.language.words.matching import bare, mentions

Lacks = Callable[[Iterable[str]], frozenset[str]]

_LANGUAGE_CODE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2})?|EN(?:[-_][A-Z]{2})?")
_MANY_THINGS = 4  # "ice cream cone" names three
_MOST_NAMED = 3  # cards in a warning that may hold for a whole deck


@dataclass(frozen=True)
class Finding:
    check: str  # one of the warnings in docs/decks.md
    cards: tuple[int, ...]  # places in the deck, from 1
    text: str


def check_deck(deck: Deck, lacks: Lacks | None = None) -> list[Finding]:
    """`lacks` is the speech model's; without it, that check is left out."""
    cards = deck.cards
    same = _grouped((_spelling(card.answer), place) for place, card in enumerate(cards, 1))
    return [
        *misread(cards),
        *(_about("duplicate", places, cards) for places in same.values() if len(places) > 1),
        *_telling_hints(cards),
        *_sound_alikes(cards, [places[0] for places in same.values()]),
        *_icons(cards),
        *(_unknown_words(cards, lacks) if lacks else ()),
    ]


def misread(cards: Sequence[Card]) -> Iterator[Finding]:
    """Signs that the file's lines are not one answer each."""
    if _LANGUAGE_CODE.fullmatch(cards[0].answer) and not is_name(normal(cards[0].answer)):
        yield _about("language-code", [1], cards)
    things = [_things(normal(card.answer)) for card in cards]
    # One "apple tree" is an answer, but no deck is made mostly of such pairs.
    enough = 2 if 2 * sum(count >= 2 for count in things) > len(cards) else _MANY_THINGS
    if places := [place for place, count in enumerate(things, 1) if count >= enough]:
        yield replace(_about("several", places[:_MOST_NAMED], cards), cards=tuple(places))


def _things(answer: str) -> int:
    return 1 if " " not in answer or is_name(answer) else sum(map(is_name, answer.split()))


def _spelling(answer: str) -> str:
    """The same for "Ice cream", "icecreams" and "an ice-cream", but not for "glass" and "glasses"."""
    name = bare(answer) or normal(answer)
    return without_spaces(name if name in toml("words/plurals")["only"] else singular(name))


def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for key, place in pairs:
        groups[key].append(place)
    return groups


def _about(check: str, places: Sequence[int], cards: Sequence[Card], **values: object) -> Finding:
    named = listed(line("deck.named_card", answer=cards[place - 1].answer, place=place) for place in places)
    return Finding(check, tuple(places), line(f"deck.found_{check}", brief=False, cards=named, **values))


def _telling_hints(cards: Sequence[Card]) -> Iterator[Finding]:
    for place, card in enumerate(cards, 1):
        if card.hint and (
            f" {normal(card.answer)} " in f" {normal(card.hint)} " or mentions(card.hint, card)
        ):
            yield _about("hint", [place], cards, hint=card.hint)


def _sound_alikes(cards: Sequence[Card], places: list[int]) -> Iterator[Finding]:
    groups = _grouped((sound, place) for place in places for sound in sounds(cards[place - 1].answer))
    for group in sorted({tuple(group) for group in groups.values() if len(group) > 1}):
        yield _about("sound-alike", group, cards)


def _icons(cards: Sequence[Card]) -> Iterator[Finding]:
    if any(card.picture or card.kind != Kind.DRAWING for card in cards):
        return  # a Listen Up! deck, which has no pad
    icons = {_spelling(icon.name) for icon in pad().icons}
    for place, card in enumerate(cards, 1):
        if _spelling(card.answer) in icons:
            yield _about("icon", [place], cards)


def _unknown_words(cards: Sequence[Card], lacks: Lacks) -> Iterator[Finding]:
    lacking = lacks(name for card in cards for name in (card.answer, *card.synonyms, *card.lookalikes))
    for place, card in enumerate(cards, 1):
        if names := [name for name in (card.answer, *card.synonyms, *card.lookalikes) if name in lacking]:
            words = listed((line("deck.quoted", text=name) for name in names), "or")
            yield _about("unknown-word", [place], cards, words=words)
