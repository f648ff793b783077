import re
from dataclasses import replace

import pytest

from tests.support.table import ROOM, draw_the_line, listen_up
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.inputs import Fault, Trouble
from voicehost.core.outputs import Cue, Say, Secret
from voicehost.storage.decks.deck import built_in


def number_in(text):
    return re.search(r"\d+", text)[0]


def test_a_whisper_lies_between_the_warning_and_the_chime_each_time():
    game = listen_up()
    for _ in range(2):
        warning, secret, chime = [
            it for it in game.play("my card").latest if isinstance(it, Say | Secret | Cue)
        ][:3]
        assert "cover your ears" in warning.text
        assert (secret.text, secret.to, chime.earcon) == ("kite.", "Ada", "uncover")
    assert not game.play("referee, repeat").secrets
    assert not game.told("secrets.whisper")
    assert "kite" not in game.public


@pytest.mark.parametrize("asking", ["my card", "my picture"])
def test_only_the_leader_is_given_the_card(asking):
    assert not listen_up(cards=None).play(f"Ben: {asking}").secrets


def test_the_earpiece_holder_is_checked_before_each_card():
    game = listen_up(channel=Channel.EARPIECE)
    for _ in range(2):
        (challenge,) = game.play("my card").secrets
        assert challenge.text.startswith("Ada, say")
        (challenge,) = game.play("twelve").secrets
        assert "kite" not in challenge.text
        assert not any(it.card for it in game.play(f"Ben: {number_in(challenge.text)}").secrets)
        (secret,) = game.play(number_in(challenge.text)).secrets
        assert (secret.text, secret.channel, secret.device) == ("kite.", Channel.EARPIECE, "earbud")


def test_the_earpiece_is_found_by_ear_among_several_outputs():
    game = listen_up(channel=Channel.EARPIECE, equipment=replace(ROOM, outputs=("television", "earbud")))
    probe = next(it for it in game.play("my card").secrets if it.device == "earbud")
    (challenge,) = game.play(number_in(probe.text)).secrets
    assert challenge.device == "earbud"


def test_a_lost_earpiece_pauses_the_game_until_it_is_back():
    game = listen_up(channel=Channel.EARPIECE).send(Trouble(Fault.EARPIECE))
    assert not game.play("my card").secrets
    assert game.send(Trouble(Fault.EARPIECE, over=True)).play("my card").secrets


def test_the_screen_waits_for_the_others_to_look_away():
    game = listen_up(channel=Channel.SCREEN).play("my card")
    assert (game.told("secrets.screen", names=["Ada"]), game.secrets) == (True, [])
    assert game.play(4).secrets[0].text == "kite."


def test_a_screen_reader_user_first_confirms_headphones():
    game = listen_up(channel=Channel.SCREEN, by_ear=["Ada"], equipment=Equipment(screen=True))
    assert not game.play("my card", "Ben: yes", "no").secrets
    assert game.play("my card", "yes").secrets[0].text == "kite."


def test_each_player_may_use_another_channel():
    game = listen_up().play("referee, Ada uses the booklet", "my card")
    assert (game.told("secrets.booklet", number=4), game.secrets) == (True, [])
    assert game.host.evening.table.player("Ben").channel is Channel.WHISPER


@pytest.mark.parametrize(
    ("read_out", "noticed"), [("four seven one two", False), ("forty seven twelve", False), ("4713", True)]
)
def test_a_booklet_of_another_edition_is_noticed(read_out, noticed):
    game = listen_up(channel=Channel.BOOKLET).play("my card", read_out)
    assert game.told("secrets.wrong_edition") == noticed


def look_up(game, deck):
    number = game.values("secrets.booklet")["number"]
    return next(card.answer for card in built_in(deck).cards if card.number == number)


def test_listen_up_plays_through_from_the_booklet():
    game = listen_up(channel=Channel.BOOKLET, cards=None, seed=5)
    while not game.state.over:
        answer = look_up(game.play("my card"), "listen-up")
        game.play("ready", "finished", answer, "pass")
        assert "listen-up.got_it" in game.lines
    assert len(game.events("reveal")) == 6


def test_draw_the_line_plays_through_from_the_booklet():
    game = draw_the_line(channel=Channel.BOOKLET, cards=None, seed=5)
    for _ in range(3):
        answer = look_up(game.play("my word"), "draw-the-line")
        game.play("draw the line", f"blue guesses {answer}")
    assert game.events("game_over") == [{"winners": ["Blue"]}]


def test_the_word_reaches_every_sketcher_and_no_guesser():
    assert not draw_the_line().play("Ben: my word").secrets
    assert draw_the_line().play("my word").told("secrets.whisper", names=["Ada", "Cleo"])
    game = draw_the_line(channel=Channel.SCREEN).play("my word", 4)
    assert [it.to for it in game.secrets] == ["Ada", "Cleo"]
    game = draw_the_line(channel=Channel.EARPIECE).play("my word")
    for name in ("Ada", "Cleo"):
        word = game.play(number_in(game.secrets[-1].text)).secrets[0]
        assert (word.to, word.text) == (name, "kite.")
    assert "kite" not in game.public


def test_an_echo_of_the_whisper_stays_out_of_the_transcript():
    assert "kite" not in listen_up().play("my card").speak("kite", over_host=True).public
