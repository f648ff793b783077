"""Real streams and real faults, on a private PulseAudio server."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from tests.support.listening import sounds, transcribe
from tests.support.voices import silence, speak
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Fault, Trouble, Utterance
from voicehost.core.outputs import Say, Secret
from voicehost.core.problem import Problem
from voicehost.devices.sound import ears as sound_hearing
from voicehost.language.understanding.phases import YES_NO

pytestmark = pytest.mark.slow
SECRET = Secret("A sailboat: hull, mast, sail.", "Ada", Channel.EARPIECE, device="Ear")


def hear(table, pulse, samples):
    pulse.play(np.concatenate([samples * 0, samples]))
    heard = table.until(lambda: [each for each in table.inputs if isinstance(each, Utterance)])[0]
    table.inputs.remove(heard)
    return heard


def test_devices_vanish_and_return_and_the_server_restarts(pulse, live):
    table = live()
    table.room.send(YES_NO)
    for sink, fault in (("room", Fault.MICROPHONE), ("speaker", Fault.SPEAKER)):
        pulse.unplug(sink)
        table.expect(Trouble(fault))
        table.say(Say("Something is gone."))  # ticks go on, and speech never waits for a lost speaker
        pulse.plug(sink)
        table.expect(Trouble(fault, over=True))
    pulse.stop()
    table.expect(Trouble(Fault.MICROPHONE), Trouble(Fault.SPEAKER))
    pulse.start()
    table.expect(Trouble(Fault.MICROPHONE, over=True), Trouble(Fault.SPEAKER, over=True))

    assert hear(table, pulse, speak("yes")).text == "yes"
    recording = pulse.record()
    table.say(Say("Welcome back."))
    assert sounds(recording.samples())


def test_a_microphone_that_gives_only_zeros(pulse, live):
    hiss = pulse.hiss()
    table = live("--mute")
    table.wait(2.5)
    assert table.inputs == []
    hiss.kill()
    table.expect(Trouble(Fault.SILENT_MICROPHONE))
    pulse.hiss()
    table.expect(Trouble(Fault.SILENT_MICROPHONE, over=True))


def test_a_lost_earpiece_never_sends_a_secret_to_the_speaker(pulse, live, model_path):
    pulse.control("set-default-sink", "speaker")  # where the server moves a stream that loses its sink
    pulse.control("load-module", "module-remap-sink", "sink_name=alias", "master=speaker")
    pulse.hiss()
    table = live()
    assert table.room.equipment.outputs == ("Room", "Ear")
    table.say(Say("Ada, take the earpiece."))
    speaker, ear = pulse.record(), pulse.record("ear")
    table.say(SECRET)
    assert "sailboat" in transcribe(model_path, ear.samples(), ["a sailboat", "a house", "hull mast sail"])

    start = len(ear)
    table.room.send(Secret(SECRET.text * 10, "Ada", Channel.EARPIECE, device="Ear"))
    table.until(lambda: sounds(ear.samples(start)))
    unplugging = threading.Thread(target=pulse.unplug, args=["ear"])
    unplugging.start()
    table.expect(Trouble(Fault.EARPIECE))
    unplugging.join()
    table.wait(0.3)
    table.inputs.clear()
    table.say(SECRET)
    table.expect(Trouble(Fault.EARPIECE))
    pulse.plug("ear")
    table.expect(Trouble(Fault.EARPIECE, over=True))

    for public in ("Speaker", "alias"):
        table.say(Secret(SECRET.text, "Ada", Channel.EARPIECE, device=public))
        table.expect(Trouble(Fault.EARPIECE))
    assert not speaker.samples().any()


def test_the_host_follows_the_default_output_but_never_into_the_earpiece(pulse, live, monkeypatch):
    monkeypatch.delenv("PULSE_SINK")
    pulse.plug("kitchen")
    pulse.control("set-default-sink", "kitchen")
    pulse.hiss()
    table = live("--earpiece", "Ear")
    pulse.control("set-default-sink", "speaker")
    table.expect(Trouble(Fault.SPEAKER), Trouble(Fault.SPEAKER, over=True))
    pulse.control("set-default-sink", "ear")
    table.expect(Trouble(Fault.SPEAKER), Trouble(Fault.SPEAKER, over=True))
    speaker, ear = pulse.record(), pulse.record("ear")
    table.say(Say("Hello."))
    assert sounds(speaker.samples()) and not sounds(ear.samples())
    assert table.inputs == []


def test_devices_are_opened_directly_where_no_server_is_found(pulse, live, monkeypatch, tmp_path):
    """ALSA's default is wired to the private server, of which the host is not told."""
    wired = f'type pulse server "{pulse.environment["PULSE_SERVER"]}"'
    (tmp_path / "alsa.conf").write_text(f"pcm.default {{ {wired} }}")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    table, recording = live(), pulse.record()
    assert table.room.equipment.outputs == ()
    table.room.send(YES_NO)
    table.say(Say("Well?"))
    assert sounds(recording.samples())
    assert hear(table, pulse, speak("yes")).text == "yes"
    pulse.stop()
    table.expect(Trouble(Fault.MICROPHONE), Trouble(Fault.SPEAKER))
    pulse.start()
    table.expect(Trouble(Fault.MICROPHONE, over=True), Trouble(Fault.SPEAKER, over=True))


