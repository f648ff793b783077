"""Whether what was read from disk makes sense. A checksum shows only that a line is whole.

Each check raises a ValueError, a LookupError or a Problem.
"""

import math
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from voicehost.core.card import Card, Cell
from voicehost.core.house import HouseRules
from voicehost.core.pad import SIZE
from voicehost.core.picture import FACINGS, FORMS, Shape, parse_shape
from voicehost.core.pile import Pile
from voicehost.core.preferences import FASTEST, SLOWEST, Preferences
from voicehost.core.records import Fact, SavedGame
from voicehost.core.table import DRAW_THE_LINE, LISTEN_UP, Player, Table, check, check_names
from voicehost.core.text import normal
from voicehost.games.draw_the_line import rules as draw_the_line
from voicehost.games.host_led import rules as led
from voicehost.games.listen_up import rules as listen_up

UNUSABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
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


def _check_players(players: Sequence[Player]) -> None:
    for player in players:
        check_names([player.name], wake_word="")
        _require(player.rate is None or SLOWEST <= player.rate <= FASTEST, "a rate")
        _require(all(map(str.strip, player.sounds_like)), "a name's sound")


def _check_table(table: Table) -> None:
    _require(table.game in (LISTEN_UP, DRAW_THE_LINE), "the game")
    check(table, wake_word="")
    _check_players(table.players)
    members = sorted(name for team in table.teams for name in team.players)
    _require(not table.teams or members == sorted(table.names), "a team")
    house = table.house
    HouseRules().changed({name.replace("_", "-"): str(value).lower() for name, value in vars(house).items()})


def check_preferences(preferences: Preferences) -> None:
    _check_values(preferences)
    HouseRules().changed(preferences.house)
    _check_players(preferences.players)
    if preferences.last_table:
        _check_table(preferences.last_table)
    _require(0 < preferences.volume <= 1 and SLOWEST <= preferences.rate <= FASTEST, "the voice")
    _require(normal(preferences.wake_word) == preferences.wake_word != "", "the wake word")


def _check_cells(cells: Sequence[Cell]) -> None:
    _require(all(0 <= place < SIZE for cell in cells for place in cell), "a cell")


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
    for cells in card.path:
        _require(cells, "a path")
        _check_cells(cells)


def _check_fact(fact: Any, table: Table, cards: int) -> None:
    """Facts of all the games give the same names to the same things."""
    held = vars(fact)
    teams = [team.name for team in table.teams]
    points, right = held.get("points"), held.get("right")
    named = [
        held.get("player"),
        held.get("offender"),
        *(points if isinstance(points, Mapping) else ()),
        *(right if isinstance(right, tuple) else ()),
        *(answer.player for answer in held.get("answers", ())),
    ]
    _require(all(name in (None, *table.names) for name in named), "a player")
    _require(all(held.get(key) in (None, *teams) for key in ("team", "winner")), "a team")
    _require(held.get("card") is None or 0 <= held["card"] < cards, "a card")
    _require(all((held.get(key) or 0) >= 0 for key in ("left", "turn", "round", "step", "icons")), "a count")
    _require("number" not in held or held["number"] > 0, "an icon's number")
    for cells in held.get("path", ()):
        _check_cells(cells)
    _check_cells([cell for _, cell in held.get("calls", ())])


def _check_listen_up(table: Table, cards: Sequence[Card], facts: Sequence[Any]) -> None:
    state = listen_up.start(table.names, (card.kind for card in cards), Pile(None))
    for fact in facts:
        _require(getattr(fact, "turn", 0) <= state.turn, "a turn")
        state = listen_up.apply(state, fact)
    _require(state.over == (state.turn >= state.turns), "the end")
    if state.phase in (listen_up.Phase.DESCRIBING, listen_up.Phase.ANSWERING):
        _require(state.dealt and state.kind, "a turn without a card")


def _check_draw_the_line(table: Table, facts: Sequence[Any]) -> None:
    state = draw_the_line.start(table.teams, Pile(None))
    for fact in facts:
        _require(getattr(fact, "round", 0) <= state.round, "a round")
        state = draw_the_line.apply(state, fact)
    _require(state.over == bool(state.winners), "the end")
    if state.phase is draw_the_line.Phase.RACING:
        _require(state.word.dealt and state.standing, "a race")


def _check_led(table: Table, cards: Sequence[Card], facts: Sequence[Any]) -> None:
    _require(all(card.picture if table.game == LISTEN_UP else card.path for card in cards), "a card to lead")
    state = led.start(table.names, Pile(None), min(led.CARDS, len(cards)))
    for fact in facts:
        state = led.apply(state, fact)
    _require(state.over or (state.card is not None and state.step), "a turn without a card")


def check_game(saved: SavedGame, first: Table) -> None:
    """`first` is the table as the game was opened."""
    table, cards = saved.opened.table, saved.opened.cards
    facts: Sequence[Fact] = saved.facts
    _check_values([table, cards, facts])
    _check_table(table)
    _require((table.game, table.names, table.teams) == (first.game, first.names, first.teams), "the table")
    for card in cards:
        _check_card(card)
    for fact in facts:
        _check_fact(fact, table, len(cards))
    if table.house.host_leads:
        _check_led(table, cards, facts)
    elif table.game == LISTEN_UP:
        _check_listen_up(table, cards, facts)
    else:
        _check_draw_the_line(table, facts)
