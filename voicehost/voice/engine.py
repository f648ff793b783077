"""The worker that turns a sentence into samples.

It is greeted with (the path of a Piper voice, or None for the system's; a language's code) and answers
True or False. Then each (text, words a minute) is answered with (samples a second, 16-bit mono or
a sound file).
"""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from voicehost.system.worker import Parent

Render = Callable[[str, int], tuple[int | None, bytes]]


_SCRATCH = "voicehost-speech-"
# macOS lists its joke voices first.
_GOOD_VOICES = ("Samantha", "Daniel", "Alex")


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 can only write to a file. On Linux it is one in memory, so no secret touches the disk."""
    if hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("speech")) as file:
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, ignore_cleanup_errors=True) as folder:
            yield Path(folder) / "speech.wav"


def sweep() -> None:
    """Delete the speech that a killed worker left. Whichever process outlives it calls this, or the next."""
    with suppress(OSError):  # there may be no temporary folder
        for folder in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _voice_for(engine: Any, language: str) -> str | None:
    """A voice of the language, unless the user's own is one or the system has none."""
    try:
        voices = engine.getProperty("voices")
    except Exception:  # pyttsx3 fails on a Windows voice that has two languages or no age
        return None
    fitting = [it for it in voices if any(str(code).lower().startswith(language) for code in it.languages)]
    if not fitting or engine.getProperty("voice") in [it.id for it in fitting]:
        return None
    return str(max(fitting, key=lambda it: it.name in _GOOD_VOICES).id)


def system_voice(language: str) -> Render:
    import pyttsx3

    sweep()
    engine = pyttsx3.Engine()
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    espeak = engine.driver_name == "espeak"
    voice = None if espeak else _voice_for(engine, language)  # espeak starts in English everywhere
    if espeak:
        # If espeak happens to be busy as a run begins, pyttsx3's stop cancels that run's own sentence.
        engine.proxy._driver.stop = lambda: None

    def render(text: str, rate: int) -> tuple[None, bytes]:
        # Windows' engine is reported silent on its second run; espeak's cannot be made twice.
        speaker = engine if espeak else pyttsx3.Engine()
        with _scratch_file() as path:
            finished.clear()
            if voice:
                speaker.setProperty("voice", voice)
            speaker.setProperty("rate", rate)
            speaker.save_to_file(text, str(path))
            speaker.runAndWait()
            if espeak:
                finished.wait()  # it can return before the file is whole
            return None, path.read_bytes()

    return render


def main() -> None:
    parent = Parent(sweep)
    path, language = parent.receive()
    try:
        if path:
            from voicehost.voice.piper import piper_voice

            render = piper_voice(path)
        else:
            render = system_voice(language)
    except Exception:  # each engine has its own ways of being missing or broken
        parent.send(False)
        raise
    parent.send(True)
    while True:
        parent.send(render(*parent.receive()))


if __name__ == "__main__":
    main()
