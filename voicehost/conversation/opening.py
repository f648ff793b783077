"""Turns a table and a deck into a game."""

import random
from dataclasses import replace

from voicehost.conversation.flows import Draft, Enter, Flow, say
from voicehost.conversation.structure import Evening
from voicehost.core.card import Card
from voicehost.core.problem import Problem
from voicehost.core.records import Opened, Reseated, SavedGame
from voicehost.core.table import Table
from voicehost.core.text import normal
from voicehost.language.words.numbers import spoken

# More than an evening can use. A bigger deck gives a sample, which keeps saved games and the grammar small.
MOST_CARDS = 240


def _dealt(evening: Evening, table: Table) -> Opened:
    """Cards revealed lately go to the bottom, the latest last."""
    world, deck = evening.world, evening.world.deck(table.game)
    cards = list(filter(world.games.of(table).deals, deck.cards))
    if not cards:
        raise Problem(f"problems.cannot_lead_{table.game}")
    seed = None if world.in_order else world.seed + evening.games_opened
    if seed is not None:
        random.Random(seed).shuffle(cards)
    recent = evening.revealed if world.in_order or world.fixed_shuffle else evening.preferences.recent
    age = {answer: place for place, answer in enumerate(recent)}
    cards.sort(key=lambda card: age.get(card.answer, -1))
    return Opened(
        table, tuple(_with_house_synonyms(evening, it) for it in cards[:MOST_CARDS]), seed, deck.edition
    )


def _with_house_synonyms(evening: Evening, card: Card) -> Card:
    kept = evening.preferences.synonyms.get(normal(card.answer), ())
    return replace(card, synonyms=(*card.synonyms, *kept))


def _mention_unhearable_names(evening: Evening) -> Flow:
    table, lacks = evening.table, evening.world.lacks
    for seat, player in enumerate(table.players, 1):
        if not player.sounds_like and lacks([normal(player.name) or player.name]):
            yield say("host.unhearable", name=player.name, seat=say("common.seat", number=spoken(seat)))
    for seat, team in enumerate(table.teams, 1):
        if lacks([normal(team.name) or team.name]):
            yield say(
                "host.unhearable_team", name=team.name, seat=say("common.team_seat", number=spoken(seat))
            )


def open_game(evening: Evening, table: Table) -> Flow:
    for service in evening.services:
        table = yield from service.seat(table)
    opened, spec = _dealt(evening, table), evening.world.games.of(table)
    yield opened
    yield from _mention_unhearable_names(evening)
    yield Enter(spec.play(spec, evening, SavedGame(opened)))


def resume(evening: Evening, saved: SavedGame, table: Table, *, paused: bool = True) -> Flow:
    """`table` may change the game's channels and house rules. A timer always waits for a word."""
    spec = evening.world.games.of(saved.opened.table)
    yield Draft(table)
    yield say("host.resumed", game=say(f"{table.game}.name"))
    yield Enter(game := spec.play(spec, evening, saved))
    if table != saved.opened.table:
        yield Reseated(table)
    if paused or game.left is not None:
        yield replace(evening.pause, asked=True, resumed=True)
        yield say("host.paused")
    else:
        yield from game.phase.prompt(game)
