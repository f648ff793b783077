"""Players come, go and wait their turn, at any moment of Listen Up!"""

from collections.abc import Sequence

from voicehost.conversation import ending, seating
from voicehost.conversation.flows import Dismiss, Flow, confirm, say
from voicehost.conversation.seating import Change
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.seats import as_one
from voicehost.games.listen_up import answers, rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import BroughtForward, Skipped, Stage, State


def carry_on(game: ListenUp, before: State) -> Flow:
    """A description goes on undisturbed, unless its leader has gone."""
    state = game.state
    if state.over and before.over:
        return
    if (state.phase, state.leader) != (before.phase, before.leader) or not state.dealt:
        game.step = None
        if state.phase is not Stage.DESCRIBING:
            return (yield from game.go_on())
    if state.phase is Stage.ANSWERING:
        yield Dismiss()
        yield from game.prompt()


def _reseat(game: ListenUp, change: Change) -> Flow:
    before = game.state
    for fact in as_one(change.facts):
        yield from game.record(fact)
    yield from seating.announce(change)
    yield from carry_on(game, before)


def _objection(game: ListenUp, change: Change) -> Flow | None:
    count = len(game.state.players) + len(change.joining)
    if change.renaming and change.renaming.new in game.state.totals:
        return game.tell(say("seats.name_kept", name=change.renaming.new))
    if count - len(change.leaving) > rules.MOST_PLAYERS:
        return game.tell(say("setup.too_many", most=rules.MOST_PLAYERS))
    if count - len(change.leaving) < rules.FEWEST_PLAYERS:
        return ending.offer_to_finish(game, say("seats.too_few", fewest=rules.FEWEST_PLAYERS), change)
    return None


def _up_to(state: State, name: str) -> list[str]:
    """The leaders to come in this time round, up to this one. A turn that has begun is played out."""
    coming = state.order.turns[state.turn + (state.phase is not Stage.READY) :]
    leaders = [it.leader for it in coming if it.round == coming[0].round]
    return leaders[: leaders.index(name) + 1] if name in leaders else []


def _bring_forward(game: ListenUp, command: Command, name: str) -> Flow:
    if not _up_to(game.state, name):
        yield say("listen-up.not_next", name=name)
    elif (yield from confirm(command, say("listen-up.confirm_next", name=name))):
        before, passed = game.state, tuple(_up_to(game.state, name)[:-1])
        yield from game.record(*[BroughtForward(name, passed)] * bool(passed))
        if game.state.leader == before.leader:
            yield say("listen-up.leads_next", name=name)
        yield from carry_on(game, before)


def _skip(game: ListenUp, command: Command, name: str) -> Flow:
    if game.state.order.skipped(name) == game.state.order:
        yield say("listen-up.cannot_skip", name=name)
        return
    agreed = yield from confirm(command, say("listen-up.confirm_skip", name=name))
    if agreed and name in game.state.players:
        before = game.state
        yield from game.record(Skipped(name))
        yield say("listen-up.skipped", name=name)
        yield from carry_on(game, before)


def _go_later(game: ListenUp, command: Command, named: Sequence[str]) -> Flow:
    """In the roll call, "come back to me" is about an answer. Otherwise it is about leading."""
    state = game.state
    waiting = answers.waiting(game) if state.phase is Stage.ANSWERING and command.in_own_words else []
    if artist := next((it for it in waiting if it in named or not named), None):
        return answers.ask_later(game, artist)
    return _skip(game, command, state.leader if state.leader in named or not named else named[0])


def _go_first(game: ListenUp, command: Command, named: Sequence[str]) -> Flow:
    """In "let Cleo go first" all before her wait, and in "let Cleo go ahead of Ben" only the leader."""
    leader = game.state.leader
    if len(named) == 1 and leader not in command.named:
        return _bring_forward(game, command, named[0])
    return _skip(game, command, leader if leader in named or not named else named[0])


def _reorder(game: ListenUp, command: Command) -> Flow:
    first, named = "first" in command.slots, command.named
    myself = not named and "myself" in command.slots and (first or command.heard.speaker)
    if myself and not (named := (yield from seating.ask_whom(game, command))):
        return
    yield from (_go_first if first else _go_later)(game, command, named)


SEATS = seating.moves(_reseat, _objection)
ORDER = Moves("order", {"skip-turn": _reorder}, when=lambda game: not game.state.over, standing=True)
