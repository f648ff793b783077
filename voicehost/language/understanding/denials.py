"""A request that is turned down: "don't give Ben a point". To the encoder it is much like the request."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicehost.core.text import normal
from voicehost.language.understanding.paraphrases import Paraphrase
from voicehost.language.understanding.sentence import Sentence

_PLAINLY = 0.6  # the chance from which the line without its "not" is that request


def heeding_denial(sentence: Sentence, ranked: Sequence[Paraphrase]) -> Sequence[Paraphrase]:
    """If the line means the same without its "not", the opposite was meant."""
    best, opposites = ranked[0], sentence.expect.language.toml("words/meanings")["opposites"]
    found = re.search(sentence.rule("denial"), normal(sentence.readings[0].text))
    if not found or best.meaning not in opposites:
        return ranked
    affirmed = sentence.ranked(f"{found['who'] or ''} {found['what']}".strip())
    if not affirmed or affirmed[0].meaning != best.meaning or affirmed[0].chance < _PLAINLY:
        return ranked
    if best.intent in ("yes", "no"):  # it repeats the request that awaits a reply
        return [replace(best, intent="no" if best.intent == "yes" else "yes")]
    meant = next((it for it in ranked if it.meaning == opposites[best.meaning]), None)
    return [replace(meant or Paraphrase("chatter", ""), chance=best.chance)]
