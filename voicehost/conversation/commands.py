"""The standing commands, which work at any moment. A game overrides those that it has an answer to."""

from voicehost.conversation import pausing, settings
from voicehost.conversation.flows import Enter, Flow, Leave, Prompt, say, saying, yes_no
from voicehost.conversation.sounds import name_sounds
from voicehost.conversation.structure import Activity, Moves
from voicehost.core.inputs import Fault
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon

NUDGE = 20.0  # seconds of silence before the host prompts once more


def _repeat(activity: Activity, _: Command) -> Flow:
    yield from activity.evening.last_lines or [Prompt()]


def help_(activity: Activity, *_: object) -> Flow:
    evening = activity.evening
    if evening.question and not evening.pause:
        yield say(f"host.help_{evening.question.ask.expects}")
        yield Prompt()
        return
    yield from [say("host.still_paused")] if evening.pause else activity.phase.help(activity)
    yield say("host.help_always")
    for service in evening.services:
        yield from service.help()


def rules(activity: Activity, command: Command) -> Flow:
    game, topic = activity.table.game, command.slots.get("topic")
    keys = [f"rules.{game or 'both'}_{it}" for it in (topic, command.slots.get("also"))]
    if topic == "house":
        yield say(f"rules.house_{game or activity.evening.world.games.ids[0]}")
    elif activity.language.has(keys[0]):
        yield from map(say, filter(activity.language.has, keys))
    elif activity.language.has(f"rules.{game}"):
        yield say(f"rules.{game}")
        yield say(f"rules.topics_{game}")
    else:
        yield say("rules.both")
    if activity.phase.insists:
        yield Prompt()


def _define(activity: Activity, command: Command) -> Flow:
    term = command.slots.get("term")
    yield say(f"rules.term_{term}" if term else "rules.both")
    if activity.phase.insists:
        yield Prompt()


def _hello(activity: Activity, _: Command) -> Flow:
    yield say("host.here")
    yield say("host.still_paused") if activity.evening.pause else Prompt()


def _microphones(activity: Activity, _: Command) -> Flow:
    equipment = activity.evening.world.equipment
    if equipment.voice:
        yield say("host.microphones_phones" if equipment.phones else "host.microphones")
    else:
        yield say("host.microphones_typed")


def _who_plays(activity: Activity, _: Command) -> Flow:
    table = activity.table
    if table.teams:
        yield from (say("host.team", team=it.name, names=it.players) for it in table.teams)
    else:
        yield say("host.players", names=table.names) if table.players else say("host.no_players")
    if activity.phase.insists:
        yield Prompt()


def _teach(activity: Activity, _: Command) -> Flow:
    evening, games = activity.evening, activity.evening.world.games
    practice = games.named(activity.table.game or games.ids[0]).practice
    if len(evening.stack) > 1 or practice is None:
        yield Prompt()
    else:
        yield Enter(practice(evening, activity.coming_answers()), visit=True)


def _stop_talking(_: Activity, command: Command) -> Flow:
    """Every command has silenced the host already."""
    yield Cue(Earcon.HEARD, at_once=True) if command.heard.spoken else say("host.hushed")


def goodbye(activity: Activity, *_: object) -> Flow:
    kept = activity.unfinished and Fault.SAVING not in activity.evening.told
    yield say("host.saved_goodbye" if kept else "host.goodbye")
    yield Leave(everything=True)


def _quit(activity: Activity, _: Command) -> Flow:
    evening = activity.evening
    if len(evening.stack) > 1:
        yield Leave()
    elif (yield from yes_no(say("host.confirm_quit"), patience=NUDGE, lasting=True)):
        yield from goodbye(activity)
    else:
        yield say("host.still_paused") if evening.pause else Prompt()


STANDING = Moves(
    "always",
    {
        **settings.MOVES,
        "repeat": _repeat,
        "score": saying("host.no_game"),
        "whose-turn": saying("host.no_game"),
        "time-left": saying("host.no_timer"),
        "undo": saying("host.nothing_to_undo"),
        "help": help_,
        "rules": rules,
        "define": _define,
        "pause": pausing.pause,
        "resume": pausing.resume,
        "stop-talking": _stop_talking,
        "never-mind": saying("host.never_mind"),
        "thanks": saying("host.welcome"),
        "hello": _hello,
        "who-plays": _who_plays,
        "cheating": saying("host.cannot_see"),
        "privacy": saying("host.privacy"),
        "microphones": _microphones,
        "no-hurry": saying("host.no_hurry"),
        "quit": _quit,
        "teach": _teach,
        "sounds": name_sounds,
    },
    standing=True,
)
WHILE_PAUSED = Moves("paused", {"resume": pausing.resume}, standing=True)
