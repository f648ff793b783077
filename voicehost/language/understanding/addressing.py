"""Whether a line speaks to the host, or only of a referee."""

import re

from voicehost.core.meanings import Expect
from voicehost.core.text import words
from voicehost.language.understanding.intents import sentences_of


def without_wake_word(text: str, expect: Expect) -> str | None:
    """The line, with a comma where the host was called. None if it was not."""
    said, wake = words(text), words(expect.wake_word)
    mentions = sentences_of(expect.language)["mentions"]
    for at in (at for at in range(len(said)) if said[at : at + len(wake)] == wake):
        before, after = said[:at][-1:], said[at + len(wake) :][:1]
        called = re.search(rf"[,.!?]\s*{re.escape(wake[0])}\b", text, re.I)
        mentioned = {*before} & {*mentions["before"]} or (before and {*after} & {*mentions["after"]})
        if called or not mentioned:
            rest, found = re.subn(rf"\b{re.escape(expect.wake_word)}\b", ",", text, flags=re.I)
            return rest.strip(" ,") if found else " ".join(said[:at] + said[at + len(wake) :])
    return None
