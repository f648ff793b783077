from collections import Counter
from itertools import combinations, product
from statistics import median

import pytest
import vosk
from rapidfuzz.distance import Levenshtein

from voicehost.core.calls import lines_of
from voicehost.core.card import Difficulty, Side
from voicehost.core.inputs import typed
from voicehost.core.pad import numbered, pad
from voicehost.core.path import ink
from voicehost.core.text import normal, words
from voicehost.language.descriptions.referee import Notice, Strictness, notice
from voicehost.language.words.lexicon import sounds
from voicehost.language.words.matching import match, mentions
from voicehost.language.words.numbers import numbers, spoken
from voicehost.storage.decks.deck import built_in

MOST_CALLS = 20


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


def test_every_word_has_a_ready_path_of_its_own_with_a_median_of_ten_calls(cards):
    assert len({frozenset(ink(card.path)) for card in cards if card.path}) == len(cards)
    assert median(len(numbered(card.path)) for card in cards) <= 10


def test_every_path_has_a_short_gist_that_names_nothing(cards):
    for card in cards:
        assert 0 < len(card.gist.split()) <= 30, card.answer
        assert notice(typed(card.gist), card, Strictness.STRICT) == Notice(), card.answer


def test_each_side_has_a_games_worth_of_every_difficulty(cards):
    counts = Counter((card.side, card.difficulty) for card in cards)
    assert set(counts) == set(product(Side, Difficulty))
    assert min(counts.values()) >= 10


def test_a_ready_path_is_short_enough_to_mime_and_gives_each_icon_one_number(cards):
    for card in cards:
        calls = numbered(card.path)
        assert len(card.path) <= 5, card.answer
        assert all(len(line) > 1 for line in card.path), card.answer
        assert len(calls) <= MOST_CALLS, card.answer
        assert len(set(calls)) == len({cell for _, cell in calls}), card.answer


def test_a_ready_path_is_written_as_it_is_called_so_that_paper_and_prompts_agree(cards):
    assert [card.answer for card in cards if lines_of(numbered(card.path)) != card.path] == []
