import pytest

from voicehost.core.grammar import LANGUAGE
from voicehost.core.text import normal
from voicehost.hearing.model import load_model
from voicehost.language.words.lexicon import (
    is_favourite,
    is_name,
    is_word,
    named,
    singular,
    sounds,
    synonyms,
    things,
)
from voicehost.language.words.matching import lead_ins
from voicehost.language.words.numbers import number_phrases
from voicehost.language.words.samples import description_phrases


def test_there_are_fifteen_hundred_things_besides_their_synonyms():
    assert len({frozenset({name, *synonyms(name)}) for name in things()}) >= 1500
    assert [name for name in things() if name != normal(name)] == []


def test_the_model_knows_every_word_that_it_is_to_listen_for(model_path):
    phrases = {*things(), *lead_ins(), *number_phrases(), *description_phrases()}
    assert load_model(model_path).lacks(phrases) == set()


def test_the_dictionary_was_rebuilt_after_the_last_new_thing():
    assert [word for name in things() for word in name.split() if not is_word(word)] == []


def test_every_word_of_the_dictionary_can_be_found():
    entries = (LANGUAGE / "shared" / "words" / "dictionary.txt").read_text("utf-8").splitlines()
    words = [entry.partition("\t")[0] for entry in entries]
    assert words == sorted(set(words))
    assert all(map(is_word, [*words[::97], words[-1]]))


@pytest.mark.parametrize("text", ["girafe", "smithson", "", "zzzzzz", "hot dog", "猫"])
def test_slips_and_surnames_are_no_words(text):
    assert not is_word(text)


def test_synonyms_go_both_ways_and_no_further():
    assert synonyms("Sofa") == {"couch", "settee"}
    assert "torch" in synonyms("flashlights")
    assert all(name in synonyms(other) for name in ("lorry", "biscuit") for other in synonyms(name))
    assert synonyms("zeitgeist") == set()


def test_sounds_have_no_stress_and_span_words():
    assert sounds("cat") == {"K AE T"}
    assert sounds("ice cream") & sounds("I scream")
    assert not sounds("desert") & sounds("dessert")
    assert sounds("cat girafe") == sounds("") == set()
    assert len(sounds("the " * 500)) <= 64


def test_singulars():
    plurals = "toes skis skies buses leaves wolves knives firemen potatoes boxes tvs glass cactus lens bus"
    ones = "toe ski sky bus leaf wolf knife fireman potato box tv glass cactus lens bus"
    assert " ".join(map(singular, plurals.split())) == ones
    assert singular("teddy bears") == "teddy bear"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("a hot dog and a dog", ["hot dog", "dog"]),
        ("two sail boats", ["sail boats"]),
        ("so up it goes and we'll go at it", []),
    ],
)
def test_the_longest_name_is_taken(sentence, expected):
    said = sentence.split()
    assert [" ".join(said[start:end]) for start, end in named(said)] == expected


def test_every_favourite_is_a_thing_and_its_plural_is_one_too():
    lines = (LANGUAGE / "shared" / "words" / "favourites.txt").read_text("utf-8").splitlines()
    names = [line for line in lines if not line.startswith("#")]
    assert [name for name in names if not (is_name(name) and is_favourite(name))] == []
    assert is_favourite("cats") and is_favourite("icecream") and not is_favourite("dune")
