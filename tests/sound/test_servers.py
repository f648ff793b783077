"""No secret reaches a loudspeaker, on real PulseAudio and real PipeWire."""

import numpy as np
import pytest

from tests.support.listening import RATE, sounds, transcribe
from tests.support.pulse import PipeWire, Pulse
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Fault, Trouble
from voicehost.core.outputs import Say, Secret
from voicehost.core.problem import Problem
from voicehost.devices.sound.privacy import NOTE, NOTES

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("pulse", [Pulse, PipeWire], indirect=True)]
PASSING_ON = {
    "remapped": ("module-remap-sink", "sink_name=alias", "master=speaker"),
    "combined": ("module-combine-sink", "sink_name=alias", "slaves=speaker"),
}


def secret(device, times=1):
    return Secret("A sailboat: hull, mast, sail. " * times, "Ada", Channel.EARPIECE, device=device)


@pytest.mark.parametrize("way", PASSING_ON)
def test_the_loudspeaker_behind_the_tables_output_is_no_earpiece(pulse, live, monkeypatch, model_path, way):
    pulse.control("load-module", *PASSING_ON[way])
    monkeypatch.setenv("PULSE_SINK", "alias")
    pulse.hiss()
    table = live()
    assert set(table.room.equipment.outputs) == {"Room", "Ear"}
    speaker, ear = pulse.record(), pulse.record("ear")
    for public in ("Speaker", "alias"):
        table.say(secret(public))
        table.expect(Trouble(Fault.EARPIECE))
    table.say(secret("Ear"))
    assert "sailboat" in transcribe(model_path, ear.samples(), ["a sailboat", "a house", "hull mast sail"])
    assert not speaker.samples().any()


def test_an_output_that_passes_its_sound_on_cannot_be_named_as_the_earpiece(pulse, live, monkeypatch):
    monkeypatch.setattr("voicehost.devices.sound.room.LONGEST_FAREWELL", 0)
    pulse.control("load-module", *PASSING_ON["remapped"])
    with pytest.raises(Problem) as refusal:
        live("--earpiece", "alias")
    assert refusal.value.key == "sound.public"


def test_a_loudspeaker_that_no_name_gives_away_gets_only_the_chime(pulse, live):
    pulse.plug("headphones")
    pulse.wire("headphones")
    pulse.hiss()
    table, played = live("--earpiece", "Headphones"), pulse.record("headphones")
    table.say(secret("Headphones"))
    table.expect(Trouble(Fault.PUBLIC_EARPIECE))
    lengths = [end - start for start, end in sounds(played.samples(), gap=1)]
    assert lengths == [pytest.approx(NOTE * len(NOTES), abs=0.3)] * 2


def test_a_secret_stays_off_the_speaker_when_its_earpiece_is_pulled(pulse, live):
    pulse.control("set-default-sink", "speaker")  # where a server moves a stream that loses its sink
    pulse.hiss()
    table = live()
    speaker, ear = pulse.record(), pulse.record("ear")
    table.room.send(secret("Ear", 10))
    table.until(lambda: len(sounds(ear.samples(), gap=0.8)) > 1)
    pulse.unplug("ear")
    table.expect(Trouble(Fault.EARPIECE))
    table.wait(1)
    assert not speaker.samples().any()


def dozing(samples):
    """What a speaker plays that sleeps after two seconds of zeros, and takes half a second to wake."""
    samples, signal = samples.copy(), np.flatnonzero(samples)
    for woken in signal[np.diff(signal, prepend=-10 * RATE) > 2 * RATE]:
        samples[woken : woken + RATE // 2] = 0
    return samples


@pytest.mark.parametrize("bus", ["bluetooth", "usb"])
def test_a_bluetooth_speaker_is_kept_awake_and_no_other_is(pulse, live, model_path, bus):
    pulse.plug("portable", properties=f"device.bus={bus}")
    pulse.hiss()
    recording, table = pulse.record("portable"), live("--speaker", "Portable")
    table.say(Say("Ready."))
    table.wait(3)
    start = len(recording)
    table.say(Say("Ben gets one point."))
    heard = transcribe(model_path, dozing(recording.samples())[start:], ["ben gets one point", "one point"])
    assert ("ben" in heard) == (bus == "bluetooth")
