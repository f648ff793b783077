"""In the race, a Sketcher by ear is prompted one icon ahead. With no private ear, the host calls for them."""

from voicehost.conversation.flows import Flow, event, say
from voicehost.conversation.structure import Moves
from voicehost.core.card import Cell
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.pad import numbered
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.ears import has_ear
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.progress import path_to_call, step_heard, steps_prompted

TOGETHER = 3.0  # seconds within which a Sketcher's "next" and her Guesser's are one


def start(game: DrawTheLine) -> Flow:
    game.moved = {}
    # One who has yet to answer about headphones must not hold up the rest.
    for name in sorted(game.by_ear(game.sketchers), key=game.secrets.is_open, reverse=True):
        team = game.state.team_of(name)
        if has_ear(game, name):
            yield from _go_to(game, team, 0)
        elif path_to_call(game, team):
            yield say("by-ear.calling", name=name)
            yield from _go_to(game, team, 0)


def _team(game: DrawTheLine, command: Command) -> str | None:
    """A bare "next" from nobody in particular may be another team's, so it moves no prompts."""
    miming = game.miming_team(command)
    anyone = miming is None and command.addressed
    teams = [it for it in map(game.state.team_of, game.by_ear(game.sketchers)) if anyone or it == miming]
    return teams[0] if len(teams) == 1 else None


def _step(game: DrawTheLine, team: str) -> int:
    return next(reversed(steps_prompted(game, team)), max(step_heard(game, team), 0))


def forward(game: DrawTheLine, command: Command) -> Flow:
    if (team := _team(game, command)) is None:
        return
    name, now = game.state.sketchers[team], game.evening.now
    step, heard = _step(game, team), step_heard(game, team)
    hers = command.heard.speaker == name or (command.addressed and command.heard.speaker is None)
    was_hers, when = game.moved.pop(team, (hers, now))
    twice = was_hers != hers and now - when < TOGETHER
    # A phone has a button for each call, so there an icon waits until it has been called.
    waits = not hers and heard >= 0 and game.table.player(name).channel is Channel.PHONE
    if heard < step and (twice or waits):
        yield from _tell(game, team, step)
    else:
        game.moved[team] = hers, now
        skipped_to = heard if step == max(steps_prompted(game, team), default=step) else step
        yield from _go_to(game, team, max(step, skipped_to) + 1)


def _back(game: DrawTheLine, command: Command) -> Flow:
    if team := _team(game, command):
        game.moved.pop(team, None)
        yield from _go_to(game, team, max(_step(game, team) - 1, 0))


def again(game: DrawTheLine, command: Command, wanted: int | None) -> Flow:
    if team := _team(game, command):
        numbers = [called for called, _ in numbered(path_to_call(game, team))]
        yield from _tell(game, team, numbers.index(wanted) if wanted in numbers else _step(game, team))


def _go_to(game: DrawTheLine, team: str, step: int) -> Flow:
    calls, before = numbered(path_to_call(game, team)), steps_prompted(game, team)
    yield from game.record(rules.Prompted(team, min(step, len(calls))))
    if max(before, default=-1) < step < len(calls) and not has_ear(game, game.state.sketchers[team]):
        yield from game.record(call := rules.call(game.state, team, calls[step][0]))
        yield event("icon", team=team, number=call.number, move=call.move.value)
    yield from _tell(game, team, step, foretold=before[-1:] == [step - 1])


def _tell(game: DrawTheLine, team: str, step: int, *, foretold: bool = False) -> Flow:
    name, calls = game.state.sketchers[team], numbered(path_to_call(game, team))[step:]
    line, brief = game.language.line, game.table.player(name).brief

    def about(number: int, cell: Cell) -> dict[str, object]:
        icon = game.page_of(name).icon_at(cell)
        return {"number": number, "icon": icon.name, "noise": icon.noises[0], "mime": icon.mime}

    ended = "by-ear.no_more_icons" if step else "by-ear.empty_path"
    if not has_ear(game, name):  # D7: numbers and noises are public
        if path_to_call(game, team):
            yield say("by-ear.called", **about(*calls[0])) if calls else say(ended)
    elif not calls:
        yield from game.secrets.tell(name, line(ended))
    else:
        now = [] if brief and foretold else [line("by-ear.prompt", brief=brief, **about(*calls[0]))]
        then = (
            line("by-ear.then", brief=brief, **about(*calls[1])) if calls[1:] else line("by-ear.then_nothing")
        )
        yield from game.secrets.tell(name, " ".join([*now, then]))


PROMPTED = Moves("prompted", {"prompt-back": _back}, lambda game: game.by_ear(game.sketchers))
