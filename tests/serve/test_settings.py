"""Settings as people edit them, and the names and wake words that they choose."""

import json

import pytest

from tests.support.command import LISTEN_UP, typed
from voicehost.core.grammar import line
from voicehost.core.names import check_names
from voicehost.core.text import words
from voicehost.storage.settings import Settings


def edited(home, encoding="utf-8", **settings):
    home.mkdir(exist_ok=True)
    text = json.dumps({"format": 1, "volume": 0.5, **settings}, ensure_ascii=False)
    (home / "settings.json").write_text(text, encoding)
    return Settings(home)


@pytest.mark.parametrize("word", ["Umpire", " UMPIRE! ", "umpire"])
def test_a_wake_word_counts_however_it_is_typed_into_the_file(home, word):
    assert edited(home, wake_word=word).notice == ""
    typed("play", *LISTEN_UP, lines=["umpire, faster"])
    assert Settings(home).preferences.rate > 175


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_open_however_an_editor_saved_them(home, encoding):
    assert edited(home, encoding, players=[{"name": "Zoë"}]).preferences.players[0].name == "Zoë"


@pytest.mark.parametrize("slip", [{"rate": 9000}, {"wake_word": "ready"}, {"house": {"timer": "soon"}}])
def test_one_bad_setting_costs_only_itself(home, slip):
    settings = edited(home, **slip, players=[{"name": "Ada"}])
    (aside,) = set(home.iterdir()) - {home / "settings.json"}
    (name,) = slip
    assert settings.notice == line("settings.partly_damaged", names=name.replace("_", " "), path=aside)
    again = Settings(home)
    assert (again.notice, again.preferences.volume, len(again.preferences.players)) == ("", 0.5, 1)


@pytest.mark.parametrize("word", ["ready", "Finished", "yes", "line", "seven", "pink", "pass", "guesses"])
def test_a_word_of_the_game_is_refused_as_the_wake_word(home, word):
    ended = typed("play", *LISTEN_UP, "--wake-word", word)
    assert ended.status == 2
    assert line("settings.wake_word_taken", word=word.lower()) in ended.complaint
    assert Settings(home).preferences.wake_word == "referee"


@pytest.mark.parametrize("word", ["umpire", "computer", "judge", "host", "jarvis"])
def test_other_words_may_be_the_wake_word(home, word):
    typed("play", *LISTEN_UP, "--wake-word", word, lines=[f"{word}, faster"])
    assert Settings(home).preferences.rate > 175


@pytest.mark.parametrize(("name", "key"), [("Dr: Who", "colon"), ("🦊", "unsayable"), ("❤️", "unsayable")])
def test_a_name_that_would_be_misread_is_refused_but_opens_if_it_was_stored(name, key):
    ended = typed("play", "--players", f"Ada,Ben,{name}")
    assert (ended.status, line(f"settings.name_{key}", name=name) in ended.complaint) == (2, True)
    check_names([name], wake_word="")


@pytest.mark.parametrize(("one", "other"), [("प्रिया", "प्रिय"), ("มานี", "มานะ"), ("カン", "ガン"), ("ปู", "ป")])
def test_names_that_differ_by_a_vowel_sign_are_two_players(one, other):
    lines = ["Ada: ready", "Ada: finished", f"Ada: referee, give {one} a point"]
    assert typed("play", "--players", f"Ada,{one},{other}", lines=lines).scores == {
        "Ada": 0,
        one: 1,
        other: 0,
    }


def test_accents_still_fall_away():
    assert words("Zoë’s CAFÉ, שָׁלוֹם प्रिया [unk]") == ["zoe's", "cafe", "שלום", "प्रिया", "[unk]"]
