"""Talk beside the game, which the referee lets pass: "any more juice?"."""

from voicehost.core.text import UNKNOWN, normal
from voicehost.language.descriptions.patterns import fits, listed
from voicehost.language.words.lexicon import Sense, is_a, is_name
from voicehost.language.words.matching import is_thing


def _is_topic(word: str) -> bool:
    noun = is_name(word) or is_a(Sense.MAINLY_NOUN, word)
    return noun and not (listed("no_topic", word) or listed("abstract", word))


def is_aside(sentence: str, question: bool) -> bool:
    """Whether a sentence is plainly not about the drawing. If in doubt, it is about the drawing."""
    said = normal(sentence.replace(UNKNOWN, ""))
    if fits("geometry", said):
        return False
    if fits("household", said):
        return True
    # A question must have some other topic: "where?" and "which side?" can only be about the drawing.
    return question and not (fits("referring", said) or is_thing(said)) and any(map(_is_topic, said.split()))
