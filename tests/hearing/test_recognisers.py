"""Real games through other recognisers than Vosk."""

import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import soundfile

from benchmarks import room
from tests.support.command import DECK, DRAW_THE_LINE, LISTEN_UP, run
from tests.support.evening import Evening
from tests.support.scene import Scene
from tests.support.table import CARDS
from tests.support.voices import RATE, speak
from voicehost.app.evaluate import Awaited, judge, seated, utterances
from voicehost.core.card import Card, Deck
from voicehost.core.grammar import line
from voicehost.core.inputs import Reading, Utterance, microphone
from voicehost.core.meanings import Expect, Speech
from voicehost.core.table import Player, Table
from voicehost.hearing.detectors.level import LevelDetector
from voicehost.hearing.model import find_models, load_model
from voicehost.hearing.protocols import Model, Recognised
from voicehost.hearing.recognisers import vosk_download
from voicehost.language.hints import Hints
from voicehost.language.understanding.reading import Verdict, read_guess
from voicehost.language.words.lexicon import things


class Told:
    """A recogniser that gives one reading, of whatever it was last told."""

    heard = Recognised((), 0)

    def start(self, vocabulary, most):
        return self

    def finish(self):
        return self.heard

    def partial(self):
        return ""

    def lacks(self, phrases):
        return frozenset()

    def prepare(self, *_):
        pass

    feed = cancel = prepare


def test_a_turn_through_a_recogniser_that_gives_a_single_reading(home):
    recogniser, prompts = Told(), []

    def players(evening):
        for text, confidence in [
            ("ready", 0.9),
            ("finished", 0.9),
            ("tent", 0.3),
            (CARDS[0].answer, 0.9),
            ("tent", 0.9),
        ]:
            recogniser.heard = Recognised((Reading(text),), confidence)
            yield evening.say("something")
            prompts.append(evening.prompt)

    evening = Evening(
        Model(recogniser, LevelDetector), home, players, deck=lambda _: Deck("", CARDS), mute=True
    )
    evening.run(lambda host: host.play(Table("listen-up", tuple(map(Player, ("Ada", "Ben", "Cleo"))))))
    assert prompts[1:4] == [("answer", "Ben"), ("answer", "Ben"), ("answer", "Cleo")]
    assert evening.events("scores")[-1]["scores"] == {"Ada": 1, "Ben": 1, "Cleo": 0}


def test_accents_reach_the_recogniser():
    hints = Hints(Expect((), Speech.GUESS, things=("piñata",)))
    assert "piñata" in hints.phrases() and "piñata" in hints.free_phrases()


def tried(*readings):
    return Utterance(microphone(), tuple(Reading(*it) for it in readings), 0.5)


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        (tried(("hat", 0), ("cat", 1.5)), Verdict.CORRECT),  # only "cat" was near both times
        (tried(("tractor", 0), ("cat", 3)), Verdict.WRONG),  # a change of mind
    ],
)
def test_a_second_try_is_weighed_with_the_first(second, verdict):
    first = tried(("bat", 0), ("cat", 1.2))
    assert read_guess(first, Card("cat")).verdict is Verdict.AGAIN
    assert read_guess(second, Card("cat"), earlier=[first]).verdict is verdict


@pytest.mark.slow
def test_moonshine_alone_finds_most_things_in_a_noisy_room(model_path):
    model = load_model(replace(find_models(model_path, print), vosk=None))
    words, listen = things()[::100], seated(Awaited.GUESS).expect
    right = 0
    for seed, word in enumerate(words):
        random = np.random.default_rng(seed)
        said = np.pad(speak(word, room.VOICES[seed % 3]), RATE // 2)
        samples = room.levelled(room.reverberant(said, room.synthetic_room(random)))
        samples += room.synthetic_noise(len(samples), random) * 10 ** ((room.VOICE_LEVEL - 25) / 20)
        right += judge(utterances(model, [samples], listen), Awaited.GUESS, Card(word)) == "correct"
    assert right >= len(words) / 2


class Refusing(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(403)

    def log_message(self, *_):
        pass


@pytest.fixture
def no_vosk(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(vosk_download, "ADDRESSES", (f"http://127.0.0.1:{server.server_port}/model.zip",))
        monkeypatch.delenv("VOICEHOST_MODEL", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


@pytest.mark.slow
def test_the_demo_reaches_a_score_where_vosks_model_is_out_of_reach(no_vosk):
    demo = run("demo", "--mute", "--json")
    assert demo.status == 0 and any(demo.scores.values())
    assert (demo.printed + demo.complaint).count(json.dumps(line("hearing.second_alone"))[1:-1]) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "lines", "scores"),
    [
        (
            LISTEN_UP,
            ("ready", "draw a square", "finished", "a kite", "it's a tractor"),
            {"Ada": 1, "Ben": 1, "Cleo": 0},
        ),
        (
            DRAW_THE_LINE,
            ("draw the line", "referee, what's the score", "blue guesses kite"),
            {"Red": 0, "Blue": 1},
        ),
    ],
)
def test_both_games_are_played_without_it(no_vosk, tmp_path, game, lines, scores):
    scene = Scene(3 * len(lines) + 2)
    for turn, text in enumerate(lines):
        scene.say(1 + 3 * turn, text)
    soundfile.write(tmp_path / "table.wav", scene.samples(35), RATE)
    (tmp_path / "deck.csv").write_text(DECK)
    options = (
        "--audio",
        tmp_path / "table.wav",
        "--deck",
        tmp_path / "deck.csv",
        "--in-order",
        "--mute",
        "--json",
    )
    assert run("play", *game, *options).scores == scores
