"""What the language tells hearing about the moment. hearing/hints.py says what each part is for."""

from dataclasses import dataclass

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.language.descriptions import fluency
from voicehost.language.understanding import reading, vocabulary
from voicehost.language.understanding.intents import parse


@dataclass(frozen=True)
class Hints:
    expect: Expect

    @property
    def wake_word(self) -> str:
        return self.expect.wake_word

    @property
    def keep_voice(self) -> bool:
        return self.expect.keep_voice

    @property
    def open_vocabulary(self) -> bool:
        return self.expect.speech is Speech.ANYTHING

    def phrases(self) -> tuple[str, ...]:
        return vocabulary.phrases(self.expect)

    def command_phrases(self) -> tuple[str, ...]:
        return vocabulary.command_phrases(self.expect)

    def prepare(self) -> None:
        if self.expect.speech is Speech.DESCRIPTION:
            fluency.prepare()

    def may_go_on(self, readings: tuple[Reading, ...]) -> bool:
        # The wake word alone is easily taken for a thing, until the command comes and explains it.
        called = any(one.text == self.wake_word for one in readings if one.gap <= reading.PLAUSIBLE)
        return called or vocabulary.may_go_on(readings[0].text if readings else "", self.expect)

    def interrupts(self, text: str) -> bool:
        return reading.interrupts(text, self.expect)

    def prefers_grammar(self, chosen: str, anything: tuple[Reading, ...]) -> bool:
        from rapidfuzz import fuzz  # typed play never needs it

        intent = parse(chosen, self.expect)
        if not intent or "words" in intent.slots:
            return False
        return intent.addressed or any(fuzz.ratio(chosen, one.text) >= 85 for one in anything[:3])

    def is_puzzling(self, heard: Utterance) -> bool:
        intent = reading.read_intent(heard, self.expect)
        return intent is not None and intent.name == "unknown" and not reading.guesses(intent, self.expect)

    def is_command(self, heard: Utterance) -> bool:
        intent = reading.read_intent(heard, self.expect)
        return intent is not None and intent.addressed and intent.name not in ("unknown", "wake")
