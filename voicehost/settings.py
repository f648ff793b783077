"""The settings file."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from voicehost.dialogue.preferences import FASTEST, SLOWEST, Preferences
from voicehost.dialogue.table import check_names
from voicehost.files import replace_whole, set_aside
from voicehost.grammar import line
from voicehost.language.text import normal
from voicehost.problem import Problem
from voicehost.rules.house import HouseRules

FORMAT = 1
_PREFERENCES = TypeAdapter(Preferences)


def _parse(data: object) -> Preferences:
    preferences = _PREFERENCES.validate_python(data)
    HouseRules().changed(preferences.house)
    for player in preferences.players:
        check_names([player.name], wake_word="")
    if preferences.last_table:
        check_names(preferences.last_table.names, wake_word="")
    rates = [preferences.rate, *(player.rate for player in preferences.players if player.rate is not None)]
    if not (
        0 < preferences.volume <= 1
        and all(SLOWEST <= rate <= FASTEST for rate in rates)
        and normal(preferences.wake_word) == preferences.wake_word != ""
    ):
        raise ValueError("a setting is out of range")
    return preferences


class Settings:
    """Reads the file at once. If it cannot be used, `notice` says so, and it is never overwritten."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self.preferences = Preferences()
        self.notice = ""
        self._writable = True
        try:
            data = json.loads(self.path.read_bytes())
            if data["format"] > FORMAT:
                self._leave_alone("problems.settings_newer")
            else:
                self.preferences = _parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            self._leave_alone("problems.settings_unreadable")
        except (ValueError, TypeError, KeyError, RecursionError, Problem):
            try:
                self.notice = line("problems.settings_damaged", path=set_aside(self.path))
            except OSError:
                self._leave_alone("problems.settings_unreadable")

    def _leave_alone(self, key: str) -> None:
        self._writable = False
        self.notice = line(key, path=self.path)

    def save(self, preferences: Preferences) -> None:
        """Raises OSError if the disk refuses."""
        if self._writable and preferences != self.preferences:
            data = {"format": FORMAT, **_PREFERENCES.dump_python(preferences, mode="json")}
            replace_whole(self.path, json.dumps(data, indent=1).encode())
        self.preferences = preferences
