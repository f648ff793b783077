import pytest

from tests.support.voices import speak
from voicehost.hearing.frames import FRAME
from voicehost.hearing.model import load_model
from voicehost.language.words.ngrams import Bigrams, Trigrams

TALK = [line.split() for line in ("a big circle", "a big square", "one big line", "one big line", "a dot")]
WORDS = {"", "unheard", *(word for line in TALK for word in line)}


@pytest.fixture
def trigrams():
    return Trigrams(TALK, lambda word: 1 / len(WORDS))


@pytest.mark.parametrize("before", [("", ""), ("a", "big"), ("dot", "big"), ("unheard", "unheard")])
def test_every_word_has_a_chance_and_they_add_up(trigrams, before):
    chances = [trigrams.chance((*before, word)) for word in WORDS]
    assert min(chances) > 0
    assert sum(chances) == pytest.approx(1)


def test_the_word_before_last_counts(trigrams):
    assert trigrams.chance(("one", "big", "line")) > 2 * trigrams.chance(("a", "big", "line"))


def test_the_cost_is_the_one_in_vosks_score(model_path):
    """The sound is the same, so a gap moves between two grammars only as their costs do."""
    model, voice = load_model(model_path), speak("draw a cone there", "rms")
    frames = list(voice[: len(voice) // FRAME * FRAME].astype("float32").reshape(-1, FRAME))
    said, rival = "draw a cone there", "draw a comb there"

    def gaps(grammar):
        decoding, bigrams = model.recogniser.start(grammar), Bigrams(grammar)
        decoding.feed(frames)
        heard = {reading.text: reading.gap for reading in decoding.finish().readings}
        return heard[rival] - heard[said], bigrams.cost(rival.split()) - bigrams.cost(said.split())

    even, nothing = gaps((said, rival))
    for grammar in ((said, *[rival] * 5), (said, *[rival] * 3, "cone", "cone here", "comb")):
        gap, cost = gaps(grammar)
        assert abs(cost - nothing) > 1
        assert gap - even == pytest.approx(cost - nothing, abs=0.1)
