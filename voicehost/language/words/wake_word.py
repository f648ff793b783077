"""Which words may address the host."""

import re
from functools import cache

from voicehost.core.grammar import ENGLISH, Language
from voicehost.core.problem import Problem
from voicehost.core.text import normal, words
from voicehost.language.words.numbers import number

_MARK = re.compile(r"\{(\w+)\}|<(\w+)>")  # a list or a phrase, in a template


def wake_word(text: str) -> str:
    """`text` as it is listened for. Raises a Problem if it cannot serve."""
    word = normal(text)
    if not word.replace(" ", "").isalpha():
        raise Problem("problems.wake_word", word=text)
    if word in _words_of_play(ENGLISH) or number(word) is not None:
        raise Problem("settings.wake_word_taken", word=word)
    return word


@cache
def _words_of_play(language: Language) -> frozenset[str]:
    """The words of the sentences that are said without the wake word, which it would cut short."""
    sections = language.sections("hear")

    def spelt_out(template: str) -> str:
        def fill(mark: re.Match[str]) -> str:
            if mark[2]:
                return spelt_out(sections["phrases"][mark[2]])
            return " ".join(way for ways in sections["lists"].get(mark[1], {}).values() for way in ways)

        return _MARK.sub(fill, template)

    passes = language.toml("words/guessing")["passes"]
    return frozenset(passes).union(
        word
        for context in sections.values()
        for templates in context.get("bare", {}).values()
        for template in templates
        for word in words(spelt_out(template))
    )
