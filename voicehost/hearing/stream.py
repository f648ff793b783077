"""One microphone's frames, gathered into utterances."""

from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from voicehost.core.messages import Expect, Speech, Utterance
from voicehost.hearing.decoder import Decoding, Readings, best, joined, ranked
from voicehost.hearing.detector import FRAME, LEAD, LONGEST, Burst, Detector, Samples
from voicehost.hearing.echo import Cleaned, Echo
from voicehost.hearing.model import RATE, Grammar, Model
from voicehost.language.descriptions import fluency
from voicehost.language.understanding.intents import understand
from voicehost.language.understanding.reading import PLAUSIBLE, guesses, interrupts, read_intent
from voicehost.language.understanding.vocabulary import command_phrases, may_go_on, phrases

HESITATION = 100  # frames of pause that are waited through after words that may go on
_SHORT = 130  # frames; a word or two is decoded whole, at its true level, and longer speech as it comes
_CALL = 40  # frames over the host after which a wake word is looked for
_STEP = 10
_SYLLABLE = 15
_LONGEST_COMMAND = 400
_UNMISTAKABLE = 100.0  # times the noise; a murmur from the next table is less
_STRONG = 250.0  # a player across the table is more


@dataclass
class _Utterance:
    """Bursts that belong together."""

    start: int
    end: int
    readings: Readings
    over_host: bool
    frames: list[Samples] = field(repr=False)


