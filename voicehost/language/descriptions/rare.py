"""Things that the recogniser does not listen for, but that a player may type."""

from functools import cache, lru_cache

from voicehost.language.descriptions.patterns import listed
from voicehost.language.words.lexicon import Sense, is_a, is_word, things, verb_of
from voicehost.language.words.samples import legal_words

_SHORTEST_MISTYPED = 6  # letters


@cache
def _long_names() -> list[str]:
    return [name for name in things() if len(name) >= _SHORTEST_MISTYPED and not listed("legal", name)]


@lru_cache(maxsize=1024)
def _is_mistyped_thing(word: str) -> bool:
    """One letter from a thing, as "umbrela" is, and far from every legal word, as "botton" is not."""
    if len(word) < _SHORTEST_MISTYPED or not word.isalpha() or is_word(word):
        return False
    from rapidfuzz import distance, process  # few words get this far, and the import takes a while

    near = process.extractOne(word, _long_names(), scorer=distance.OSA.distance, score_cutoff=1)
    return bool(near) and not process.extractOne(
        word, legal_words(), scorer=distance.OSA.distance, score_cutoff=2
    )


def is_rare_thing(word: str, introduced: bool) -> bool:
    """For a word outside the lexicon. WordNet is loose, so its things need an article: "a gazebo"."""
    if listed("rare", word):
        return True
    if not introduced or listed("abstract", word):
        return False
    if is_a(Sense.TANGIBLE, word):
        return verb_of(word) == word
    return _is_mistyped_thing(word)
