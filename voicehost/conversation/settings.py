"""Commands that change how the host speaks, how a player is served, or a house rule. All are remembered."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from voicehost.conversation import timer
from voicehost.conversation.flows import Flow, Line, Prompt, say
from voicehost.conversation.naming import ask_name, heard_as
from voicehost.conversation.seating import ask_whom
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Activity, Evening, Move
from voicehost.conversation.undoing import reversibly
from voicehost.core.equipment import Channel
from voicehost.core.house import LONGEST_TIMER
from voicehost.core.meanings import Command
from voicehost.core.outputs import Tune
from voicehost.core.records import Reseated
from voicehost.core.table import FASTEST, SLOWEST, Table

RATE_STEP, PRIVATE_RATE_STEP = 20, 55  # words a minute
VOLUME_STEP = 1.4  # about 3 dB
QUIETEST = 0.1
FEWEST_SECONDS = 10
_SERVING = ("rule", "timer", "ear", "cards", "channel")  # the settings that a phase must act on


def tune(evening: Evening) -> Tune:
    return Tune(evening.preferences.volume, evening.preferences.rate)


def _rate(rate: int) -> int:
    return min(max(rate, SLOWEST), FASTEST)


def _set(activity: Activity, what: str, said: Line, table: Table | None = None, **preferences: Any) -> Flow:
    """`what` names the setting for undo."""
    evening = activity.evening
    earlier = {name: getattr(evening.preferences, name) for name in preferences}

    def put(table: Table | None, preferences: dict[str, Any], *lines: Line) -> Flow:
        tuned = tune(evening)
        yield from [evening.remember(**preferences)] if preferences else ()
        yield from [Reseated(table)] if table else ()
        yield from [tune(evening)] if tune(evening) != tuned else ()
        yield from lines
        yield from activity.phase.reseated(activity) if what in _SERVING else ()

    def undo(table: Table | None, left: float | None) -> Flow:
        yield from put(table, earlier)
        yield from activity.restart_timer(left) if left and activity.left is None else ()

    do, back = partial(put, table, preferences, said), partial(undo, table and activity.table, activity.left)
    yield from reversibly(activity, say(f"host.changed_{what}"), do, back)


def _tuned(activity: Activity, setting: str, value: Any) -> Flow:
    same = getattr(activity.evening.preferences, setting) == value
    yield from _set(activity, setting, say("host.at_limit" if same else "host.tuned"), **{setting: value})


def _volume(factor: float, activity: Activity, _: Command) -> Flow:
    volume = min(max(activity.evening.preferences.volume * factor, QUIETEST), 1.0)
    yield from _tuned(activity, "volume", round(volume, 3))


def _speed(step: int, activity: Activity, _: Command) -> Flow:
    yield from _tuned(activity, "rate", _rate(activity.evening.preferences.rate + step))


def _brevity(brief: bool, activity: Activity, _: Command) -> Flow:
    yield from _set(activity, "brevity", say("host.shorter" if brief else "host.longer"), brief=brief)


def _set_rule(activity: Activity, name: str, value: str, said: Line) -> Flow:
    evening, game = activity.evening, activity.table.game
    what = "timer" if name == "timer" else "rule"
    name = evening.world.games.named(game).timer if name == "timer" and game else name
    if name in activity.phase.fixed(activity):
        yield say("host.rule_fixed")
        return
    table = replace(evening.table, house=evening.table.house.changed({name: value}))
    yield from _set(activity, what, said, table, house={**evening.preferences.house, name: value})


def _house_rule(activity: Activity, command: Command) -> Flow:
    rule = command.slots["house_rule"]
    words = activity.language.toml("hear/shared")["lists"]["house_rule"][rule][0]
    name, value = rule.split("=")
    yield from _set_rule(activity, name, value, say("host.house_rule", rule=words))


def _timer(activity: Activity, command: Command) -> Flow:
    """A small number with no unit is minutes."""
    number = int(command.slots.get("number", 0))
    seconds = int(command.slots.get("seconds", number * 60 if number < FEWEST_SECONDS else number))
    if "by" in command.slots and activity.table.house.timer:
        seconds = activity.table.house.timer + (-seconds if "less" in command.slots else seconds)
    if FEWEST_SECONDS <= seconds <= LONGEST_TIMER:
        said = say("host.timer_set", time=timer.in_words(activity.language, seconds))
        yield from _set_rule(activity, "timer", str(seconds), said)
    else:
        yield say("host.timer_range", least=FEWEST_SECONDS, most=LONGEST_TIMER // 60)


def _for_a_player(change: Callable[[Activity, str], Flow]) -> Move:
    def move(activity: Activity, command: Command) -> Flow:
        names = activity.table.names
        if not names:
            yield say("host.names_first")
        for name in names if len(names) <= 1 else (yield from ask_whom(activity, command)):
            yield from change(activity, name)

    return move


def _served(what: str, key: str, **changes: Any) -> Move:
    def change(activity: Activity, name: str) -> Flow:
        yield from _set(activity, what, say(key, name=name), activity.table.with_player(name, **changes))

    return _for_a_player(change)


def _by_ear(activity: Activity, name: str) -> Flow:
    """A screen that the host chose is no use to her, if there is a voice."""
    world, channel = activity.evening.world, activity.table.player(name).channel
    if channel is Channel.SCREEN and world.equipment.voice and world.presets.channel is None:
        channel = Channel.WHISPER
    table = activity.table.with_player(name, by_ear=True, channel=channel)
    yield from _set(activity, "ear", say("host.by_ear", name=name), table)


def _easy_cards(easy: bool, activity: Activity, command: Command) -> Flow:
    table, names = activity.table, command.named
    for name in names or table.names:
        table = table.with_player(name, easy=easy)
    said = say("host.easy_cards" if easy else "host.any_cards", names=names or say("common.everyone"))
    yield from _set(activity, "cards", said if table.players else say("host.names_first"), table)


def _private_speed(step: int, activity: Activity, name: str) -> Flow:
    rate = _rate((activity.table.player(name).rate or activity.evening.preferences.rate) + step)
    said = say("host.private_rate", name=name, rate=rate)
    yield from _set(activity, "rate", said, activity.table.with_player(name, rate=rate))


def _use_channel(activity: Activity, command: Command) -> Flow:
    if "channel" not in command.slots:
        choices = [say(f"secrets.name_{it}") for it in available(activity.evening.world.equipment)]
        yield say("host.channels", choices=choices)
        return
    table, channel, name = activity.table, Channel(command.slots["channel"]), command.slots.get("name")
    called = say(f"secrets.name_{channel}")
    if channel not in available(activity.evening.world.equipment):
        yield say("setup.no_such_channel", channel=called)
        return
    table = table.with_player(name, channel=channel) if name else table.with_everyone(channel=channel)
    said = say("host.uses" if name else "host.all_use", name=name, channel=called)
    yield from _set(activity, "channel", said, table)


def _learn_name(activity: Activity, name: str) -> Flow:
    if said := (yield from ask_name(activity.evening, say("host.say_your_name", name=name))):
        table = activity.table.with_player(name, sounds_like=heard_as(said))
        yield from _set(activity, "name", say("host.learnt", name=name), table)


def _then_prompt(move: Move) -> Move:
    def prompting(activity: Activity, command: Command) -> Flow:
        yield from move(activity, command)
        if activity.phase.insists and activity.evening.question:
            yield Prompt()

    return prompting


_MOVES: dict[str, Move] = {
    "louder": partial(_volume, VOLUME_STEP),
    "quieter": partial(_volume, 1 / VOLUME_STEP),
    "faster": partial(_speed, RATE_STEP),
    "slower": partial(_speed, -RATE_STEP),
    "shorter": partial(_brevity, True),
    "longer": partial(_brevity, False),
    "house-rule": _house_rule,
    "timer": _timer,
    "use-channel": _use_channel,
    "easy-cards": partial(_easy_cards, True),
    "any-cards": partial(_easy_cards, False),
    "by-ear": _for_a_player(_by_ear),
    "by-sight": _served("ear", "host.by_sight", by_ear=False),
    "private-shorter": _served("brevity", "host.private_shorter", brief=True),
    "private-longer": _served("brevity", "host.private_longer", brief=False),
    "private-faster": _for_a_player(partial(_private_speed, PRIVATE_RATE_STEP)),
    "private-slower": _for_a_player(partial(_private_speed, -PRIVATE_RATE_STEP)),
    "learn-name": _for_a_player(_learn_name),
}
MOVES = {intent: _then_prompt(move) for intent, move in _MOVES.items()}
