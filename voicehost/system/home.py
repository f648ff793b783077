"""The one folder for settings, saved games and downloads."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("VOICEHOST_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("voicehost", appauthor=False)
