"""A whole evening in people's own words. The voices are synthetic; the recognisers are real."""

import pytest

from tests.support.evening import Evening
from voicehost.core.card import Card, Deck, Kind
from voicehost.hearing.model import find_models

CARDS = tuple(Card(it, Kind.DRAWING, "Things") for it in ("umbrella", "castle", "volcano", "penguin"))
TALK = (
    ("rms", "Let's do the describing one, please."),
    ("slt", "It's Alice, Robert and Michael."),
    ("awb", "Yes, that's right."),
    ("slt", "Right then, I think I'm ready."),
    ("slt", "Draw a wide half circle at the top."),
    ("slt", "That's it, I'm done."),
    ("rms", "I think it's an umbrella."),
    ("slt", "Hang on, he's still writing."),
    ("awb", "Is it a mushroom?"),
    ("rms", "Referee, Michael was close enough, that should count."),
    ("slt", "Yes, go on then."),
    ("awb", "Referee, Emily would like to join in."),
    ("rms", "Yes please."),
    ("rms", "Referee, can we play the other game now?"),
    ("slt", "Yes."),
    ("rms", "Three, two, one, draw the line!"),
    ("awb", "Blue team thinks it's a castle."),
    ("rms", "Referee, let's finish the game here and see who won."),
    ("slt", "Yes please."),
)


@pytest.mark.slow
def test_set_up_a_dispute_a_join_a_switch_of_game_and_a_winner(model_path, home):
    def players(evening):
        for voice, words in TALK:
            yield evening.say(words, voice)

    evening = Evening(find_models(model_path, print), home, players, deck=lambda _: Deck("test", CARDS))
    evening.run(lambda host: host.set_up())
    scores = [it["scores"] for it in evening.events("scores")]
    assert {"Alice": 1, "Robert": 1, "Michael": 0} in scores, evening.transcript
    assert {"Alice": 2, "Robert": 1, "Michael": 1, "Emily": 0} in scores, evening.transcript
    assert evening.events("game_over") == [{"winners": ["Blue"]}], evening.transcript
    assert evening.events("foul") == []