class Stream:
    def __init__(self, model: Model, microphone: int) -> None:
        self.echo = Echo()
        self.detector = Detector()
        self.interrupting = False
        self.delivered: list[tuple[Utterance, list[Samples]]] = []
        self._microphone = microphone
        self._model = model
        self._listen = Expect(())
        self._prepared = True
        self._now = 0
        self._burst: Burst | None = None
        self._over_host = False
        self._has_interrupted = False
        self._decodings: list[Decoding] = []
        self._held: _Utterance | None = None

    @property
    def speech_since(self) -> int | None:
        pending = self._held or self._burst
        return pending.start if pending else None

    def listen(self, listen: Expect) -> None:
        """Speech in progress is decoded afresh: it is most likely the reply to the new question."""
        before, self._listen = self._grammars(), listen
        if self._grammars() != before:
            self._stop_decoding()
        self._prepared = False

    def prepare(self) -> None:
        """Build the recognisers now, if need be, rather than when a player is waiting."""
        if not self._prepared and not self._decodings:
            self._prepared = True
            for grammar in self._grammars():
                self._model.give_back(self._model.take(grammar))
            if self._listen.speech == Speech.DESCRIPTION:
                fluency.prepare()

    def push(self, frame: Cleaned) -> None:
        self._now += 1
        if frame.mistaken:
            self._stop_decoding()
            self.detector.close()
        burst = self.detector.push(frame.samples, frame.power, frame.masked)
        if burst is not self._burst:
            self._burst, self._over_host, self._has_interrupted = burst, frame.over_host, False
        if burst and burst.over:
            self._finish(burst, frame.over_host)
        elif burst and (self._now - burst.start) % _STEP == 0:
            self._follow(burst, frame.over_host)
        if self._held and not self._burst and self._now - self._held.end >= HESITATION:
            self._deliver()

    def flush(self) -> None:
        if self._burst:
            self.detector.close()
            self._finish(self._burst, host_speaking=False)
        self._deliver()

    def _grammars(self) -> list[Grammar]:
        chosen = phrases(self._listen)
        return [chosen, None] if self._listen.speech == Speech.ANYTHING else [chosen]

    def _decode(self, burst: Burst) -> None:
        self._decodings = self._decodings or [Decoding(self._model, one) for one in self._grammars()]
        for decoding in self._decodings:
            decoding.catch_up(burst.frames)

    def _decode_again(self, grammar: Grammar, frames: list[Samples]) -> Readings:
        decoding = Decoding(self._model, grammar)
        decoding.catch_up(frames)
        return decoding.finish()

    def _stop_decoding(self) -> list[Readings]:
        decodings, self._decodings = self._decodings, []
        self._prepared = False  # a worn recogniser is not taken back
        return [decoding.finish() for decoding in decodings]

    def _follow(self, burst: Burst, host_speaking: bool) -> None:
        if self._now - burst.start >= (_CALL if host_speaking else _SHORT):
            self._decode(burst)
        if host_speaking:
            self._interrupt(burst, self._decodings[0].so_far() if self._decodings else "")

    def _interrupt(self, burst: Burst, said: str) -> None:
        if (
            not self._has_interrupted
            and interrupts(said, self._listen)
            and not self.echo.is_own(burst.frames)
        ):
            self.interrupting = self._has_interrupted = True

    def _finish(self, burst: Burst, host_speaking: bool) -> None:
        self._burst = None
        readings = self._read(burst)
        if not best(readings):
            return
        if host_speaking:
            self._interrupt(burst, best(readings))
        if held := self._held:
            held.end, held.frames = burst.end, held.frames + burst.frames
            # Utterance in one piece, the words before a pause help with those after it.
            short = len(held.frames) <= _LONGEST_COMMAND and self._listen.speech != Speech.ANYTHING
            whole = self._decode_again(phrases(self._listen), held.frames) if short else ()
            if len(best(whole).split()) <= len(best(held.readings).split()):  # it may have lost a word
                whole = ranked([(one.text, one.gap) for one in (*joined(held.readings, readings), *whole)])
            held.readings = whole
        else:
            held = self._held = _Utterance(burst.start, burst.end, readings, self._over_host, burst.frames)
        if held.end - held.start >= LONGEST or not self._may_go_on(held.readings):
            self._deliver()

    def _may_go_on(self, readings: Readings) -> bool:
        """The wake word alone is easily taken for a thing, until the command comes and explains it."""
        called = any(one.text == self._listen.wake_word for one in readings if one.gap <= PLAUSIBLE)
        return called or may_go_on(best(readings), self._listen)

    def _read(self, burst: Burst) -> Readings:
        own = self.echo.is_own(burst.frames)
        if own or burst.end - burst.start < _SHORT:
            self._stop_decoding()
            del burst.frames[: max(0, len(burst.frames) - (self._now - burst.start) - LEAD)]
        if own:
            return ()
        self._decode(burst)
        chosen, *anything = self._stop_decoding()
        readings = self._either(chosen, anything[0]) if anything else chosen
        # Where the recogniser wavers between a word and none, loudness decides.
        worded = [(one.text, one.gap) for one in readings if one.text]
        wavering = len({bool(one.text) for one in readings if one.gap <= PLAUSIBLE}) == 2
        heard = burst.prominence > _UNMISTAKABLE if wavering else bool(best(readings))
        # A word may be over the host, brief or faint. Any two of those make a scrap of echo or noise.
        doubts = (self._over_host, burst.end - burst.start < _SYLLABLE, burst.prominence < _STRONG)
        called = best(self._held.readings) if self._held and not self._over_host else ""
        if sum(doubts) > 1 and f" {self._listen.wake_word} " not in f" {called} {best(readings)} ":
            return ()
        return ranked(worded) if heard else ()

    def _either(self, chosen: Readings, anything: Readings) -> Readings:
        """The open vocabulary's readings, unless they sound like a sentence that the host is waiting for."""
        intent = understand(best(chosen), self._listen)
        if not intent or "words" in intent.slots:
            return anything
        if not intent.addressed and all(fuzz.ratio(best(chosen), one.text) < 85 for one in anything[:3]):
            return anything
        return ranked([(best(chosen), 0.0)] + [(one.text, one.gap + 1) for one in anything])

    def _deliver(self) -> None:
        if held := self._held:
            self._held = None
            heard = Utterance(
                best(held.readings),
                held.start * FRAME / RATE,
                held.end * FRAME / RATE,
                held.readings,
                microphone=self._microphone,
                over_host=held.over_host,
            )
            self.delivered.append((self._make_sure(heard, held.frames), held.frames))

    def _make_sure(self, heard: Utterance, frames: list[Samples]) -> Utterance:
        """Words after the wake word that made no sense are heard again, against the commands alone."""
        intent = read_intent(heard, self._listen)
        puzzling = intent and intent.name == "unknown" and not guesses(intent, self._listen)
        if not puzzling or len(frames) > _LONGEST_COMMAND:
            return heard
        readings = self._decode_again(command_phrases(self._listen), frames)
        again = replace(heard, text=best(readings), alternatives=readings)
        intent = read_intent(again, self._listen)
        return again if intent and intent.addressed and intent.name not in ("unknown", "wake") else heard
