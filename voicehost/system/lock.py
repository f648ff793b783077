"""One host to a home folder: two would share the microphone, and write over each other's saved game."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from voicehost.core.problem import Problem
from voicehost.system.home import home

if sys.platform == "win32":
    import msvcrt

    def _take(folder: Path, held: ExitStack) -> bool:
        handle = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
        held.callback(os.close, handle)
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _take(folder: Path, held: ExitStack) -> bool:
        # The folder itself is locked, which a full or read-only disk allows too.
        handle = os.open(folder, os.O_RDONLY)
        held.callback(os.close, handle)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


@contextmanager
def only_copy() -> Iterator[None]:
    """Raises a Problem if another host holds the home folder. The system lets go, however a host ends."""
    folder = home()
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            alone = _take(folder, held)
        except OSError:
            alone = True  # a folder that cannot be made or locked is no reason not to play
        if not alone:
            raise Problem("serve.second_copy")
        yield
