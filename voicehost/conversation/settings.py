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
from voicehost.core.equipment import Channel
from voicehost.core.house import LONGEST_TIMER
from voicehost.core.meanings import Command
from voicehost.core.outputs import Tune
from voicehost.core.records import Reseated
from voicehost.core.table import FASTEST, SLOWEST

RATE_STEP, PRIVATE_RATE_STEP = 20, 55  # words a minute
VOLUME_STEP = 1.4  # about 3 dB
QUIETEST = 0.1
FEWEST_SECONDS = 10


def tune(evening: Evening) -> Tune:
    return Tune(evening.preferences.volume, evening.preferences.rate)


def _rate(rate: int) -> int:
    return min(max(rate, SLOWEST), FASTEST)


def _tuned(evening: Evening, setting: str, value: float) -> Flow:
    same = getattr(evening.preferences, setting) == value
    yield evening.remember(**{setting: value})
    yield tune(evening)
    yield say("host.at_limit" if same else "host.tuned")


def _volume(factor: float, activity: Activity, _: Command) -> Flow:
    volume = min(max(activity.evening.preferences.volume * factor, QUIETEST), 1.0)
    yield from _tuned(activity.evening, "volume", round(volume, 3))


def _speed(step: int, activity: Activity, _: Command) -> Flow:
    yield from _tuned(activity.evening, "rate", _rate(activity.evening.preferences.rate + step))


def _brevity(brief: bool, activity: Activity, _: Command) -> Flow:
    yield activity.evening.remember(brief=brief)
    yield say("host.shorter" if brief else "host.longer")


def _set_rule(activity: Activity, name: str, value: str, said: Line) -> Flow:
    evening, game = activity.evening, activity.table.game
    name = evening.world.games.named(game).timer if name == "timer" and game else name
    if name in activity.phase.fixed(activity):
        yield say("host.rule_fixed")
        return
    yield evening.remember(house={**evening.preferences.house, name: value})
    yield Reseated(replace(evening.table, house=evening.table.house.changed({name: value})))
    yield said
    yield from activity.phase.reseated(activity)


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


def _served(key: str, **changes: Any) -> Move:
    def change(activity: Activity, name: str) -> Flow:
        yield Reseated(activity.table.with_player(name, **changes))
        yield say(key, name=name)
        if "by_ear" in changes:
            yield from activity.phase.reseated(activity)

    return _for_a_player(change)


def _by_ear(activity: Activity, name: str) -> Flow:
    """A screen that the host chose is no use to her, if there is a voice."""
    world, channel = activity.evening.world, activity.table.player(name).channel
    if channel is Channel.SCREEN and world.equipment.voice and world.presets.channel is None:
        channel = Channel.WHISPER
    yield Reseated(activity.table.with_player(name, by_ear=True, channel=channel))
    yield say("host.by_ear", name=name)
    yield from activity.phase.reseated(activity)


def _easy_cards(easy: bool, activity: Activity, command: Command) -> Flow:
    table, names = activity.table, command.named
    for name in names or table.names:
        table = table.with_player(name, easy=easy)
    yield Reseated(table)
    key = "host.easy_cards" if easy else "host.any_cards"
    yield say(key, names=names or say("common.everyone")) if table.players else say("host.names_first")
    yield from activity.phase.reseated(activity)


def _private_speed(step: int, activity: Activity, name: str) -> Flow:
    rate = _rate((activity.table.player(name).rate or activity.evening.preferences.rate) + step)
    yield Reseated(activity.table.with_player(name, rate=rate))
    yield say("host.private_rate", name=name, rate=rate)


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
    yield Reseated(table.with_player(name, channel=channel) if name else table.with_everyone(channel=channel))
    yield say("host.uses" if name else "host.all_use", name=name, channel=called)
    yield from activity.phase.reseated(activity)


def _learn_name(activity: Activity, name: str) -> Flow:
    if said := (yield from ask_name(activity.evening, say("host.say_your_name", name=name))):
        yield Reseated(activity.table.with_player(name, sounds_like=heard_as(said)))
        yield say("host.learnt", name=name)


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
    "by-sight": _served("host.by_sight", by_ear=False),
    "private-shorter": _served("host.private_shorter", brief=True),
    "private-longer": _served("host.private_longer", brief=False),
    "private-faster": _for_a_player(partial(_private_speed, PRIVATE_RATE_STEP)),
    "private-slower": _for_a_player(partial(_private_speed, -PRIVATE_RATE_STEP)),
    "learn-name": _for_a_player(_learn_name),
}
MOVES = {intent: _then_prompt(move) for intent, move in _MOVES.items()}
