"""Whether a screen reader is running. It would read the host's lines aloud, and the host would hear them."""

import ctypes
import subprocess
import sys

_SPI_GETSCREENREADER = 0x0046
_SYNCHRONIZE = 0x00100000


def screen_reader_running() -> bool:
    if sys.platform == "win32":
        running = ctypes.c_int()
        ctypes.windll.user32.SystemParametersInfoW(_SPI_GETSCREENREADER, 0, ctypes.byref(running), 0)
        # Narrator does not set that flag, but holds this mutex.
        narrator = ctypes.windll.kernel32.OpenMutexW(_SYNCHRONIZE, False, "NarratorRunning")
        if narrator:
            ctypes.windll.kernel32.CloseHandle(narrator)
        return bool(running.value or narrator)
    try:
        search = ["pgrep", "-x", "VoiceOver|orca|espeakup|fenrir|speechd-up"]
        return subprocess.run(search, capture_output=True, timeout=1, check=False).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
