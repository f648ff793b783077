"""Talk beside the game, which the referee lets pass: "any more juice?"."""

from voicehost.core.text import UNKNOWN, normal
from voicehost.language.descriptions.patterns import fits, found, listed
from voicehost.language.words.lexicon import Sense, is_a, is_name, singular, verb_of
from voicehost.language.words.matching import is_thing
from voicehost.language.words.samples import legal_words


def _is_topic(word: str) -> bool:
    noun = is_name(word) or is_a(Sense.MAINLY_NOUN, word)
    return noun and not (listed("no_topic", word) or listed("abstract", word))


def _is_foreign(word: str) -> bool:
    """Whether it is a verb or an abstract noun that no sample of a description uses: "bought", "holiday"."""
    if is_name(word) or not legal_words().isdisjoint((word, singular(word), verb_of(word))):
        return False
    abstract = is_a(Sense.MAINLY_NOUN, word) and not is_a(Sense.TANGIBLE, word)
    return abstract or is_a(Sense.VERB, verb_of(singular(word)))


def _count(kind: str, said: str) -> int:
    return sum(1 for _ in found(kind, said))


def is_aside(sentence: str, question: bool) -> bool:
    """Whether a sentence has more signs of daily life than of the drawing."""
    said = normal(sentence.replace(UNKNOWN, ""))
    if fits("geometry", said):
        return False
    if fits("household", said):
        return True
    # The rest must have some other topic: "where?" and "which side?" can only be about the drawing.
    words = said.split()
    if is_thing(said) or not any(map(_is_topic, words)):
        return False
    life = _count("daily_life", said) + any(map(_is_foreign, words))
    drawing = _count("drawing", said)
    if question:
        life, drawing = life + 1, drawing + fits("referring", said)
    return life > drawing
