"""Other systems' speech engines and libraries, as stand-ins that behave as their sources say."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import vosk

from tests.support.command import Running, run
from voicehost.core.grammar import line
from voicehost.core.inputs import Fault, Trouble
from voicehost.core.outputs import Say
from voicehost.core.problem import Problem
from voicehost.devices.sound.room import simulated_room
from voicehost.hearing.recognisers.vosk import load_vosk
from voicehost.system.log import log
from voicehost.system.native import require
from voicehost.system.screen_reader import screen_reader_running
from voicehost.voice.voice import Voice

# A French laptop's pyttsx3. It speaks only with an English voice, and some words upset it.
ENGINE = """
import os, sys, time
from pathlib import Path
from types import SimpleNamespace

del os.memfd_create
# On Windows, numpy would hang as it loaded.
assert os.path.samestat(os.fstat(0), os.stat(os.devnull))
here = Path(__file__).parent

class Engine:
    driver_name = "sapi5"
    def __init__(self):
        voices = [SimpleNamespace(id=name, name=name, languages=[code])
                  for name, code in (("Hortense", "fr-FR"), ("Zira", "en-US"))]
        self.properties = {"voice": "Hortense", "voices": voices}
        self.getProperty, self.setProperty = self.properties.get, self.properties.__setitem__
    def connect(self, *_): pass
    def save_to_file(self, text, path):
        speaks = self.properties["voice"] == "Zira" and not (here / "mute").exists()
        Path(path).write_bytes((here / "said.wav").read_bytes() if speaks else b"")
        if "hang" in text:
            time.sleep(60)
        if "crash" in text:
            print(text, file=sys.stderr, flush=True)
            raise ValueError(text)
    def runAndWait(self): pass
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(ENGINE)
    soundfile.write(tmp_path / "said.wav", np.sin(np.arange(1600) / 5) / 2, 16000)
    (tmp_path / "temporary").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    return tmp_path


def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def test_a_french_laptop_speaks_english_until_its_voice_fails_and_that_is_reported(engine, model_path):
    room = simulated_room(model_path, lambda count: np.zeros(count, "float32"), len)

    def troubles(*texts):
        for text in texts:
            room.send(Say(text))
        return [it for _ in range(5) for it in room.receive() if isinstance(it, Trouble)]

    assert room.queue.voice.works.result()
    (engine / "mute").touch()
    assert troubles("One.") == []
    assert troubles("Two.", "Three.") == [Trouble(Fault.VOICE)]
    (engine / "mute").unlink()
    assert troubles("Four.") == [Trouble(Fault.VOICE, over=True)]
    room.close(finish=False)


def test_doctor_does_not_vouch_for_a_voice_that_renders_nothing(engine, monkeypatch):
    (engine / "mute").touch()
    (engine / "sounddevice.py").write_text("raise OSError")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{engine}/none")
    printed = run("doctor", "--model", engine).printed
    assert line("sound.no_engine") in printed and line("doctor.voice") not in printed


def test_the_log_tells_where_an_engine_crashed_but_not_what_it_was_saying(engine, monkeypatch):
    logged = []
    handler = logging.Handler()
    handler.emit = lambda record: logged.append(record.getMessage())
    monkeypatch.setattr(log, "handlers", [handler])
    log.setLevel(logging.DEBUG)
    voice = Voice()
    voice.render("A sailboat crash.", 175, secret=True).result()
    until(lambda: any(text.endswith("ValueError") for text in logged))
    voice.close()
    assert "save_to_file" in str(logged) and "sailboat" not in str(logged)


def test_a_secrets_speech_is_deleted_when_the_host_is_killed(engine):
    # Only on Linux does the system kill a worker together with its parent.
    (engine / "pyttsx3.py").write_text(f"import ctypes; ctypes.CDLL(None).prctl(1, 0)\n{ENGINE}")
    program = "from voicehost.voice.voice import *; v = Voice(); v.works.result(); print('{}', flush=True)"
    command = [sys.executable, "-c", f"{program}; v.render('hang', 175, secret=True); input()"]
    with Running(command=command, environment={"PYTHONPATH": os.pathsep.join(sys.path)}) as host:
        until(lambda: host.lines and list(engine.glob("temporary/*/*")))
    until(lambda: not list(engine.glob("temporary/*")))


def test_a_secrets_speech_is_deleted_when_its_engine_is_killed(engine):
    voice = Voice()
    voice.works.result()
    voice.render("hang", 175, secret=True)
    until(lambda: list(engine.glob("temporary/*/*")))
    (speech,) = engine.glob("temporary/*/*")
    os.kill(voice.worker.pid, signal.SIGKILL)
    until(lambda: not speech.exists())
    voice.close()


@pytest.mark.parametrize(
    ("error", "key"),
    [
        ("OSError('libatomic.so.1: cannot open shared object file')", "sound.no_libatomic"),
        ("ImportError('DLL load failed')", "sound.no_library"),
    ],
)
def test_a_library_that_will_not_load_is_named(tmp_path, monkeypatch, error, key):
    (tmp_path / "unloadable.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Problem, match="unloadable") as problem:
        require("json", "unloadable")
    assert problem.value.key == key


@pytest.mark.parametrize("narrator", [0, 7])
def test_narrator_counts_as_a_screen_reader_though_it_sets_no_flag(monkeypatch, narrator):
    mutexes = {"NarratorRunning": narrator}
    windows = SimpleNamespace(
        user32=SimpleNamespace(SystemParametersInfoW=lambda *_: 1),
        kernel32=SimpleNamespace(OpenMutexW=lambda *it: mutexes.get(it[2]), CloseHandle=id),
    )
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr("voicehost.system.screen_reader.sys", SimpleNamespace(platform="win32"))
    assert screen_reader_running() == bool(narrator)


def test_on_windows_piped_lines_are_read_away_from_the_descriptor_that_numpy_touches():
    program = """
import os, sys
from voicehost.devices.keyboard import Keyboard
sys.platform = "win32"
keyboard = Keyboard()
while not (typed := keyboard.receive()): pass
print(typed[0].text, os.path.samestat(os.fstat(0), os.stat(os.devnull)))
"""
    ended = subprocess.run([sys.executable, "-c", program], input=b"ready\n", capture_output=True, timeout=60)
    assert ended.stdout.split() == [b"ready", b"True"]


def test_the_model_loads_for_a_user_whose_name_has_an_accent(tmp_path, monkeypatch, model_path):
    def on_windows(path, load=vosk.Model):
        assert path.isascii()  # it is passed as UTF-8, and opened in the system's code page
        return load(path)

    (tmp_path / "José").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "José"))
    monkeypatch.setattr(vosk, "Model", on_windows)
    before = Path.cwd()
    assert load_vosk(model_path).lacks(["kite", "zzxq"]) == {"zzxq"}
    assert Path.cwd() == before
