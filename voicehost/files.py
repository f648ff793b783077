"""Writing users' files so that a kill or a full disk never leaves half of one."""

import os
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
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Keep a damaged file under a name that nothing writes to. Raises OSError if it cannot be moved."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
