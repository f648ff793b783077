from collections import Counter
from itertools import combinations, product

import pytest
import vosk
from rapidfuzz.distance import Levenshtein

from voicehost.core.card import Side
from voicehost.core.pad import numbered, pad
from voicehost.core.text import normal, words
from voicehost.language.words.lexicon import sounds
from voicehost.language.words.matching import match, mentions
from voicehost.language.words.numbers import numbers, spoken
from voicehost.storage.decks.deck import built_in

MOST_CALLS = 24


@pytest.fixture(scope="module")
def cards():
    return built_in("draw-the-line").cards


def names(card):
    return (card.answer, *card.synonyms, *card.lookalikes)


def phones(text):
    return [sound.split() for sound in sounds(text)]


def one_sound_apart(ones, others):
    return [(a, b) for a, b in product(ones, others) if Levenshtein.distance(a, b) <= 1]


def vowels(sound):
    return [phone for phone in sound if phone[0] in "AEIOU"]


def test_there_are_110_cards_with_a_pink_and_a_blue_side(cards):
    assert [card.side for card in cards] == [Side.PINK, Side.BLUE] * 110


def test_no_word_is_on_two_cards(cards):
    counts = Counter(normal(name) for card in cards for name in names(card))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_word_has_a_hint_that_keeps_it_secret(cards):
    for card in cards:
        assert card.hint
        assert not mentions(card.hint, card), card.answer
        assert not set(words(card.answer)) & set(words(card.hint)), card.answer


def test_no_two_answers_sound_alike(cards):
    said = {card.answer: phones(card.answer) for card in cards}
    assert [(a, b) for a, b in combinations(said, 2) if one_sound_apart(said[a], said[b])] == []


def test_no_word_is_an_icon(cards):
    assert [name for card in cards for name in names(card) if pad().named(name)] == []


def test_naming_an_icon_never_wins_a_round(cards):
    for card, icon in product(cards, pad().icons):
        assert not match(icon.name, card, lookalikes=True).correct, (card.answer, icon.name)


def test_no_word_or_icon_name_sounds_like_a_number(cards):
    counting = [sound for n in range(1, 50) for sound in phones(spoken(n))]
    for name in (*(name for card in cards for name in names(card)), *(icon.name for icon in pad().icons)):
        assert not numbers(name)
        # Across a table it is the vowel that carries: "tree" passes for "three", but "tie" not for "two".
        assert not [a for a, b in one_sound_apart(phones(name), counting) if vowels(a) == vowels(b)], name


def test_the_recogniser_knows_every_word(cards, model_path):
    model = vosk.Model(str(model_path))
    said = {word for card in cards for name in names(card) for word in words(name)}
    assert [word for word in said if model.vosk_model_find_word(word) < 0] == []


def test_both_sides_have_as_many_ready_paths(cards):
    paths = Counter(card.side for card in cards if card.path)
    assert paths[Side.PINK] == paths[Side.BLUE] >= 40
    assert len({card.path for card in cards if card.path}) == paths.total()


def test_a_ready_path_is_short_enough_to_mime_and_gives_each_icon_one_number(cards):
    for card in cards:
        calls = numbered(card.path)
        assert len(card.path) <= 3, card.answer
        assert all(len(line) > 1 for line in card.path), card.answer
        assert len(calls) <= MOST_CALLS, card.answer
        assert len(set(calls)) == len({cell for _, cell in calls}), card.answer
