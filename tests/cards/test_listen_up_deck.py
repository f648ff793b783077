from collections import Counter

import vosk

from voicehost.core.card import Kind
from voicehost.core.text import words
from voicehost.storage.decks.deck import built_in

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
