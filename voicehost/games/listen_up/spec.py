"""Listen Up! as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicehost.conversation.structure import GameSpec
from voicehost.core import clock, pile, seats
from voicehost.core.card import Card
from voicehost.core.problem import Problem
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import Table
from voicehost.games.listen_up import pages, phases, rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Stage, State

# The names under which facts are stored. They never change.
FACTS = {
    "Dealt": pile.Dealt,
    "Seen": pile.Seen,
    "Began": clock.Began,
    "Clocked": clock.Clocked,
    "NotYet": clock.NotYet,
    "KindCalled": rules.KindCalled,
    "Finished": rules.Finished,
    "Answered": rules.Answered,
    "Withdrawn": rules.Withdrawn,
    "Revealed": rules.Revealed,
    "Adjusted": rules.Adjusted,
    "Spoiled": rules.Spoiled,
    "Scored": rules.Scored,
    "Undone": rules.Undone,
    "Skipped": rules.Skipped,
    "BroughtForward": rules.BroughtForward,
    **seats.FACTS,
}


def _start(opened: Opened) -> State:
    return rules.start(opened.table.names, (card.kind for card in opened.cards), pile.Pile(opened.seed))


def _check_table(table: Table) -> None:
    if table.teams:
        raise Problem("problems.players_not_teams")
    if len(table.players) < rules.FEWEST_PLAYERS:
        raise Problem("problems.few_players", count=len(table.players))
    if len(table.players) > rules.MOST_PLAYERS:
        raise Problem("problems.many_players", count=len(table.players))


def _check_saved(saved: SavedGame) -> None:
    state = _start(saved.at_start)
    for fact in saved.facts:
        if getattr(fact, "turn", 0) > state.turn:
            raise ValueError("a turn is ruled on before it is played")
        state = rules.apply(state, fact)
    live = state.phase in (Stage.DESCRIBING, Stage.ANSWERING)
    if state.over != (state.turn >= state.turns) or (live and not (state.dealt and state.kind)):
        raise ValueError("the game stands where it cannot")


def _view(
    state: State, _: Table, cards: Sequence[Card], viewer: str | None
) -> tuple[State, Mapping[int, Card]]:
    """The leader has the card, and each artist their own answer. Whether it is right waits for the reveal."""
    last = state.amendable
    places = [last.card] if last and last.ending is not rules.Ending.UNDONE else []
    if state.revealed or viewer == state.leader:
        places.append(state.card)
    if not state.revealed:
        sealed = (rules.Answered(it.player, it.said if it.player == viewer else "") for it in state.answers)
        state = replace(state, answers=tuple(sealed), undone=())
    return state, {place: cards[place] for place in places if place is not None}


LISTEN_UP = GameSpec(
    "listen-up",
    FACTS,
    _start,
    rules.apply,
    ListenUp,
    phases.phase,
    players=range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1),
    check_table=_check_table,
    check_saved=_check_saved,
    fleeting=(clock.Clocked,),
    seats=lambda state: (state.players, ()),
    view=_view,
    pages=pages.ListenUpPages,
    touch=pages.touch,
)
