"""Commands that change how the host speaks, how a player is served, or a house rule. All are remembered."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.conversation import naming
from voicehost.conversation.activity import Activity
from voicehost.conversation.secrets import available
from voicehost.conversation.talk import Talk
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line, toml
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Tune
from voicehost.core.preferences import FASTEST, SLOWEST
from voicehost.core.table import Player
from voicehost.language.understanding.intents import Intent

RATE_STEP, PRIVATE_RATE_STEP = 20, 55  # words a minute
VOLUME_STEP = 1.4  # about 3 dB
QUIETEST = 0.1


def _rate(rate: int) -> int:
    return min(max(rate, SLOWEST), FASTEST)


class Adjusting:
    def __init__(self, talk: Talk, activity: Callable[[], Activity]) -> None:
        self.talk = talk
        self._activity = activity
        self.handlers: dict[str, Callable[[Utterance, Intent], None]] = {
            "louder": lambda *_: self._volume(VOLUME_STEP),
            "quieter": lambda *_: self._volume(1 / VOLUME_STEP),
            "faster": lambda *_: self._speed(RATE_STEP),
            "slower": lambda *_: self._speed(-RATE_STEP),
            "shorter": lambda *_: self._brevity(brief=True),
            "longer": lambda *_: self._brevity(brief=False),
            "house-rule": self._house_rule,
            "use-channel": self._use_channel,
            "by-ear": self._for_player("host.by_ear", by_ear=True),
            "by-sight": self._for_player("host.by_sight", by_ear=False),
            "private-shorter": self._for_player("host.private_shorter", brief=True),
            "private-longer": self._for_player("host.private_longer", brief=False),
            "private-faster": lambda heard, intent: self._private_speed(heard, intent, PRIVATE_RATE_STEP),
            "private-slower": lambda heard, intent: self._private_speed(heard, intent, -PRIVATE_RATE_STEP),
            "learn-name": self._learn_name,
        }

    def tune(self) -> None:
        self.talk.outputs.append(Tune(self.talk.preferences.volume, self.talk.preferences.rate))

    def _tuned(self, setting: str, value: float) -> None:
        same = getattr(self.talk.preferences, setting) == value
        self.talk.remember(**{setting: value})
        self.tune()
        self.talk.say("host.at_limit" if same else "host.tuned")

    def _volume(self, factor: float) -> None:
        self._tuned("volume", round(min(max(self.talk.preferences.volume * factor, QUIETEST), 1.0), 3))

    def _speed(self, step: int) -> None:
        self._tuned("rate", _rate(self.talk.preferences.rate + step))

    def _brevity(self, *, brief: bool) -> None:
        self.talk.remember(brief=brief)
        self.talk.say("host.shorter" if brief else "host.longer")

    def _house_rule(self, _: Utterance, intent: Intent) -> None:
        talk, rule = self.talk, intent.slots["house_rule"]
        name, value = rule.split("=")
        talk.table = replace(talk.table, house=talk.table.house.changed({name: value}))
        talk.remember(house={**talk.preferences.house, name: value})
        talk.seat(talk.table)
        talk.say("host.house_rule", rule=toml("hear/shared")["lists"]["house_rule"][rule][0])
        self._activity().house_changed()

    def _whom(self, heard: Utterance, intent: Intent) -> str | None:
        names = self.talk.table.names
        name = self.talk.named(heard, intent) or (names[0] if len(names) == 1 else None)
        if name not in names:
            self.talk.say("host.name_the_player")
            return None
        return name

    def _for_player(self, key: str, **changes: Any) -> Callable[[Utterance, Intent], None]:
        def handle(heard: Utterance, intent: Intent) -> None:
            if name := self._whom(heard, intent):
                self.talk.seat(self.talk.table.with_player(name, **changes))
                self.talk.say(key, name=name)
                if "by_ear" in changes:
                    self._activity().house_changed()

        return handle

    def _private_speed(self, heard: Utterance, intent: Intent, step: int) -> None:
        if name := self._whom(heard, intent):
            rate = _rate((self.talk.table.player(name).rate or self.talk.preferences.rate) + step)
            self.talk.seat(self.talk.table.with_player(name, rate=rate))
            self.talk.say("host.private_rate", name=name, rate=rate)

    def _use_channel(self, _: Utterance, intent: Intent) -> None:
        talk, channel = self.talk, Channel(intent.slots["channel"])
        called = line(f"secrets.name_{channel}")
        if channel not in available(talk.world.equipment):
            talk.say("setup.no_such_channel", channel=called)
            return
        name = talk.table.called.get(intent.slots.get("name", ""))
        players = (
            replace(it, channel=channel) if name in (None, it.name) else it for it in talk.table.players
        )
        talk.seat(replace(talk.table, players=tuple(players)))
        talk.say("host.uses" if name else "host.all_use", name=name, channel=called)
        self._activity().house_changed()

    def _learn_name(self, heard: Utterance, intent: Intent) -> None:
        talk = self.talk
        if name := self._whom(heard, intent):

            def learnt(said: Player) -> None:
                talk.seat(talk.table.with_player(name, sounds_like=said.sounds_like))
                talk.say("host.learnt", name=name)

            naming.ask_name(talk, talk.line("host.say_your_name", name=name), learnt)
