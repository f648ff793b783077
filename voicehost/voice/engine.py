"""The worker that turns a sentence into samples.

It is greeted with (the path of a Piper voice, or None for the system's) and answers True or False.
Then each (text, words a minute) is answered with (samples a second, 16-bit mono or a sound file).
"""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voicehost.system.worker import Parent

Render = Callable[[str, int], tuple[int | None, bytes]]


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 can only write to a file. On Linux it is one in memory, so no secret touches the disk."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("speech")) as file:
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder) / "speech.wav"


def system_voice() -> Render:
    import pyttsx3

    engine = pyttsx3.Engine()
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    espeak = engine.driver_name == "espeak"
    if espeak:
        # If espeak happens to be busy as a run begins, pyttsx3's stop cancels that run's own sentence.
        engine.proxy._driver.stop = lambda: None

    def render(text: str, rate: int) -> tuple[None, bytes]:
        # Windows' engine is reported silent on its second run; espeak's cannot be made twice.
        speaker = engine if espeak else pyttsx3.Engine()
        with _scratch_file() as path:
            finished.clear()
            speaker.setProperty("rate", rate)
            speaker.save_to_file(text, str(path))
            speaker.runAndWait()
            if espeak:
                finished.wait()  # it can return before the file is whole
            return None, path.read_bytes()

    return render


def main() -> None:
    parent = Parent()
    (path,) = parent.receive()
    try:
        if path:
            from voicehost.voice.piper import piper_voice

            render = piper_voice(path)
        else:
            render = system_voice()
    except Exception:  # each engine has its own ways of being missing or broken
        parent.send(False)
        return
    parent.send(True)
    while True:
        parent.send(render(*parent.receive()))


if __name__ == "__main__":
    main()
