"""The whole way: Chromium's microphones play synthetic voices, and the host has no sound device."""

import json
from base64 import b64decode

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.command import Running
from tests.support.voices import RATE, silence, speak

pytestmark = pytest.mark.slow

SERVED = ("--spare-phone", "--in-order", "--address", "127.0.0.1", "--port", "0")
PATIENCE = 90_000  # milliseconds
VOICES = {"Ada": "slt", "Ben": "rms", "Cleo": "awb", "Dan": "rms"}


@pytest.fixture
def deck(tmp_path):
    (path := tmp_path / "deck.csv").write_text("answer,hint\numbrella,Weather\nladder,Tools\ncandle,Light\n")
    return path


@pytest.fixture
def saying(recording):
    """A page reads the recording as it opens its microphone. It loops, as an unheard player repeats."""

    def saying(phone, words):
        clip = speak(words, VOICES[phone.name])
        sound = np.concatenate([silence(1.5), clip * 0.05 / clip.std(), silence(2.5)])
        soundfile.write(recording, sound + np.random.default_rng(1).normal(0, 3e-4, len(sound)), RATE)
        if phone.page.locator(".on-air").count():
            phone.press("Turn off")
        phone.press("Microphone")
        phone.press("Listen all the time")
        expect(phone.page.locator(".on-air.listening")).to_be_visible()
        phone.page.wait_for_timeout(500)

    return saying


def seated(screens, links, *names):
    phones = [screens.phone(links["url"]).sit(name) for name in names]
    for phone, name in zip(phones, names, strict=True):
        phone.name = name
    return phones


def soon(screen, text):
    expect(screen.page.get_by_role("main")).to_contain_text(text, timeout=PATIENCE)


def test_a_turn_of_listen_up(screens, saying, recording, deck, model_path):
    players = ("listen-up", "--players", "Ada,Ben,Cleo", "--deck", deck, "--model", model_path)
    with Running("play", *players, *SERVED) as host:
        links = host.until('"phones"')
        soundfile.write(recording, np.random.default_rng(2).normal(0, 3e-4, RATE), RATE)
        spare = screens.phone(links["table"])
        spare.press("Be the table’s microphone and speaker")
        spare.press("Listen all the time")
        soon(spare, "I can hear the table")
        host.type("Ada: my card")
        soon(spare, "join by phone to see it")  # and no whisper
        ada, ben, cleo = seated(screens, links, "Ada", "Ben", "Cleo")

        saying(ada, "my card")
        soon(ada, "umbrella")
        saying(ada, "ready")
        soon(ada, "Describe it")
        saying(ada, "a big circle in the middle")
        soon(spare, "Ada a big circle in the middle")
        saying(ada, "finished")
        soon(ada, "Pencils down")
        ada.press("Turn off")
        assert "umbrella" not in spare.received()

        # Out of turn, and nobody is asked who spoke. An answer over the host would be asked for again.
        host.type("referee, stop talking")
        saying(cleo, "umbrella")
        soon(cleo, "Your answer is in")
        cleo.press("Turn off")
        host.type("referee, stop talking")
        saying(ben, "penguin")
        assert host.until('"reveal"')["answer"] == "umbrella"
        assert host.until('"scores"')["scores"] == {"Ada": 1, "Ben": 0, "Cleo": 1}
        assert "who" not in [it["expects"] for it in host.of("prompt")]
        sound = b"".join(b64decode(json.loads(it).get("sound", "")) for it in spare.frames)
        assert np.count_nonzero(abs(np.frombuffer(sound, "<i2")) > 1000) > RATE


def test_a_race_of_draw_the_line(screens, saying, deck, model_path):
    teams = ("draw-the-line", "--teams", "Red=Ada+Ben,Blue=Cleo+Dan", "--deck", deck, "--model", model_path)
    with Running("play", *teams, *SERVED, "--mute") as host:
        ada, ben, dan = seated(screens, host.until('"phones"'), "Ada", "Ben", "Dan")
        saying(ada, "draw the line")
        soon(ben, "Join the icons")
        saying(ada, "one")
        soon(ben, "Ada calls 1")
        saying(dan, "penguin")
        soon(ben, "Weather")
        dan.press("Turn off")
        saying(ben, "umbrella")  # while Ada goes on calling
        soon(dan, "Red wins the round")
        host.until('"reveal"')
        assert {it["team"] for it in host.of("icon")} == {"Red"}
        assert host.of("round")[-1]["errors"]["Red"] == 0 < host.of("round")[-1]["errors"]["Blue"]
