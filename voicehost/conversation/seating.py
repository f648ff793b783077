"""Who is to join, leave or be renamed, in a game or before one; and the table that comes of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicehost.conversation.flows import (
    CONFIRMING,
    Ask,
    Asking,
    Flow,
    Line,
    Moved,
    ask,
    confirm,
    one_of,
    refusal,
    say,
)
from voicehost.conversation.naming import ask_name
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Activity, Evening, Moves, Seats
from voicehost.core.inputs import typed
from voicehost.core.meanings import Command
from voicehost.core.names import check_names
from voicehost.core.problem import Problem
from voicehost.core.records import Reseated
from voicehost.core.seats import Joined, Left, Renamed
from voicehost.core.table import Player

_BOTH = "replace-player"


@dataclass(frozen=True)
class Change:
    joining: tuple[str, ...] = ()
    leaving: tuple[str, ...] = ()
    renaming: Renamed | None = None
    team: str | None = None  # that those who join asked for

    @property
    def facts(self) -> list[Joined | Left | Renamed]:
        """Arrivals first, so that the table is never too small in between."""
        return [*map(Joined, self.joining), *map(Left, self.leaving), *filter(None, [self.renaming])]


def newcomer(evening: Evening, name: str) -> Player:
    """With their own ways if they are known, and otherwise their cards come as most people's do."""
    known, channels = evening.preferences.known(name), Counter(it.channel for it in evening.table.players)
    player = replace(known or Player(name), name=name)
    own = known and known.channel in available(evening.world.equipment)
    return player if own or not channels else replace(player, channel=channels.most_common()[0][0])


def follow_seats(evening: Evening, before: Seats, now: Seats) -> Flow:
    """A fact changes one seat, so if one name has gone and one has come, it was a new name."""
    table, names = evening.table, now[0]
    old, new = ({*it[0], *(team.name for team in it[1])} for it in (before, now))
    if len(old - new) == len(new - old) == 1:
        (gone,), (come,) = old - new, new - old
        yield Moved(gone, come)
        moved = (replace(it, name=come, sounds_like=()) if it.name == gone else it for it in table.players)
        table = replace(table, players=tuple(moved))
    if now[1]:  # nobody changes chairs by changing teams
        names = tuple(dict.fromkeys(name for name in (*table.names, *names) if name in names))
    players = (table.player(name) if name in table.names else newcomer(evening, name) for name in names)
    yield Reseated(replace(table, players=tuple(players), teams=now[1]))


def ask_whom(activity: Activity, command: Command) -> Asking[tuple[str, ...]]:
    """The players that a request is for: those it names, its speaker, or else whom the table names."""
    names = activity.table.names
    if command.named or command.newcomers:
        if not command.named:
            yield say("problems.not_playing", name=command.newcomers[0], names=names)
        return command.named
    if command.heard.speaker in names:
        return (str(command.heard.speaker),)
    read = one_of("player", "nobody")
    reply = yield from ask(Ask(say("seats.whom"), "who", read, ("who",), patience=CONFIRMING))
    if not (isinstance(reply, Command) and reply.named):
        yield say("host.no_change")
        return ()
    return reply.named


def _new_names(activity: Activity, command: Command) -> Asking[tuple[str, ...]]:
    evening, names = activity.evening, command.newcomers
    if not names and (said := (yield from ask_name(evening, say("seats.what_name"), 2 * CONFIRMING))):
        names = (said.name,)
    if not names:
        yield say("host.no_change")
    # Someone who comes back is the same player, however the name is typed.
    return tuple(it.name if (it := evening.preferences.known(name)) else name for name in names)


def _are_free(activity: Activity, names: Sequence[str]) -> Asking[bool]:
    table = activity.table
    try:
        check_names(
            [*table.names, *(it.name for it in table.teams), *names], activity.evening.preferences.wake_word
        )
    except Problem as problem:
        yield refusal(problem)
        return False
    return bool(names)


