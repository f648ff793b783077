"""Devices where there is no sound server, listed as PortAudio lists them on each system."""

import sys
import time

import pytest

from voicehost.devices.audio import direct
from voicehost.devices.audio.choice import Role, Unavailable, Wanted
from voicehost.devices.audio.devices import Microphone, Speaker

MAC_SPEAKERS, AIRPODS = "MacBook Air Speakers", "Ada’s AirPods"
# MME cuts a name at 31 characters. Windows translates the mapper's, and PortAudio adds its ending.
MAPPER, REALTEK = "Mappeur de sons Microsoft - Output", "Haut-parleurs (Realtek High Definition Audio)"
HEADSET = "Casque (Jabra Evolve 65 Stereo Edition)"


def listed(host, names, default=0, kind="output"):
    devices = [
        {"index": index, "name": name, f"max_{kind}_channels": 2, f"default_low_{kind}_latency": 0.01}
        for index, name in enumerate(names)
    ]
    return direct.cards({"name": host, f"default_{kind}_device": default}, devices, kind)


def windows(default=1):
    return listed("MME", [MAPPER, REALTEK[:31], HEADSET[:31]], default)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        (windows(), "Mappeur"),
        (windows(), "Realtek"),
        (windows(default=2), "Realtek"),
        (listed("Core Audio", [MAC_SPEAKERS, "Multi-Output Device"]), "Multi"),
        (listed("Core Audio", [MAC_SPEAKERS, "Aggregate Device"]), "Aggregate"),
        (listed("Core Audio", [MAC_SPEAKERS, AIRPODS], default=1), "MacBook"),
        (listed("ALSA", ["default", "dmix"]), "dmix"),
    ],
)
def test_what_may_sound_at_the_table_is_no_earpiece(cards, name):
    with pytest.raises(Unavailable) as refusal:
        direct.choose(Wanted(Role.EARPIECE, name), cards)
    assert refusal.value.absent.reason == "public"


def test_a_whole_name_finds_the_device_whose_name_windows_has_cut():
    assert direct.choose(Wanted(Role.EARPIECE, HEADSET), windows()).index == 2


def test_a_headset_that_is_the_default_does_not_become_the_tables():
    assert direct.choose(Wanted(Role.SPEAKER), windows(default=2)).index == 1
    inputs = listed("Core Audio", [AIRPODS, "MacBook Air Microphone"], kind="input")
    assert direct.choose(Wanted(Role.MICROPHONE), inputs).index == 1
    unknown = listed("Core Audio", ["WH-1000XM4", MAC_SPEAKERS])
    assert direct.choose(Wanted(Role.SPEAKER, exact=MAC_SPEAKERS), unknown).index == 1


def test_a_headset_is_used_if_it_is_named_or_alone():
    assert direct.choose(Wanted(Role.SPEAKER, "Jabra"), windows()).index == 2
    assert direct.choose(Wanted(Role.SPEAKER), listed("Core Audio", [AIRPODS])).index == 0


# PortAudio opens each card as it starts, and leaves out one that is busy.
SPEAKERPHONE = """
import os, time, types
from pathlib import Path

here = Path(__file__).parent
class PortAudioError(Exception): pass
try:
    (here / "busy").mkdir()
    time.sleep(0.3)
    (here / "busy").rmdir()
except FileExistsError:
    (here / "dropped").touch()
card = {"index": 0, "name": "Speakerphone (hw:1,0)", "max_input_channels": 1, "max_output_channels": 2,
        "default_low_input_latency": 0.09, "default_low_output_latency": 0.09}
default = types.SimpleNamespace(hostapi=0)
query_devices = lambda *_: card
query_hostapis = lambda _: {"name": "ALSA", "devices": [0], "default_input_device": 0,
                            "default_output_device": 0}
class RawOutputStream:
    active = True
    def __init__(self, rate, block, device, channels, form, latency, callback):
        self.samplerate = rate
        (here / f"latency {latency}").touch()
    def start(self): pass
RawInputStream = RawOutputStream
"""


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_workers_take_turns_at_one_card_and_ask_no_less_latency_than_it_bears(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text(SPEAKERPHONE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    devices = [Microphone(Wanted(Role.MICROPHONE)), Speaker(Wanted(Role.SPEAKER))]
    give_up = time.monotonic() + 60
    while not all(device.opened for device in devices) and time.monotonic() < give_up:
        time.sleep(0.02)
    for device in devices:
        device.close()
    assert [device.opened.name for device in devices] == ["Speakerphone"] * 2
    assert not (tmp_path / "dropped").exists()
    assert [path.name for path in tmp_path.glob("latency*")] == ["latency 0.09"]
