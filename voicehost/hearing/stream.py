"""One microphone's frames, gathered into utterances."""

from dataclasses import dataclass, field

from rapidfuzz import fuzz

from voicehost.hearing.decoder import Decoding, Readings, best, joined, ranked
from voicehost.hearing.detector import LONGEST, Burst, Detector, Samples
from voicehost.hearing.echo import Cleaned, Echo
from voicehost.hearing.model import Model
from voicehost.language.intents import understand
from voicehost.language.reading import interrupts
from voicehost.language.vocabulary import may_go_on, phrases
from voicehost.messages import Heard, Listen, Speech

HESITATION = 100  # frames of pause that are waited through after words that may go on
_HEAD_START = 50  # frames of a burst that set its gain before any is decoded
_STEP = 10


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
        self.delivered: list[tuple[Heard, list[Samples]]] = []
        self._microphone = microphone
        self._model = model
        self._listen = Listen(())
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

    def listen(self, listen: Listen) -> None:
        """Speech in progress is decoded afresh: it is most likely the reply to the new question."""
        before, self._listen = self._grammars(), listen
        if self._grammars() != before:
            self._stop_decoding()
        if not self._decodings:
            for grammar in self._grammars():
                self._model.give_back(self._model.take(grammar))

    def push(self, frame: Cleaned) -> None:
        self._now += 1
        if frame.mistaken:
            self._stop_decoding()
            self.detector.drop()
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
            self.detector.drop()
            self._finish(self._burst, host_speaking=False)
        self._deliver()

    def _grammars(self) -> list[tuple[str, ...] | None]:
        chosen = phrases(self._listen)
        return [chosen, None] if self._listen.speech == Speech.ANYTHING else [chosen]

    def _decode(self, burst: Burst) -> None:
        self._decodings = self._decodings or [Decoding(self._model, one) for one in self._grammars()]
        for decoding in self._decodings:
            decoding.catch_up(burst.frames)

    def _stop_decoding(self) -> list[Readings]:
        decodings, self._decodings = self._decodings, []
        return [decoding.finish() for decoding in decodings]

    def _follow(self, burst: Burst, host_speaking: bool) -> None:
        if self._now - burst.start >= _HEAD_START:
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
        if self.echo.is_own(burst.frames):
            self._stop_decoding()
            return
        self._decode(burst)
        chosen, *anything = self._stop_decoding()
        readings = self._either(chosen, anything[0]) if anything else chosen
        if not best(readings):
            return
        if host_speaking:
            self._interrupt(burst, best(readings))
        if held := self._held:
            held.end, held.readings = burst.end, joined(held.readings, readings)
            held.frames += burst.frames
        else:
            held = self._held = _Utterance(burst.start, burst.end, readings, self._over_host, burst.frames)
        if held.end - held.start >= LONGEST or not may_go_on(best(held.readings), self._listen):
            self._deliver()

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
            heard = Heard(
                best(held.readings),
                held.start / 100,
                held.end / 100,
                held.readings,
                microphone=self._microphone,
                over_host=held.over_host,
            )
            self.delivered.append((heard, held.frames))
