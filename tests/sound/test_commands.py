"""The commands, as a user runs them."""

import json

import pytest

from tests.support.command import VOICEHOST, run
from tests.support.listening import transcribe
from tests.support.pulse import Overheard
from tests.support.voices import speak
from voicehost.cli import main
from voicehost.core.grammar import line
from voicehost.language.understanding import classifier
from voicehost.system import models


@pytest.fixture
def no_devices(monkeypatch, tmp_path):
    """A PortAudio that is not there stands in for a machine without sound, whatever this one has."""
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")


@pytest.fixture
def hurried(home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "rate": 250, "brief": true}')


@pytest.mark.slow
def test_a_turn_through_real_streams_is_announced_on_the_speaker(pulse, model_path, tmp_path, hurried):
    (tmp_path / "deck.csv").write_text("answer,kind\nsailboat,drawing\nmountain,drawing\n")
    game = ["play", "listen-up", "--players", "Anna,Ben,Sam", "--deck", tmp_path / "deck.csv", "--in-order"]
    pulse.hiss()
    with Overheard(pulse, [*VOICEHOST, *game, "--json", "--model", model_path]) as host:
        host.event(event="say")
        since = len(host.speaker)  # a slow start has said "One moment" by now, which asks for nothing
        for prompt, player, words in [
            ("ready", "Anna", "ready"),
            ("description", "Anna", "finished"),
            ("answer", "Ben", "it's a sailboat"),
            ("answer", "Sam", "a mountain"),
        ]:
            host.event(event="prompt", expects=prompt, player=player)
            host.await_silence(1.0, since)
            since = len(host.speaker)
            pulse.play(speak(words) / 2).wait()
        assert host.event(event="scores")["scores"] == {"Anna": 1, "Ben": 1, "Sam": 0}
        host.await_silence(1.0, since)
    names = ("anna", "ben", "sam")
    possible = [f"{name} gets {points}" for name in names for points in ("one", "two")]
    possible += [f"the card was {thing}" for thing in ("sailboat", "mountain", "snowman")]
    announced = transcribe(model_path, host.speaker.samples(since), possible)
    assert "was sailboat" in announced and "anna gets one" in announced


@pytest.mark.slow
def test_doctor_finds_all_well_in_a_room_with_an_echo(pulse, model_path, hurried):
    pulse.hiss()
    with Overheard(pulse, [*VOICEHOST, "doctor", "--model", model_path], PULSE_SINK="room") as doctor:
        doctor.speaker = pulse.record("room")
        doctor.read(lambda text: text.startswith("Now the microphone"))
        doctor.await_silence(1.0, len(doctor.speaker))
        pulse.play(speak("referee, score") / 2)
        doctor.read(lambda text: text == "All is well." or text.endswith("to mend."))
    assert doctor.lines[-1] == "All is well.", doctor.lines
    assert any("I can cancel it" in line for line in doctor.lines)


def test_doctor_names_every_fault_with_its_mend(no_devices, tmp_path, capsys):
    assert main(["doctor", "--model", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    assert printed.count("libportaudio2") == 1 and "is not a speech model" in printed
    assert printed.endswith("There are 2 things to mend.\n")


@pytest.mark.parametrize("arguments", [["--mute"], []])
@pytest.mark.slow
def test_the_demo_is_heard_refereed_and_scored_without_any_device(
    no_devices, model_path, home, capsys, arguments
):
    assert main(["demo", "--json", "--model", str(model_path), *arguments]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {"event": "foul", "word": "candle"} in events
    assert [it for it in events if it["event"] == "scores"][-1]["scores"] == {"Anna": 1, "Ben": 1, "Sam": 0}
    assert any("led a drawing card" in it.get("text", "") for it in events)
    assert not home.exists()


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.slow
def test_doctor_tries_the_model_for_sentences(no_devices, tmp_path, capsys, monkeypatch, damaged):
    if damaged:
        (network := tmp_path / "model.onnx").write_text("Cut short.")
        files = [network, *models.cached(classifier.MODEL, classifier.FILES)[1:]]
        monkeypatch.setattr(models, "fetch", lambda *_: files)
    main(["doctor", "--model", str(tmp_path)])
    printed = capsys.readouterr().out
    assert (line("doctor.meanings") in printed, "model.onnx" in printed) == (not damaged, damaged)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["private", "overheard"])
def test_doctor_tells_whether_the_earpiece_is_private(pulse, tmp_path, hurried, key):
    pulse.hiss()
    if key == "overheard":
        pulse.wire("ear")
    assert line(f"doctor.{key}") in run("doctor", "--earpiece", "Ear", "--model", tmp_path).printed
