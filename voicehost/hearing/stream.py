"""One microphone's frames, gathered into utterances."""

from dataclasses import dataclass, field, replace

from voicehost.core.inputs import Utterance, microphone
from voicehost.hearing.decoder import Decoding, Readings, best, confidence, joined, ranked
from voicehost.hearing.detector import FRAME, LEAD, LONGEST, Burst, Detector, Samples
from voicehost.hearing.echo import Cleaned, Echo
from voicehost.hearing.hints import Hints
from voicehost.hearing.model import RATE, Grammar, Model

HESITATION = 100  # frames of pause that are waited through after words that may go on
_SHORT = 130  # frames; a word or two is decoded whole, at its true level, and longer speech as it comes
_CALL = 40  # frames over the host after which a wake word is looked for
_STEP = 10
_WAVERING = 3.0  # the gap between readings, in log likelihood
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
    def __init__(self, model: Model, channel: int, hints: Hints) -> None:
        self.echo = Echo()
        self.detector = Detector()
        self.interrupting = False
        self.delivered: list[tuple[Utterance, list[Samples]]] = []
        self._source = microphone(channel)
        self._model = model
        self._hints = hints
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

    def listen(self, hints: Hints) -> None:
        """Speech in progress is decoded afresh: it is most likely the reply to the new question."""
        before, self._hints = self._grammars(), hints
        if self._grammars() != before:
            self._stop_decoding()
        self._prepared = False

    def prepare(self) -> None:
        """Build the recognisers now, if need be, rather than when a player is waiting."""
        if not self._prepared and not self._decodings:
            self._prepared = True
            for grammar in self._grammars():
                self._model.give_back(self._model.take(grammar))
            self._hints.prepare()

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
        chosen = self._hints.phrases()
        return [chosen, None] if self._hints.open_vocabulary else [chosen]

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
        if not self._has_interrupted and self._hints.interrupts(said) and not self.echo.is_own(burst.frames):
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
            short = len(held.frames) <= _LONGEST_COMMAND and not self._hints.open_vocabulary
            whole = self._decode_again(self._hints.phrases(), held.frames) if short else ()
            if len(best(whole).split()) <= len(best(held.readings).split()):  # it may have lost a word
                whole = ranked([(one.text, one.gap) for one in (*joined(held.readings, readings), *whole)])
            held.readings = whole
        else:
            held = self._held = _Utterance(burst.start, burst.end, readings, self._over_host, burst.frames)
        if held.end - held.start >= LONGEST or not self._hints.may_go_on(held.readings):
            self._deliver()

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
        wavering = len({bool(one.text) for one in readings if one.gap <= _WAVERING}) == 2
        heard = burst.prominence > _UNMISTAKABLE if wavering else bool(best(readings))
        # A word may be over the host, brief or faint. Any two of those make a scrap of echo or noise.
        doubts = (self._over_host, burst.end - burst.start < _SYLLABLE, burst.prominence < _STRONG)
        called = best(self._held.readings) if self._held and not self._over_host else ""
        if sum(doubts) > 1 and f" {self._hints.wake_word} " not in f" {called} {best(readings)} ":
            return ()
        return ranked(worded) if heard else ()

    def _either(self, chosen: Readings, anything: Readings) -> Readings:
        """The open vocabulary's readings, unless they sound like a sentence that the host is waiting for."""
        if not self._hints.prefers_grammar(best(chosen), anything):
            return anything
        return ranked([(best(chosen), 0.0)] + [(one.text, one.gap + 1) for one in anything])

    def _deliver(self) -> None:
        if held := self._held:
            self._held = None
            start, end = held.start * FRAME / RATE, held.end * FRAME / RATE
            readings = held.readings
            heard = Utterance(self._source, readings, confidence(readings), start, end, held.over_host)
            self.delivered.append((self._make_sure(heard, held.frames), held.frames))

    def _make_sure(self, heard: Utterance, frames: list[Samples]) -> Utterance:
        """Words after the wake word that made no sense are heard again, against the commands alone."""
        if len(frames) > _LONGEST_COMMAND or not self._hints.is_puzzling(heard):
            return heard
        readings = self._decode_again(self._hints.command_phrases(), frames)
        again = replace(heard, readings=readings)
        return again if readings and self._hints.is_command(again) else heard
