"""Writing users' files so that a kill or a full disk never leaves half of one."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path


def open_private(path: str, flags: int) -> int:
    """An opener for files that only their owner may read: a saved game holds the cards."""
    return os.open(path, flags, 0o600)


def replace_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        with open(draft, "wb", opener=open_private) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """A smart speaker is switched off at the wall, and a new name is not on the disk until this."""
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def name_aside(path: Path) -> Path:
    """A free name that nothing writes to later."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path) -> Path:
    """Keep a damaged file. Raises OSError if it cannot be moved."""
    return path.rename(name_aside(path))
