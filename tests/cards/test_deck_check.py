import json

import pytest

from voicehost.cli import main
from voicehost.language.words.deck_check import check_deck
from voicehost.storage.decks.deck import built_in


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("VOICEHOST_MODEL", raising=False)

    def check(text, *options):
        (tmp_path / "ours.csv").write_text(text, "utf-8")
        status = main(["deck", "check", str(tmp_path / "ours.csv"), *map(str, options)])
        return status, *capsys.readouterr()

    return check


def findings(result):
    status, out, _ = result
    assert status == 0
    return [(finding["check"], finding["cards"]) for finding in json.loads(out)["findings"]]


def test_json_is_one_object_with_an_entry_a_word(check):
    _, out, err = check("Our deck\nanswer,hint,synonyms\ncafé,Sit here,bistro|diner\n", "--json")
    (card,) = json.loads(out)["cards"]
    wanted = {"answer": "café", "kind": "drawing", "hint": "Sit here", "synonyms": ["bistro", "diner"]}
    assert card.items() >= (wanted | {"lookalikes": []}).items()
    assert "is a title" in err


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ice cream\nmoon\nIce-creams\nan icecream", [("duplicate", [1, 3, 4])]),
        ("flower\nmoon\nflour", [("sound-alike", [1, 3])]),
        ("answer,hint\nmoon,Sky\nmouse,Three blind mice", [("hint", [2])]),
        ("answer,hint,synonyms\nbicycle,Like a tandem,tandem", [("hint", [1])]),
        ("answer,hint\npen,Often open\nant,An important worker", []),
        ("glass\nglasses\nwood\nwoods", []),
        ("moon volcano\nzebra hot air balloon", [("several", [1, 2])]),
        ("moon\nzebra\nvolcano walrus tractor pirate", [("several", [3])]),
        ("hot air balloon\nice cream cone\nzebra\nwalking the dog", []),
        ("en\nmoon", [("language-code", [1])]),
        ("en_US\nmoon", [("language-code", [1])]),
        ("ox\nmoon", []),
        ("moon\ncow", [("icon", [2])]),
        ("answer,kind\nmoon,word\ncow,drawing", []),
    ],
)
def test_findings(check, text, found):
    assert findings(check(text, "--json")) == found


def test_words_that_the_recogniser_lacks(model_path, check):
    deck = "answer,synonyms\nmoon,\nzorblax,\nbicycle,bike|velocipedix\n"
    assert findings(check(deck, "--json", "--model", model_path)) == [
        ("unknown-word", [2]),
        ("unknown-word", [3]),
    ]
    _, out, _ = check(deck, "--model", model_path)
    assert 'cannot hear "velocipedix"' in out and "2 warnings" in out and "Skipped" not in out


def test_without_a_model_that_check_is_skipped_and_nothing_is_fetched(check, home, monkeypatch):
    monkeypatch.setattr("voicehost.hearing.recognisers.vosk_download.ADDRESSES", ())
    status, out, _ = check("zorblax")
    assert status == 0 and "no speech model is here" in out
    assert not home.exists()


def test_a_broken_model_skips_that_check_unless_it_was_named(check, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_MODEL", str(tmp_path))
    status, out, _ = check("moon")
    assert status == 0 and "Skipped" in out
    assert check("moon", "--model", tmp_path)[0] == 2


def test_a_deck_that_cannot_play_exits_2_with_one_line(check):
    status, out, err = check("answer,kind\nmoon,quick\n", "--json")
    assert (status, out) == (2, "")
    assert err == 'ours.csv, row 2: "quick" is not a kind; write drawing, word or speed, or leave it empty.\n'


@pytest.mark.parametrize("game", ["listen-up", "draw-the-line"])
def test_the_built_in_decks_have_no_findings(game):
    assert check_deck(built_in(game)) == []
