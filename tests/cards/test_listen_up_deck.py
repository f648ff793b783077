from collections import Counter

import pytest
import vosk

from voicehost.core.card import Difficulty, Kind
from voicehost.core.inputs import typed
from voicehost.core.problem import Problem
from voicehost.core.text import words
from voicehost.language.descriptions.referee import Notice, Strictness, notice
from voicehost.storage.decks.deck import built_in, read_deck

CARDS = built_in("listen-up").cards


def test_the_mix_of_kinds():
    assert Counter(card.kind for card in CARDS) == {Kind.DRAWING: 70, Kind.WORD: 30, Kind.SPEED: 20}


def test_all_but_word_cards_have_a_picture():
    assert [card.answer for card in CARDS if bool(card.picture) == (card.kind is Kind.WORD)] == []


def test_no_name_belongs_to_two_cards():
    names = Counter(name for card in CARDS for name in (card.answer, *card.synonyms))
    assert [name for name, count in names.items() if count > 1] == []


def test_hints_are_short_and_give_nothing_away():
    for card in CARDS:
        assert 1 <= len(words(card.hint)) <= 2
        assert not set(words(card.hint)) & set(words(" ".join([card.answer, *card.synonyms])))


def test_the_recogniser_knows_every_name(model_path):
    model = vosk.Model(str(model_path))
    names = {
        word for card in CARDS for word in words(" ".join([card.answer, *card.synonyms, *card.lookalikes]))
    }
    assert [word for word in names if model.vosk_model_find_word(word) < 0] == []


def test_every_card_has_a_difficulty_a_legal_gist_and_a_step_for_each_part():
    assert {card.difficulty for card in CARDS} == set(Difficulty)
    for card in CARDS:
        assert 0 < len(card.gist.split()) <= 30, card.answer
        assert notice(typed(card.gist), card, Strictness.STRICT) == Notice(), card.answer
        assert len(card.steps) == len(card.picture), card.answer


def test_a_step_without_a_part_is_refused(tmp_path):
    (tmp_path / "ours.toml").write_text('[[cards]]\nanswer = "cat"\nsteps = ["A dot."]')
    with pytest.raises(Problem, match="one step for each part"):
        read_deck(tmp_path / "ours.toml")


def test_a_spreadsheet_may_give_difficulties_and_plays_with_a_scale_of_its_own(tmp_path):
    (deck := tmp_path / "deck.csv").write_text("answer,Difficulty\ncat,Easy\nyak,3\n")
    assert [card.difficulty for card in read_deck(deck).cards] == ["easy", None]
