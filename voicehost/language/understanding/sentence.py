"""An utterance that is no plain form, with what is needed to read it."""

from dataclasses import dataclass

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Expect
from voicehost.language.understanding.classifier import Classify
from voicehost.language.understanding.paraphrases import Paraphrase, paraphrases


@dataclass(frozen=True)
class Sentence:
    """Its `readings` are without the wake word."""

    heard: Utterance
    readings: tuple[Reading, ...]
    addressed: bool
    expect: Expect
    classify: Classify
    about: str

    def ranked(self, text: str | None = None) -> list[Paraphrase]:
        readings = self.readings if text is None else (Reading(text),)
        return paraphrases(readings, self.expect, self.classify, addressed=self.addressed, about=self.about)

    def rule(self, name: str) -> str:
        return str(self.expect.language.toml("words/meanings")[name])

    def is_one_of(self, kind: str, intent: str) -> bool:
        return intent in self.expect.language.toml("words/meanings")["intents"][kind]