def _asked_for(activity: Activity, command: Command) -> Asking[Change | None]:
    if command.name == "rename":
        team = command.slots.get("team") if not command.named else None
        teams = activity.table.teams
        if teams and not (team or command.named) and "ourselves" in command.slots:
            team = next((it.name for it in teams if command.heard.speaker in it.players), None)
            if team is None:
                yield say("seats.which_team", team=teams[0].name)
                return None
        old = (team,) if team else (yield from ask_whom(activity, replace(command, newcomers=())))
        new = (yield from _new_names(activity, command))[-1:] if old else ()
        return Change(renaming=Renamed(old[0], new[0])) if (yield from _are_free(activity, new)) else None
    if command.name == "add-player" and command.named and not command.newcomers:
        yield say("seats.here_already", name=command.named[0])
        return None
    joining = () if command.name == "remove-player" else (yield from _new_names(activity, command))
    if command.name != "remove-player" and not (yield from _are_free(activity, joining)):
        return None
    leaving = () if command.name == "add-player" else (yield from ask_whom(activity, command))
    change = Change(joining, leaving, team=command.slots.get("team"))
    return change if leaving or command.name == "add-player" else None


def _with_earlier(activity: Activity, change: Change) -> tuple[Change, Ask[Any] | None]:
    """A change that is asked for while another awaits its yes is asked about together with it."""
    question = activity.evening.question
    earlier = question.ask.about if question and not change.renaming else None
    if not (question and earlier and earlier.name == _BOTH):
        return change, None
    joining, leaving = (*earlier.newcomers, *change.joining), (*earlier.players, *change.leaving)
    return Change(tuple(dict.fromkeys(joining)), tuple(dict.fromkeys(leaving))), question.ask


def as_it_was(change: Change) -> Line:
    if change.leaving:
        return say("seats.stays", names=change.leaving, count=len(change.leaving))
    return say("host.no_change")


def awaiting_another(change: Change) -> Command:
    """A change that cannot be made alone, as a request which the next one may complete."""
    return Command(_BOTH, typed(""), players=change.leaving, newcomers=change.joining)


def _agreed(
    activity: Activity, command: Command, change: Change, earlier: Ask[Any] | None, catch: Line | None
) -> Asking[Change | None]:
    command = replace(command, sure=False) if earlier else command
    if change.renaming:
        line = say("seats.confirm_rename", **vars(change.renaming))
    else:
        kind = "both" if change.joining and change.leaving else "add" if change.joining else "remove"
        line = say(f"seats.confirm_{kind}", joining=change.joining, leaving=change.leaving)
        command = replace(command, name=_BOTH, newcomers=change.joining, players=change.leaving)
    command, line = (replace(command, sure=False), catch) if catch else (command, line)
    at_stake = activity.unfinished or not command.sure
    if at_stake and not (yield from confirm(command, line, otherwise=as_it_was(change), replaces=earlier)):
        return None
    names = activity.table.names  # as they are after the yes
    renaming = change.renaming if change.renaming and change.renaming.new not in names else None
    joining = tuple(name for name in change.joining if name not in names)
    return Change(joining, tuple(name for name in change.leaving if name in names), renaming, change.team)


def announce(change: Change) -> Flow:
    if change.joining:
        yield say("seats.joined", names=change.joining)
    if change.leaving:
        yield say("seats.left", names=change.leaving)
    if change.renaming:
        yield say("seats.renamed", **vars(change.renaming))


def undone(fact: object) -> Line:
    """Names a fact of core/seats.py that has been taken back."""
    return say(f"seats.undone_{type(fact).__name__.lower()}", **vars(fact))


def moves(
    make: Callable[[Any, Change], Flow],
    objection: Callable[[Any, Change], Flow | None] = lambda *_: None,
    catch: Callable[[Any, Change], Line | None] = lambda *_: None,
) -> Moves:
    """`objection` gives what to do instead, if the table cannot be changed so.

    `catch` gives the question to ask, if the change would move someone else too.
    """

    def move(activity: Activity, command: Command) -> Flow:
        if (asked := (yield from _asked_for(activity, command))) is None:
            return
        wanted, earlier = _with_earlier(activity, asked)
        change = (
            wanted
            if objection(activity, wanted)
            else (yield from _agreed(activity, command, wanted, earlier, catch(activity, wanted)))
        )
        if change:
            yield from objection(activity, change) or (
                make(activity, change) if change.facts else [say("host.no_change")]
            )

    return Moves(
        "seats", dict.fromkeys(("add-player", "remove-player", _BOTH, "rename"), move), standing=True
    )
