"""The settings file."""

from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from voicehost.core.grammar import line, listed
from voicehost.core.preferences import Preferences
from voicehost.language.words.wake_word import wake_word
from voicehost.storage.checks import check_preferences
from voicehost.system.json_file import UNUSABLE, Flaw, JsonFile

FORMAT = 1


class Settings:
    """If the file cannot be used as it is, `notice` says so."""

    def __init__(self, home: Path) -> None:
        self._file = file = JsonFile(home / "settings.json", Preferences, FORMAT, _checked)
        self.path = file.path
        self.preferences = file.value = _checked(file.value or Preferences())
        self.notice = line(f"problems.settings_{file.flaw}", path=file.flawed) if file.flaw else ""
        if file.flaw is Flaw.DAMAGED and isinstance(file.data, dict):
            self._keep_the_rest(file.data)

    def save(self, preferences: Preferences) -> None:
        """Raises OSError if the disk refuses."""
        self.preferences = preferences
        self._file.save(preferences, indent=1)

    def _keep_the_rest(self, data: dict[str, Any]) -> None:
        """A slip in one setting costs only that one."""
        adapter, given = TypeAdapter(Preferences), [it.name for it in fields(Preferences) if it.name in data]
        kept = {}
        for name in given:
            with suppress(*UNUSABLE):
                kept[name] = getattr(_checked(adapter.validate_python({name: data[name]})), name)
        if kept:
            lost = [name.replace("_", " ") for name in given if name not in kept] or ["format"]
            self.notice = line("settings.partly_damaged", names=listed(lost), path=self._file.flawed)
            with suppress(OSError):  # the game says so, once, when it cannot save
                self.save(Preferences(**kept))


def _checked(preferences: Preferences) -> Preferences:
    """With the wake word as it is listened for, however it was typed into the file."""
    check_preferences(preferences)
    return replace(preferences, wake_word=wake_word(preferences.wake_word))
