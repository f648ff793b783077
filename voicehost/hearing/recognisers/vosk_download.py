"""Where the speech model is, fetching it the first time."""

import os
import zipfile
from collections.abc import Callable
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.system.download import fetch, workshop
from voicehost.system.home import home

NAME = "vosk-model-small-en-us-0.15"
ADDRESSES = (
    f"https://alphacephei.com/vosk/models/{NAME}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
)
CHECKSUM = "sha256:30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"


def find_model(chosen: Path | None, progress: Callable[[str], None]) -> Path:
    """The folder chosen, or VOICEHOST_MODEL's, or our own copy, which is downloaded if need be."""
    if named := chosen or os.environ.get("VOICEHOST_MODEL"):
        folder = Path(os.path.expanduser(named))  # noqa: PTH111 (Path's raises on an unknown user)
        if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises on a name too long)
            raise Problem("sound.no_model", path=folder)
        return folder
    folder = home() / "models" / NAME
    if not folder.is_dir():
        _download(folder, progress)
    return folder


def _download(folder: Path, progress: Callable[[str], None]) -> None:
    with workshop(folder.parent) as scratch:
        progress(line("sound.model_download"))
        archive = scratch / "model.zip"
        fetch(ADDRESSES, CHECKSUM, archive, mend=line("sound.model_mend"), progress=progress)
        with zipfile.ZipFile(archive) as model:
            model.extractall(scratch)
        if not folder.is_dir():  # another copy of the program may have been quicker
            (scratch / NAME).rename(folder)
    progress(line("sound.download_done"))
