"""A host-led game as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from voicehost.conversation.structure import GameSpec
from voicehost.core import seats
from voicehost.core.card import Card
from voicehost.core.pile import Dealt, Pile
from voicehost.core.problem import Problem
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import Table
from voicehost.games.host_led import pages, phases, rules
from voicehost.games.host_led.play import Led
from voicehost.games.host_led.practice import Practice
from voicehost.games.host_led.rules import State
from voicehost.games.host_led.styles import Style

# The names under which facts are stored. They never change.
FACTS = {
    "Dealt": Dealt,
    "Stepped": rules.Stepped,
    "Restyled": rules.Restyled,
    "Tried": rules.Tried,
    "Untried": rules.Untried,
    "Shown": rules.Shown,
    "Corrected": rules.Corrected,
    "Unseated": rules.Unseated,
    **seats.FACTS,
}


def _start(opened: Opened) -> State:
    return rules.start(opened.table.names, Pile(opened.seed), min(rules.CARDS, len(opened.cards)))


def _check_table(table: Table) -> None:
    if not 1 <= len(table.players) <= rules.MOST_PLAYERS or table.teams:
        raise Problem("problems.led_players", most=rules.MOST_PLAYERS)


def _check_saved(saved: SavedGame) -> None:
    state = _start(saved.at_start)
    for fact in saved.facts:
        state = rules.apply(state, fact)
    if not state.over and (state.card is None or not state.step or not state.waiting):
        raise ValueError("the game stands where it cannot")


def _view(
    state: State, _: Table, cards: Sequence[Card], viewer: str | None
) -> tuple[State, Mapping[int, Card]]:
    """Nobody has the card in play: only its drawing, to show the steps that have been given."""
    seen = {place: cards[place] for place in state.pile.used[: state.shown]}
    if state.card is not None:
        hint = cards[state.card].hint if len(state.players) == 1 and state.tries else ""  # as it was read
        seen[state.card] = replace(cards[state.card], answer="", hint=hint, synonyms=(), lookalikes=())
    sealed = tuple(rules.Tried(it.player, "", 0) for it in state.tries)
    return replace(state, tries=sealed, before=None), seen


def host_led(game: str, style: Style) -> GameSpec:
    spec = GameSpec(
        game,
        FACTS,
        _start,
        rules.apply,
        partial(Led, style),
        phases.phase,
        players=range(1, rules.MOST_PLAYERS + 1),
        check_table=_check_table,
        check_saved=_check_saved,
        deals=style.can_lead,
        seats=lambda state: (state.players, ()),
        view=_view,
        pages=partial(pages.LedPages, game, style),
        touch=pages.touch,
    )
    return replace(spec, practice=partial(Practice, style, spec))
