"""Follows each team's icon numbers. They never change the score, and draw no comment."""

from collections.abc import Sequence

from voicehost.conversation.flows import Asking, Flow, event, say
from voicehost.conversation.pages import note
from voicehost.conversation.structure import Move
from voicehost.core.calls import is_icon_number, next_number
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Note
from voicehost.games.draw_the_line import guesser, progress, prompts, rules
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.language.understanding.reading import read_numbers
from voicehost.language.words.matching import match
from voicehost.language.words.numbers import number, numbers

MIME = 12.0  # seconds that a team keeps its turn after its number, unless its Guesser says "next"


def call_turn(game: DrawTheLine) -> Flow:
    if game.taking_turns:
        yield say("draw-the-line.team_turn", team=game.turn_team)


def tick(game: DrawTheLine) -> Flow:
    if game.called_at is not None and game.evening.now - game.called_at > MIME and not game.evening.question:
        yield from _pass_turn(game)


def _pass_turn(game: DrawTheLine) -> Flow:
    game.called_at = None
    if game.taking_turns:
        game.turn = [team.name for team in game.state.teams].index(game.turn_team) + 1
        yield from call_turn(game)


def _due(game: DrawTheLine, heard: Utterance) -> list[int]:
    """The numbers that may come next. A right guess is never lost to one."""
    state, team = game.state, game.miming_team(heard)
    if game.card and match(heard.text, game.card).correct:
        return []
    return [next_number(state.numbers(one)) for one in ([team] if team else state.standing)]


def overhear(game: DrawTheLine, heard: Utterance) -> Asking[bool]:
    if (yield from guesser.overhear(game, heard)):
        return True
    if heard.speaker in game.guessers:
        # A Guesser only echoes a number, and must not lose a guess that sounds a little like one.
        return bool(numbers(heard.text))
    if not (called := read_numbers(heard, _due(game, heard))):
        return False
    if game.taking_turns and game.called_at is not None and game.team_of(heard) is None:
        if heard.spoken:
            return True  # the same Sketcher again, or the next one early: nobody can tell
        yield from _pass_turn(game)
    yield from _place(game, heard, game.miming_team(heard), called)
    return True


def _pass_on(game: DrawTheLine, heard: Utterance, names: Sequence[str], key: str, number: int | None) -> Flow:
    """A number or a request from a phone made no sound, so the teammates' phones tell of it."""
    for name in names if heard.source.private else ():
        yield note(name, game.language.line(key, name=heard.speaker, number=number), kind=Note.REQUEST)


def _place(game: DrawTheLine, heard: Utterance, team: str | None, called: list[int]) -> Flow:
    if team is None or team not in game.state.standing:
        return
    for said in filter(is_icon_number, called):
        call = rules.call(game.state, team, said)
        yield from game.record(call)
        yield event("icon", team=team, number=said, move=call.move.value)
        yield from _pass_on(game, heard, game.state.guessers(team), "phones.called", said)
        if game.taking_turns and team == game.turn_team:
            game.called_at = game.evening.now


def _team_number(game: DrawTheLine, command: Command) -> Flow:
    yield from _place(game, command.heard, game.miming_team(command), [number(command.slots["number"]) or 0])


def _request(game: DrawTheLine, command: Command, wanted: int | None) -> Flow:
    team = game.miming_team(command)
    yield event("request", team=team, wants=command.name, number=wanted)
    if team and not game.by_ear(sketchers := [game.state.sketchers[team]]):  # else their next prompt says it
        key = "phones.wants_number" if wanted else f"phones.wants_{command.name}"
        yield from _pass_on(game, command.heard, sketchers, key, wanted)


def _next(game: DrawTheLine, command: Command) -> Flow:
    yield from _request(game, command, None)
    yield from prompts.forward(game, command)
    if game.taking_turns and game.miming_team(command) == game.turn_team:
        yield from _pass_turn(game)


def _again(game: DrawTheLine, command: Command) -> Flow:
    wanted = number(command.slots.get("number", ""))
    yield from _request(game, command, wanted)
    yield from prompts.again(game, command, wanted)


def _where(game: DrawTheLine, command: Command) -> Flow:
    state, asking = game.state, game.team_of(command)
    latest = {team.name: progress.latest_number(game, team.name) for team in state.teams}
    for team in [asking] if asking else state.standing:
        if latest[team]:
            yield say("draw-the-line.where", team=team, number=latest[team])
        else:
            yield say("draw-the-line.nowhere", team=team)
    if not any(latest.values()) and game.miming_team(command) is None:
        yield say("draw-the-line.how_to_be_followed", team=state.standing[0])


MOVES: dict[str, Move] = {"team-number": _team_number, "next": _next, "again": _again, "where": _where}
