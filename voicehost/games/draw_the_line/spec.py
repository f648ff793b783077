"""Draw the Line as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicehost.conversation.structure import GameSpec
from voicehost.core import clock, pile, seats
from voicehost.core.card import Card
from voicehost.core.problem import Problem
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import Table
from voicehost.games.draw_the_line import pages, phases, rules, set_up, touches
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Stage, State

# The names under which facts are stored. They never change.
FACTS = {
    "Dealt": pile.Dealt,
    "Seen": pile.Seen,
    "Began": clock.Began,
    "Clocked": clock.Clocked,
    "NotYet": clock.NotYet,
    "Called": rules.Called,
    "Missed": rules.Missed,
    "Forgiven": rules.Forgiven,
    "Sketched": rules.Sketched,
    "Copied": rules.Copied,
    "WholeTurns": rules.WholeTurns,
    "TurnTaken": rules.TurnTaken,
    "TurnVoided": rules.TurnVoided,
    "Replayed": rules.Replayed,
    "Decided": rules.Decided,
    "Voided": rules.Voided,
    "Prompted": rules.Prompted,
    "Regrouped": rules.Regrouped,
    "Awarded": rules.Awarded,
    "Reverted": rules.Reverted,
    **{name: seats.FACTS[name] for name in ("Renamed", "LastRound", "Ended", "Continued")},
}


def _start(opened: Opened) -> State:
    return rules.start(opened.table.teams, pile.Pile(opened.seed))


def _check_table(table: Table) -> None:
    if not rules.FEWEST_TEAMS <= len(table.teams) <= rules.MOST_TEAMS:
        raise Problem("problems.team_count")
    for team in table.teams:
        if len(team.players) not in rules.TEAM_SIZES:
            raise Problem("problems.team_size", team=team.name, count=len(team.players))


def _check_saved(saved: SavedGame) -> None:
    state = _start(saved.at_start)
    for fact in saved.facts:
        if getattr(fact, "round", 0) > state.round:
            raise ValueError("a round is ruled on before it is played")
        state = rules.apply(state, fact)
    stuck = state.phase is Stage.RACING and not (state.word.dealt and state.standing)
    if stuck or state.over != bool(state.winners):
        raise ValueError("the game stands where it cannot")


def _view(
    state: State, table: Table, cards: Sequence[Card], viewer: str | None
) -> tuple[State, Mapping[int, Card]]:
    """A Sketcher has the word and their own sketch. The hint is public once it has been read (D11)."""
    word, last = state.word, state.previous.card
    seen = {} if last is None else {last: cards[last]}
    if word.card is not None and viewer in state.holders:
        seen[word.card] = cards[word.card]
    elif word.card is not None:
        seen.setdefault(word.card, Card("", hint=cards[word.card].hint if word.misses else ""))
    sketches = {team: it for team, it in word.sketches.items() if state.sketchers[team] == viewer}
    copies = {
        name: it for name, it in word.copies.items() if name == viewer or not table.house.advanced
    }  # D16
    return replace(state, word=replace(word, sketches=sketches, copies=copies)), seen


DRAW_THE_LINE = GameSpec(
    "draw-the-line",
    FACTS,
    _start,
    rules.apply,
    DrawTheLine,
    phases.phase,
    players=range(2 * rules.FEWEST_TEAMS, 3 * rules.MOST_TEAMS + 1),
    check_table=_check_table,
    check_saved=_check_saved,
    fleeting=(clock.Clocked, rules.Called, rules.Prompted, rules.Sketched, rules.Copied),
    timer="round-timer",
    seat=set_up.make_teams,
    seats=lambda state: (tuple(name for team in state.teams for name in team.players), state.teams),
    introduce=set_up.introduce,
    early_replies=set_up.team_names,
    late_replies=set_up.pads_and_sides,
    view=_view,
    pages=pages.DrawTheLinePages,
    touch=touches.touch,
)
