"""House rules: the rulings that a table may change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from voicehost.core.problem import Problem

LONGEST_TIMER = 3600  # seconds

_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_SWITCHES = (
    "count-leader",
    "advanced",
    "take-turns",
    "named-guesses",
    "any-word",
    "host-leads",
    "whole-turns",
)
_TIMERS = ("timer", "round-timer")
_CHOICES = {
    "fouls": ("warn", "off", "penalty"),
    "strictness": ("normal", "relaxed", "strict"),
    "scoring": ("roll-call", "quick"),
    "side": ("pink", "blue"),
}


@dataclass(frozen=True)
class HouseRules:
    fouls: str = "warn"
    strictness: str = "normal"
    scoring: str = "roll-call"
    count_leader: bool = False
    timer: int = 120  # seconds for a speed card; 0 is off
    side: str = "pink"
    advanced: bool = False
    take_turns: bool = False
    named_guesses: bool = False
    any_word: bool = False  # deal words without a ready path to a Sketcher who plays by ear
    round_timer: int = 0
    host_leads: bool = False
    whole_turns: bool = False  # teams play one after another, even if they could race

    def changed(self, settings: Mapping[str, str]) -> "HouseRules":
        values = {name.replace("-", "_"): _value(name, text) for name, text in settings.items()}
        return replace(self, **values)


def _value(name: str, text: str) -> Any:
    if name in _SWITCHES:
        if text not in _SWITCH:
            raise Problem("problems.rule_value", name=name, value=text, choices="on, off")
        return _SWITCH[text]
    if name in _TIMERS:
        if text == "off":
            return 0
        if not (text.isdecimal() and len(text) < 6 and int(text) <= LONGEST_TIMER):
            raise Problem("problems.rule_seconds", name=name, value=text, most=LONGEST_TIMER)
        return int(text)
    if name not in _CHOICES:
        raise Problem("problems.rule_name", name=name, names=", ".join([*_CHOICES, *_TIMERS, *_SWITCHES]))
    if text not in _CHOICES[name]:
        raise Problem("problems.rule_value", name=name, value=text, choices=", ".join(_CHOICES[name]))
    return text
