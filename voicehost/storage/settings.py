"""The settings file."""

from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.preferences import Preferences
from voicehost.storage.checks import check_preferences
from voicehost.system.json_file import JsonFile

FORMAT = 1


class Settings:
    """If the file cannot be used, `notice` says so."""

    def __init__(self, home: Path) -> None:
        self._file = file = JsonFile(home / "settings.json", Preferences, FORMAT, check_preferences)
        self.path = file.path
        self.preferences = file.value = file.value or Preferences()
        self.notice = line(f"problems.settings_{file.flaw}", path=file.flawed) if file.flaw else ""

    def save(self, preferences: Preferences) -> None:
        """Raises OSError if the disk refuses."""
        self.preferences = preferences
        self._file.save(preferences, indent=1)
