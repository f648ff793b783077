"""The smart speaker with its real recogniser. The voices are synthetic, except for the chatter."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.command import DRAW_THE_LINE, LISTEN_UP, ROUNDS, TURNS, VOICEHOST, Ended, run, typed
from tests.support.evening import Evening
from tests.support.pulse import Overheard, Pulse
from tests.support.voices import RATE, silence, speak
from voicehost.conversation.flows import nothing
from voicehost.conversation.host import Host
from voicehost.conversation.standby import Standby
from voicehost.core.outputs import Cue, Earcon

pytestmark = pytest.mark.slow

CHATTER = Path(__file__).parents[3] / "shared" / "speech" / "chatter"
WAKE = "referee, let's play"


@pytest.fixture
def hearing(tmp_path, model_path):
    """The options that play a recording of these lines or clips."""

    def record(*said):
        clips = (speak(it, "rms") / 2 if isinstance(it, str) else it for it in said)
        sound = np.concatenate([*chain(*((silence(1.5), clip) for clip in clips)), silence(1.5)])
        soundfile.write(
            tmp_path / "room.wav", sound + np.random.default_rng(0).normal(0, 3e-4, len(sound)), RATE
        )
        return ("--model", model_path, "--audio", tmp_path / "room.wav", "--mute")

    return record


@pytest.mark.skipif(not CHATTER.is_dir(), reason="the recordings of chatter are not here")
def test_chatter_does_not_wake_it_and_the_phrase_does(hearing):
    """benchmarks/waiting.py plays all of it."""
    clips = [soundfile.read(file)[0] for file in sorted(CHATTER.glob("*.flac"))[::25]]
    evening = run("serve", "--json", *hearing(*clips, WAKE))
    assert [it["text"] for it in evening.of("heard")] == ["referee let's play"]
    assert evening.states == ["waiting", "awake"]


def test_its_own_voice_does_not_wake_it_and_cues_tell_its_state(model_path, home):
    def players(evening):
        for text in ("referee, help", "referee, stop listening", "referee, louder"):
            yield silence(3)[:, None]
            yield evening.say(text)
        yield silence(3)[:, None]
        assert "awake" not in evening.events("state")[-1].values()
        yield evening.say(WAKE)
        yield silence(1)[:, None]

    evening = Evening(model_path, home, players)
    state = evening.host.evening
    volume = state.preferences.volume
    evening.host = evening._app.host = Host(state, [Standby(state, lambda _: None)])
    evening.run(lambda host: host.begin(nothing()))
    assert [it["state"] for it in evening.events("state")] == ["waiting", "asleep", "awake"]
    cues = [it.earcon for it in evening.outputs if isinstance(it, Cue)]
    assert cues == [Earcon.SLEEP, Earcon.SLEEP, Earcon.WAKE]
    assert evening.host.evening.preferences.volume == volume


def test_the_log_holds_no_talk_card_or_code(hearing, deck):
    typed("play", *LISTEN_UP, *deck)
    talk = "draw a large triangle above a small circle"
    lines = [WAKE, "yes", "my card", "I'm ready", talk, "referee, say that again", "referee, how do I join"]
    phones = ["--phones", "--address", "127.0.0.1", "--port", "0"]
    log = run("serve", *deck, *phones, *hearing(*lines)).printed
    assert all(words in log for words in ("cover your ears", "Go ahead", "The code is (not logged)"))
    assert not re.search("kite|triangle|circle|Heard|http", log)


def strace(log):
    """Runs a command, noting each socket of every process in it."""
    command = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=socket,connect", "-o", log]
    if not shutil.which("strace") or subprocess.run([*command, "true"], check=False).returncode:
        pytest.skip("needs strace")
    return command


def test_a_whole_game_opens_no_network_connection(hearing, deck, tmp_path):
    log = tmp_path / "calls"
    subprocess.run([*strace(log), sys.executable, "-c", "import socket; socket.socket()"], check=True)
    assert "AF_INET" in log.read_text()

    typed("play", *DRAW_THE_LINE, *deck, "--secrets", "booklet", lines=chain(*ROUNDS))
    rounds = (("draw the line", f"red guesses {word}") for word in ("kite", "castle", "rocket"))
    options = hearing(f"{WAKE} draw the line", "yes", *chain(*rounds), "we're done")
    command = [*strace(log), *VOICEHOST, "serve", "--json", *deck, *options]
    evening = Ended(0, subprocess.run(command, capture_output=True, text=True, check=True).stdout, "")
    assert evening.of("game_over") == [{"event": "game_over", "winners": ["Red"]}]
    assert evening.states == ["waiting", "awake", "waiting"]
    # urllib3 opens a socket as it is imported, to see whether there is IPv6, and never connects it.
    assert not re.search(r"connect\(.*AF_INET|socket\(AF_INET,", log.read_text())


def test_devices_that_are_late_or_vanish_pause_the_game_and_its_clock(deck, model_path):
    def says(words):
        return json.loads(host.read(lambda line: words in line)).get("text")

    def time_left():
        host.type("referee, time left")
        return says("second")

    typed("play", *LISTEN_UP, *deck, lines=[*chain(*TURNS[:2]), "Cleo: ready", "wait 1"])
    with (
        Pulse(("speaker",)) as pulse,
        Overheard(pulse, [*VOICEHOST, "serve", "--json"], VOICEHOST_MODEL=model_path) as host,
    ):
        says("waiting for a microphone")
        pulse.plug("room")
        hiss = pulse.hiss()
        host.event(state="waiting")
        host.type("referee, stop talking")
        for _ in range(3):  # a busy machine may drop sound, and a person would say it again
            host.await_silence(1)
            pulse.play(np.r_[silence(0.5), speak(WAKE)])
            with suppress(TimeoutError):
                host.event(patience=20, state="awake")
                break
        says("is unfinished")
        host.type("yes")
        host.type("referee, resume")
        host.event(expects="description")

        hiss.kill()
        pulse.unplug("room")
        says("lost the microphone")
        left, since = time_left(), len(host.speaker)
        host.wait_for(lambda: len(host.speaker) > since + 3 * RATE)
        assert time_left() == left
        pulse.plug("room")
        pulse.hiss()
        says("microphone is back")
        host.event(expects="description")
        host.wait_for(lambda: time_left() != left)

        for text in TURNS[2][2:5]:
            host.type(text)
        scores = host.event(event="scores")["scores"]
        host.process.send_signal(signal.SIGTERM)
        assert host.process.wait(60) == 0
    assert typed("resume").scores == scores == {"Ada": 3, "Ben": 3, "Cleo": 4}
