"""What the language tells hearing about the moment. hearing/hints.py says what each part is for."""

from dataclasses import dataclass

from voicehost.core.inputs import Reading
from voicehost.core.meanings import Expect, Speech
from voicehost.core.pad import pad
from voicehost.core.text import UNKNOWN
from voicehost.language.descriptions import fluency
from voicehost.language.descriptions.closing import says_finished
from voicehost.language.understanding import (
    free_speech,
    given_names,
    head_starts,
    language_model,
    reading,
    vocabulary,
)
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.intents import Intent, parse
from voicehost.language.words.lexicon import first_halves
from voicehost.language.words.matching import answer_in, bare, is_thing
from voicehost.language.words.numbers import numbers

Readings = tuple[Reading, ...]

# Gaps between readings, in log likelihood.
_CLOSE = 4.5  # a rival that a second opinion could prefer
_BORNE_OUT = 2.0  # a plain form stands if a transcript this near the best agrees
_BY_GRAMMAR = 4.0  # of the grammar's reading, as a transcript
_REFUND = 0.75  # of what Vosk charged for a transcript's words, since we charge for them again
_PLAIN = 3  # words
_REMARK = 8  # words; in a description or a race, more is not meant for the host


@dataclass(frozen=True)
class Hints:
    expect: Expect

    @property
    def wake_word(self) -> str:
        return self.expect.wake_word

    @property
    def names(self) -> frozenset[str]:
        names = () if self.open_vocabulary else self.expect.names
        return frozenset((self.wake_word, *(name for name in names if " " not in name)))

    @property
    def given_names(self) -> frozenset[str]:
        return given_names.known(self.expect.language) if self.open_vocabulary else frozenset()

    @property
    def keep_voice(self) -> bool:
        return self.expect.keep_voice

    @property
    def open_vocabulary(self) -> bool:
        return self.expect.speech is Speech.ANYTHING

    @property
    def overhear(self) -> bool:
        return self.expect.overhear

    @property
    def awaits_a_word(self) -> bool:
        return self.overhear and self.expect.speech in (Speech.GUESS, Speech.DESCRIPTION)

    def phrases(self) -> tuple[str, ...]:
        return vocabulary.phrases(self.expect)

    def free_phrases(self) -> tuple[str, ...]:
        return free_speech.free_phrases(self.expect)

    def prepare(self) -> None:
        free_speech.unfinished(self.expect.language)
        first_halves()
        self._surcharge(UNKNOWN, alone=False)
        if self.expect.speech is Speech.DESCRIPTION:
            fluency.prepare()

    def wants_transcript(self, readings: Readings) -> bool:
        text = readings[0].text
        if self._addressed(text):
            return text != self.wake_word
        if not self.overhear or self.expect.speech is Speech.LETTERS or self._is_brief_move(text):
            return False
        rivals = (one.text for one in readings[1:] if one.gap <= reading.PLAUSIBLE)
        return " " in text or not parse(text, self.expect) or any(rivals) or self.open_vocabulary

    def contenders(self, readings: Readings, transcripts: Readings) -> Readings:
        text = readings[0].text
        if not transcripts:
            return readings if len(readings) > 1 and self._is_brief_move(text) else ()
        # The grammar makes talk of a guess ("that", for bed) and a guess of talk ("that's bat").
        said, due = transcripts[0].text, self.expect.speech in (Speech.GUESS, Speech.RACE)
        brief = max(len(text.split()), len(said.split())) <= _PLAIN
        if not (due and brief) or self._addressed(said) or self._command(said):
            return ()
        if is_thing(said) or not any(is_thing(one.text) for one in readings if one.gap <= _CLOSE):
            return ()
        return readings if any(one.text == said for one in readings) else (Reading(said), *readings)

    def article(self, text: str) -> str:
        lone = is_thing(text) and bare(text) == text
        return str(self.expect.language.toml("words/hearing")["article"]) if lone else ""

    def wants_second_opinion(self, readings: Readings, transcripts: Readings) -> bool:
        text = transcripts[0].text
        if self._is_plain_move(readings, transcripts):
            return any(bare(one.text) != bare(text) for one in transcripts if one.gap <= _BORNE_OUT)
        if text == readings[0].text and (command := self._command(text)):
            rivals = (self._command(one.text) for one in transcripts[1:] if one.gap <= _CLOSE)
            return self._is_saved(command) or any(rival and rival != command for rival in rivals)
        busy = self.expect.speech in (Speech.DESCRIPTION, Speech.RACE)
        return not busy or self._addressed(text) or len(text.split()) <= _REMARK

    def may_go_on(self, readings: Readings, transcripts: Readings) -> bool:
        # The wake word alone is easily taken for a thing, until the command comes and explains it.
        if any(one.text == self.wake_word for one in readings if one.gap <= reading.PLAUSIBLE):
            return True
        said = transcripts[0].text.split() if transcripts else []
        if self.wake_word not in said:
            listing = self.open_vocabulary and given_names.may_go_on(" ".join(said), self.expect.language)
            return listing or vocabulary.may_go_on(readings[0].text, self.expect)
        if said[-1] == self.wake_word:
            return len(said) <= 2  # "hey referee" has more to come; "what's the score, referee" has not
        ended = free_speech.unfinished(self.expect.language).isdisjoint((said[-1], " ".join(said[-2:])))
        ended &= not vocabulary.only_opens(f"{self.wake_word} {said[-1]}", self.expect)
        return not ended and not self._command(" ".join(said))

    def may_be_clause(self, readings: Readings, transcripts: Readings) -> bool:
        text = transcripts[0].text if transcripts else readings[0].text
        if text in self.expect.language.toml("words/hearing")["openers"]:
            return True
        if any(self._names_someone(one.text) for one in transcripts if one.gap <= _CLOSE):
            return True  # "Noah, Amy and Peter" opens much like "no"
        teams = self.expect.teams if self.expect.speech is Speech.RACE else ()
        if any(one.text in teams for one in readings if one.gap <= _CLOSE):
            return True  # "Red, is it a kite?" opens much like "bread"
        if self.expect.speech in (Speech.GUESS, Speech.RACE) and bare(text) in first_halves():
            return True
        if not transcripts or self._command(text) or self._is_plain_move(readings, transcripts):
            return False
        # A description comes a clause at a time, and each is refereed as it comes.
        return (
            self.expect.speech is not Speech.DESCRIPTION or self._addressed(text) or text.count(" ") < _REMARK
        )

    def is_for_the_host(self, transcripts: Readings) -> bool:
        if not (self.overhear and transcripts):
            return False
        text = transcripts[0].text
        answer = self.expect.speech is Speech.GUESS and is_thing(answer_in(text) or "")
        return answer or bool(without_wake_word(text, self.expect))

    def is_whole(self, readings: Readings) -> bool:
        text = readings[0].text if readings else ""
        if not text or len(text.split()) > _PLAIN or self.may_go_on(readings, ()):
            return False
        if self.expect.speech is Speech.DESCRIPTION:
            return says_finished(text)
        return is_thing(text) and bare(text) not in vocabulary.table_talk()

    def stands_alone(self, readings: Readings) -> bool:
        text = readings[0].text
        if self.expect.speech is Speech.RACE and numbers(text):
            return True
        return text.startswith(f"{self.wake_word} ") and bool(self._command(text))

    def interrupts(self, text: str) -> bool:
        return reading.interrupts(text, self.expect)

    def prefers_grammar(self, chosen: str, anything: Readings) -> bool:
        from rapidfuzz import fuzz  # typed play never needs it

        intent = parse(chosen, self.expect)
        if not intent or "words" in intent.slots:
            return False
        return intent.addressed or any(fuzz.ratio(chosen, one.text) >= 85 for one in anything[:3])

    def oddness(self, text: str) -> float:
        return language_model.cost(text, self.expect) - head_starts.head_start(text, self.expect)

    def reweighed(self, transcripts: Readings) -> Readings:
        # Any word may be said alone, and by the examples a stray "cat" would become "okay".
        alone = bool(transcripts) and " " not in transcripts[0].text
        return tuple(Reading(it.text, it.gap + self._surcharge(it.text, alone=alone)) for it in transcripts)

    def _surcharge(self, text: str, *, alone: bool) -> float:
        if alone:
            return -head_starts.head_start(text, self.expect)
        return self.oddness(text) - _REFUND * free_speech.vosk_cost(text, self.expect)

    def rivals(self, readings: Readings) -> Readings:
        """The phase's grammar is the better at things."""
        return () if UNKNOWN in readings[0].text else (Reading(readings[0].text, _BY_GRAMMAR),)

    def reconciled(self, readings: Readings, transcripts: Readings) -> Readings:
        if self.open_vocabulary and transcripts and self._overrules(transcripts[0].text, readings[0].text):
            return transcripts[:1]
        thing = self._wrapped_thing(transcripts[0].text) if transcripts else ""
        if thing and not self._is_other_move(readings):
            return reading.with_dissent(self._shown(transcripts), thing, readings, readings[0].text)
        if not transcripts or not (self._addressed(readings[0].text) or self._addressed(transcripts[0].text)):
            return readings
        chosen = self._command(readings[0].text)
        within = 0 if chosen and self._is_saved(chosen) and self._command(transcripts[0].text) else _BORNE_OUT
        if chosen and any(self._command(one.text) == chosen for one in transcripts if one.gap <= within):
            return readings
        if chosen and "thing" in chosen.slots:
            return readings  # the transcript has lost the thing
        freely = tuple(it for it in self._shown(transcripts) if it.gap <= _BORNE_OUT)
        guessing = not chosen and reading.guesses(parse(readings[0].text, self.expect), self.expect)
        plain = head_starts.plainness(freely[0].text, self.expect) or self._command(freely[0].text)
        if plain or (self._addressed(readings[0].text) and not guessing):
            return freely
        return readings

    def _shown(self, transcripts: Readings) -> Readings:
        """Readings are shown, so they take no word from a transcript that is not one of ours."""
        ours = free_speech.free_words(self.expect)
        gaps: dict[str, float] = {}
        for one in transcripts:
            text = " ".join(word if word in ours else UNKNOWN for word in one.text.split())
            gaps.setdefault(text, one.gap)
        return tuple(Reading(*pair) for pair in gaps.items())

    def _wrapped_thing(self, text: str) -> str:
        """A transcript is the better judge of the thing in "is it a cloth" or "blue says cloth"."""
        if self.expect.speech not in (Speech.GUESS, Speech.RACE) or " " not in text:
            return ""
        command = self._command(text)
        said = command.slots.get("thing", "") if command else text
        return bare(said) if is_thing(said) or bare(said) in self.expect.things else ""

    def _is_other_move(self, readings: Readings) -> bool:
        """The phase's grammar is the better judge of icons, and of the plain forms that hold no guess."""
        command = self._command(readings[0].text)
        racing = self.expect.speech is Speech.RACE
        return "thing" not in command.slots if command else racing and bool(pad().named(readings[0].text))

    def _addressed(self, text: str) -> bool:
        return f" {self.wake_word} " in f" {text} "

    def _overrules(self, transcript: str, text: str) -> bool:
        """Where names are due, the transcript is the better judge of whether "no" or "Noah" was said."""
        reply, other = self._command(transcript), self._command(text)
        if self._names_someone(transcript):
            return other is not None and not self._names_someone(text)
        return bool(reply and not reply.slots and not other) or bool(other and other.slots and not reply)

    def _names_someone(self, text: str) -> bool:
        return not self.given_names.isdisjoint(text.split()) and not self._addressed(text)

    def _command(self, text: str) -> Intent | None:
        """The plain form that these words are, if any."""
        intent = parse(text, self.expect)
        return intent if intent and intent.name not in ("unknown", "wake") else None

    def _is_saved(self, command: Intent) -> bool:
        return command.name in self.expect.language.toml("words/hearing")["saved"]

    def _is_plain_move(self, readings: Readings, transcripts: Readings) -> bool:
        """Both vocabularies heard "finished", or an answer with no more than a lead-in: "it's a ladder"."""
        text, speech = readings[0].text, self.expect.speech
        if text != transcripts[0].text or len(text.split()) > _PLAIN:
            return False
        if speech is Speech.DESCRIPTION:
            return says_finished(text)
        return speech in (Speech.GUESS, Speech.RACE) and is_thing(text)

    def _is_brief_move(self, text: str) -> bool:
        """A guess or a number, where one is due."""
        speech = self.expect.speech
        if speech in (Speech.NUMBER, Speech.RACE) and numbers(text):
            return True
        talk = text == UNKNOWN or (text in vocabulary.table_talk() and not is_thing(text))
        talk |= text in vocabulary.exclamations()
        return speech in (Speech.GUESS, Speech.RACE) and " " not in text and not talk
