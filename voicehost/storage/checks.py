"""Whether what was read from disk makes sense. A checksum shows only that a line is whole.

Each check raises a ValueError, a LookupError or a Problem.
"""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from voicehost.conversation.structure import Games
from voicehost.core.card import Card
from voicehost.core.house import HouseRules
from voicehost.core.names import check_names
from voicehost.core.picture import FACINGS, FORMS, Shape, parse_shape
from voicehost.core.preferences import Preferences
from voicehost.core.records import SavedGame
from voicehost.core.seats import Joined
from voicehost.core.table import Table

_MOST = 10**6  # beyond any score, step or clock
_FACINGS = {degrees: name for name, degrees in FACINGS.items()}


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} makes no sense")


def _leaves(value: Any) -> Iterator[Any]:
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping):
        value = list(value.items())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _check_values(value: Any) -> None:
    for leaf in _leaves(value):
        if isinstance(leaf, str):
            _require(leaf.isascii() or all(unicodedata.category(it) != "Cs" for it in leaf), "a text")
        elif isinstance(leaf, int | float):
            _require(abs(leaf) <= _MOST and math.isfinite(leaf), "a number")


def _check_table(table: Table) -> None:
    check_names([*table.names, *(team.name for team in table.teams)], wake_word="")
    members = sorted(name for team in table.teams for name in team.players)
    _require(not table.teams or members == sorted(table.names), "a team")
    house = table.house
    HouseRules().changed({name.replace("_", "-"): str(value).lower() for name, value in vars(house).items()})


def check_preferences(preferences: Preferences) -> None:
    _check_values(preferences)
    HouseRules().changed(preferences.house)
    for player in preferences.players:
        check_names([player.name], wake_word="")
    if preferences.last_table:
        _check_table(preferences.last_table)


def _check_shape(shape: Shape) -> None:
    words = [repr(number) for number in shape.numbers]
    if FORMS[shape.form][-1:] == ("facing",):
        words[-1] = _FACINGS[round(shape.numbers[-1])]
    _require(parse_shape(" ".join([shape.form, *words])) == shape, "a shape")


def _check_card(card: Card) -> None:
    _require(any(map(str.isalnum, card.answer)), "an answer")
    for part in card.picture:
        _require(part.shapes, "a picture")
        for shape in part.shapes:
            _check_shape(shape)
    _require(all(card.path), "a path")


def _check_fact(fact: Any, players: set[str], teams: set[str], cards: int) -> None:
    """Facts of all the games give the same names to the same things."""
    held = vars(fact)
    points, right = held.get("points"), held.get("right")
    named = [
        held.get("player"),
        held.get("offender"),
        *(points if isinstance(points, Mapping) else ()),
        *(right if isinstance(right, tuple) else ()),
        *(answer.player for answer in held.get("answers", ())),
    ]
    _require(all(name in (None, *players) for name in named), "a player")
    _require(all(held.get(key) in (None, *teams) for key in ("team", "winner")), "a team")
    _require((held.get("card") or 0) < cards, "a card")


def check_game(saved: SavedGame, games: Games) -> None:
    table, first, cards = saved.opened.table, saved.at_start.table, saved.opened.cards
    spec = games.of(first)
    _check_values([first, table, cards, saved.facts])
    for each in (first, table):
        _check_table(each)
    games.check(first, wake_word="")
    _require(saved.facts and cards and all(map(spec.deals, cards)), "the deal")
    for card in cards:
        _check_card(card)
    state, seats = spec.start(saved.at_start), (tuple(first.names), first.teams)
    players, teams = set(first.names), {team.name for team in first.teams}  # all that there have been
    for fact in saved.facts:
        _check_fact(fact, players | ({fact.player} if isinstance(fact, Joined) else set()), teams, len(cards))
        state = spec.apply(state, fact)
        seats = spec.seats(state) or seats
        players, teams = players | {*seats[0]}, teams | {team.name for team in seats[1]}
    _require((games.of(table), {*table.names}, table.teams) == (spec, {*seats[0]}, seats[1]), "the table")
    games.check(table, wake_word="")
    spec.check_saved(saved)