def test_each_team_has_a_channel_or_a_device(pulse, live):
    pulse.plug("pair", channels=2)
    names = ("pair.monitor:2", "room.monitor", "pair.monitor:1")
    table = live("--mute", *(f"--microphone={name}" for name in names))
    table.room.send(YES_NO)
    yes = speak("yes")
    assert table.room.equipment.microphones == 3
    assert hear(table, pulse, yes).source.channel == 1
    pulse.play(np.stack([np.r_[silence(0.3), yes], np.r_[silence(0.3), 0 * yes]], axis=1), "pair")
    assert table.until(lambda: table.inputs)[0].source.channel == 2


def test_a_patient_room_waits_for_devices_that_are_absent_at_boot(pulse, live):
    pulse.unplug("room")
    printed = []

    def plug_in(text):
        printed.append(text)
        pulse.plug("room")

    table = live(announce=plug_in, patient=True)
    assert printed == ["I am waiting for a microphone."]
    table.wait(0.1)
    assert table.inputs == []


def test_a_missing_microphone_is_said_aloud(pulse, live, model_path):
    pulse.unplug("room")
    recording = pulse.record()
    with pytest.raises(Problem, match="can't find a microphone; plug one in"):
        live()
    phrases = ["i can't find a microphone", "i can't find a speaker", "plug one in"]
    assert "find a microphone" in transcribe(model_path, recording.samples(), phrases)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["--speaker", "kitchen"],
            "can't find the speaker kitchen; plug it in, or choose Room, Speaker or Ear",
        ),
        (["--speaker", "ea"], "More than one speaker goes by ea; choose Speaker or Ear"),
        (["--earpiece", "speaker"], "could be heard through the table's speaker"),
        (["--mute", "--microphone", "room.monitor:2"], "has no channel 2"),
        (["--mute", "--model", "."], "is not a speech model"),
    ],
)
def test_a_wrong_choice_is_named_with_its_mend(live, monkeypatch, arguments, message):
    monkeypatch.setattr("voicehost.devices.sound.room.LONGEST_FAREWELL", 0)
    with pytest.raises(Problem, match=message):
        live(*arguments)


def test_without_portaudio(live, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Problem, match="install the package libportaudio2"):
        live(patient=True)


@pytest.mark.parametrize("fate", [signal.SIGSEGV, signal.SIGSTOP], ids=["dies", "hangs"])
def test_play_goes_on_when_native_code(pulse, live, monkeypatch, fate):
    pulse.hiss()
    table = live()
    table.room.send(YES_NO)
    table.wait(1)
    ears, engine = table.room.ears.worker, table.room.queue.voice.worker
    first = ears.pid
    with monkeypatch.context() as patch:
        patch.setattr(sound_hearing, "HUNG", 1.0)
        patch.setattr(sound_hearing, "PREPARING", 1.0)
        table.wait(0.2)
        os.kill(first, fate)
        table.until(lambda: ears.pid != first)
    asked = table.tick.now
    heard = hear(table, pulse, speak("yes"))
    assert heard.text == "yes"
    assert asked < heard.start < heard.end <= table.tick.now

    recording = pulse.record()
    os.kill(engine.pid, fate)
    table.say(Say("Still here."))
    assert sounds(recording.samples())


def test_workers_die_with_their_parent_even_when_stuck(pulse, model_path):
    program = f"""
import argparse, time
from voicehost.devices.sound.options import *
add_sound_options(parser := argparse.ArgumentParser())
room = open_room(parser.parse_args(["--model", {str(model_path)!r}]), print)
print(*(part.worker.pid for part in (room.ears, room.queue.voice, *room.devices.needed)), flush=True)
time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        workers = list(map(int, parent.stdout.readline().split()))
        os.kill(workers[0], signal.SIGSTOP)
        parent.kill()

    def running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    give_up = time.monotonic() + 30
    while any(map(running, workers)) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert len(workers) == 4 and not any(map(running, workers))
