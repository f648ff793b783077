"""Turns a table and a deck into a game."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voicehost.conversation.game import Game
from voicehost.conversation.talk import Talk, World
from voicehost.core.card import Card, Deck
from voicehost.core.equipment import Equipment
from voicehost.core.preferences import Preferences
from voicehost.core.problem import Problem
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import DRAW_THE_LINE, LISTEN_UP, Table, check
from voicehost.core.text import normal
from voicehost.games.draw_the_line.round import DrawTheLine
from voicehost.games.host_led.leading import Led, can_lead
from voicehost.games.listen_up.turn import ListenUp

GAMES: dict[str, Callable[[Talk, SavedGame], Game[Any]]] = {LISTEN_UP: ListenUp, DRAW_THE_LINE: DrawTheLine}
# More than an evening can use. A bigger deck gives a sample, which keeps saved games and the grammar small.
MOST_CARDS = 240


def open_game(talk: Talk, table: Table, number: int) -> Opened:
    """The `number`th game since the start. Cards revealed lately go to the bottom, the latest last."""
    world = talk.world
    deck = world.deck(table.game)
    cards = [card for card in deck.cards if not table.house.host_leads or can_lead(table.game, card)]
    if not cards:
        raise Problem(f"problems.cannot_lead_{table.game}")
    seed = None if world.in_order else world.seed + number
    if seed is not None:
        random.Random(seed).shuffle(cards)
    recent: Sequence[str] = (
        talk.revealed if world.in_order or world.fixed_shuffle else talk.preferences.recent
    )
    age = {answer: place for place, answer in enumerate(recent)}
    cards.sort(key=lambda card: age.get(card.answer, -1))
    return Opened(
        table, tuple(_with_house_synonyms(talk, card) for card in cards[:MOST_CARDS]), seed, deck.edition
    )


def _with_house_synonyms(talk: Talk, card: Card) -> Card:
    return replace(card, synonyms=(*card.synonyms, *talk.preferences.synonyms.get(normal(card.answer), ())))


def hosted(talk: Talk, saved: SavedGame) -> Game[Any]:
    table = saved.opened.table
    return Led(talk, saved) if table.house.host_leads else GAMES[table.game](talk, saved)


def verify(saved: SavedGame) -> None:
    """Raise a ValueError or LookupError unless a game read from disk can be played on."""
    table, cards = saved.opened.table, saved.opened.cards
    try:
        check(table, wake_word="")
    except Problem as problem:
        raise ValueError(str(problem)) from None
    members = sorted(name for team in table.teams for name in team.players)
    places = (getattr(fact, "card", None) for fact in saved.facts)
    if not saved.facts or (table.teams and members != sorted(table.names)):
        raise ValueError("no game was dealt to these players")
    if not cards or any(place is not None and not 0 <= place < len(cards) for place in places):
        raise ValueError("a card is missing")
    world = World(Equipment(), lambda _: Deck("", cards), lambda _: Deck("", cards), lambda _: frozenset(), 0)
    hosted(Talk(world, Preferences()), saved)
