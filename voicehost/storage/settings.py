"""The settings file."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from voicehost.core.grammar import line
from voicehost.core.preferences import Preferences
from voicehost.core.problem import Problem
from voicehost.storage.checks import UNUSABLE, check_preferences
from voicehost.system.files import replace_whole, set_aside

FORMAT = 1
_PREFERENCES = TypeAdapter(Preferences)


def _parse(data: object) -> Preferences:
    preferences = _PREFERENCES.validate_python(data)
    check_preferences(preferences)
    return preferences


class Settings:
    """Reads the file at once. If it cannot be used, `notice` says so, and it is never overwritten."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self.preferences = Preferences()
        self.notice = ""
        self._writable = True
        self._saved = self.preferences
        try:
            data = json.loads(self.path.read_bytes())
            if data["format"] > FORMAT:
                self._leave_alone("problems.settings_newer")
            else:
                self.preferences = self._saved = _parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            self._leave_alone("problems.settings_unreadable")
        except (*UNUSABLE, Problem):
            try:
                self.notice = line("problems.settings_damaged", path=set_aside(self.path))
            except OSError:
                self._leave_alone("problems.settings_unreadable")

    def _leave_alone(self, key: str) -> None:
        self._writable = False
        self.notice = line(key, path=self.path)

    def save(self, preferences: Preferences) -> None:
        """Raises OSError if the disk refuses."""
        self.preferences = preferences
        if self._writable and preferences != self._saved:
            data = {"format": FORMAT, **_PREFERENCES.dump_python(preferences, mode="json")}
            replace_whole(self.path, json.dumps(data, indent=1).encode())
            self._saved = preferences
