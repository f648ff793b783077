"""One microphone's frames, gathered into utterances."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from voicehost.core.inputs import Reading, Source, Utterance
from voicehost.core.samples import Samples
from voicehost.core.text import UNKNOWN
from voicehost.hearing.echo.canceller import Cleaned, Echo
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.hints import Hints
from voicehost.hearing.leakage import Claim
from voicehost.hearing.merge import Copy
from voicehost.hearing.protocols import LEAD, LONGEST, Burst, Model, Names, Recognised, Recogniser, Vocabulary
from voicehost.hearing.readings import ALTERNATIVES, TRANSCRIPTS, Readings, best, joined, ranked, share

# Frames.
HESITATION = 100  # of pause, waited through after words that may go on
COMMA = 58  # of pause, waited through after what may be a clause
_SHORT = 130  # a word or two is decoded whole, at its true level, and longer speech as it comes
_CALL = 40  # over the host, after which a wake word is looked for
_STEP = 10
_MOMENT = 4  # in which the table is told that it was heard, before slow work begins
_GLANCE = 15  # of pause; any sooner, the cue would often sound over a word's last consonant
_HASTY = 10  # of pause, which is enough when the sound is late and the word has surely ended by now
_SYLLABLE = 15
_TAIL = 20  # of quiet, by which a recogniser knows that a word has ended
_LONGEST_COMMAND = 400
_LONGEST_REQUEST = 800

_WAVERING = 3.0  # the gap between readings, in log likelihood
_UNMISTAKABLE = 100.0  # times the noise; a murmur from the next table is less
_STRONG = 250.0  # a player across the table is more
_TOWERING = 10.0
_FORGETTING = 0.999  # a frame
_NOTHING = Recognised((), 0.0)


@dataclass
class _Held:
    """Bursts that belong together."""

    start: int
    end: int
    readings: Readings
    confidence: float
    over_host: bool
    frames: list[Samples] = field(repr=False)
    peak: float
    faint: bool
    transcripts: Readings = ()
    patience: int = 0  # frames of pause after which it is over
    rescore_at: float = math.inf
    rescored: bool = False

    def is_murmur_to(self, burst: Burst) -> bool:
        """The burst's prominence is the later word on how loud the noise is."""
        faint = self.faint or self.peak * burst.prominence < _UNMISTAKABLE * burst.peak
        return faint and burst.peak > _TOWERING * self.peak


class _Pass:
    """A decoding that follows a growing list of frames."""

    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary, most: int = ALTERNATIVES) -> None:
        self.decoding = recogniser.start(vocabulary, most)
        self._fed = 0

    def catch_up(self, frames: Sequence[Samples]) -> None:
        if len(frames) > self._fed:
            self.decoding.feed(frames[self._fed :])
            self._fed = len(frames)

    def finish(self, frames: Sequence[Samples]) -> Recognised:
        self.catch_up(frames)
        return self.decoding.finish()


class Stream:
    """`claim` is asked about the speech between so many frames ago. `origin` is the room's frame."""

    def __init__(
        self,
        model: Model,
        source: Source,
        hints: Hints,
        echo: Echo,
        claim: Callable[[int, int], Claim],
        origin: int,
    ) -> None:
        self.source = source
        self.interrupting = self.attending = False
        self.delivered: list[Copy] = []
        self._detector = model.detector()
        self._echo, self._claim, self._origin = echo, claim, origin
        self._recogniser, self._rescorer = model.recogniser, model.rescorer
        self._hints = hints
        self._prepared = True
        self._now = self._glanced = 0
        self._loudness = 0.0  # of the last utterance
        self._burst: Burst | None = None
        self._over_host = False
        self._has_interrupted = False
        self._passes: list[_Pass] = []  # over the burst, one for each of the vocabularies
        self._free: _Pass | None = None  # over what is held and the burst, for the transcript
        self._held: _Held | None = None

    @property
    def speech_since(self) -> float | None:
        pending = self._held or self._burst
        return self._time(pending.start) if pending else None

    def pending(self) -> tuple[float, Claim] | None:
        speech = self._held or self._burst
        return (self._time(speech.start), self._claim_to(speech)) if speech else None

    def listen(self, hints: Hints) -> None:
        """Speech in progress is decoded afresh: it is most likely the reply to the new question."""
        before, self._hints = self._vocabularies(), hints
        if self._vocabularies() != before:
            self._stop_decoding()
        self._prepared = False

    def prepare(self) -> None:
        """Build the recognisers now, if need be, rather than when a player is waiting."""
        if not self._prepared and not self._passes:
            self._prepared = True
            for vocabulary in (*self._vocabularies(), self._hints.free_phrases()):
                self._recogniser.prepare(vocabulary)
            self._hints.prepare()

    def push(self, frame: Cleaned, late: int = 0) -> None:
        """The room's clock has moved on by `late` frames since this one."""
        self._now += 1
        self._loudness *= _FORGETTING
        if frame.mistaken:
            self._stop_decoding()
            self._detector.close()
        burst = self._detector.push(frame.samples, None if frame.missing else frame.power, frame.masked)
        if burst is not self._burst:
            if self._burst:
                self._stop_decoding()
            self._burst, self._over_host, self._has_interrupted = burst, frame.over_host, False
        if burst and burst.over:
            self._finish(burst, frame.over_host)
        elif burst and self._glanced != burst.end and self._now - burst.end >= max(_GLANCE - late, _HASTY):
            self._glance(burst, frame.over_host)
        elif burst and (self._now - burst.start) % _STEP == 0:
            self._follow(burst, frame.over_host)
        self._deliver_if_over()

    def foresee(self, ahead: Sequence[Cleaned]) -> None:
        """The frames that will be pushed next, which may show that a burst is over."""
        if (burst := self._burst) and self._detector.ends_within(
            [it.power * (it.power > it.masked) for it in ahead]
        ):
            self._detector.close()
            pause = ahead[: max(0, _TAIL - self._now + burst.end)]
            self._finish(burst, ahead[0].over_host, [frame.samples for frame in pause])
            self._deliver_if_over()

    def flush(self) -> None:
        if self._burst:
            self._detector.close()
            self._finish(self._burst, host_speaking=False)
        self._deliver()

    def _time(self, frame: int) -> float:
        return (self._origin + frame) * FRAME / RATE

    def _claim_to(self, speech: Burst | _Held) -> Claim:
        return self._claim(self._now - speech.start, self._now - speech.end)

    def _is_mine(self, burst: Burst) -> bool:
        """Only the microphone that heard it best decodes it. One that heard the start keeps the rest."""
        if burst.prominence < _STRONG and burst.peak * _TOWERING < self._loudness:
            return False  # a murmur, beside the player who spoke last
        claim = self._claim_to(burst)
        if self._held and self._claim(self._now - self._held.start, 0).best:
            return True
        return claim.own or (claim.best and burst.prominence > _UNMISTAKABLE)

    def _deliver_if_over(self) -> None:
        if self._held and not self._burst and self._now >= self._held.rescore_at:
            self._rescore(self._held)
        if self._held and not self._burst and self._now - self._held.end >= self._held.patience:
            self._deliver()

    def _vocabularies(self) -> list[Vocabulary]:
        chosen = self._hints.phrases()
        return [chosen, None] if self._hints.open_vocabulary else [chosen]

    def _decode(self, vocabulary: Vocabulary, frames: list[Samples]) -> Readings:
        return _Pass(self._recogniser, vocabulary).finish(frames).readings

    def _started(self) -> list[_Pass]:
        self._passes = self._passes or [_Pass(self._recogniser, one) for one in self._vocabularies()]
        return self._passes

    def _transcribing(self) -> _Pass:
        self._free = self._free or _Pass(self._recogniser, self._hints.free_phrases(), TRANSCRIPTS)
        return self._free

    def _stop_decoding(self) -> None:
        for each in (*self._passes, self._free):
            if each:
                each.decoding.cancel()
        self._passes, self._free = [], None
        self._prepared = False  # a worn recogniser is not taken back

    def _follow(self, burst: Burst, host_speaking: bool) -> None:
        length = self._now - burst.start
        if length < (_CALL if host_speaking else _SHORT) or not self._is_mine(burst):
            return
        for each in self._started():
            each.catch_up(burst.frames)
        if length >= _SHORT and self._hints.overhear:
            self._transcribing().catch_up([*self._held.frames, *burst.frames] if self._held else burst.frames)
        if host_speaking:
            self._interrupt(burst, self._passes[0].decoding.partial() if self._passes else "")

    def _glance(self, burst: Burst, host_speaking: bool) -> None:
        """A plain answer is acknowledged while its pause is still being waited through."""
        self._glanced = burst.end
        doubtful = host_speaking or self._over_host or burst.prominence < _STRONG
        brief = _SYLLABLE <= burst.end - burst.start < _SHORT
        if doubtful or self._held or not brief or not self._hints.awaits_a_word:
            return
        if self._is_mine(burst) and not self._echo.is_own(burst.frames):
            frames = burst.frames + burst.frames[min(self._now - burst.end - _TAIL, -1) :]
            self.attending |= self._hints.is_whole(self._decode(self._hints.phrases(), frames))

    def _interrupt(self, burst: Burst, said: str) -> None:
        if not self._has_interrupted and self._hints.interrupts(said) and not self._echo.is_own(burst.frames):
            self.interrupting = self._has_interrupted = True

    def _finish(self, burst: Burst, host_speaking: bool, pause: Sequence[Samples] = ()) -> None:
        self._burst = None
        heard = self._read(burst, pause) if self._is_mine(burst) else _NOTHING
        if best(heard.readings):
            if host_speaking:
                self._interrupt(burst, best(heard.readings))
            self._weigh(self._hold(burst, heard))
        self._stop_decoding()

    def _read(self, burst: Burst, pause: Sequence[Samples]) -> Recognised:
        own = self._echo.is_own(burst.frames)
        if own or burst.end - burst.start < _SHORT:
            self._stop_decoding()
            del burst.frames[: max(0, len(burst.frames) - (self._now - burst.start) - LEAD)]
            del burst.frames[len(burst.frames) - max(0, self._now - burst.end - _TAIL - 2) :]
        if own:
            return _NOTHING
        burst.frames += pause
        chosen, *anything = [each.finish(burst.frames) for each in self._started()]
        self._passes = []
        readings = self._either(chosen.readings, anything[0].readings) if anything else chosen.readings
        # A word may be over the host, brief or faint. Any two of those make a scrap of echo or noise.
        doubts = (self._over_host, burst.end - burst.start < _SYLLABLE, burst.prominence < _STRONG)
        called = best(self._held.readings) if self._held and not self._over_host else ""
        if sum(doubts) > 1 and f" {self._hints.wake_word} " not in f" {called} {best(readings)} ":
            return _NOTHING
        # Where the recogniser wavers between a word and none, loudness decides.
        wavering = len({bool(one.text) for one in readings if one.gap <= _WAVERING}) == 2
        if burst.prominence > _UNMISTAKABLE if wavering else best(readings):
            return Recognised(
                ranked([(one.text, one.gap) for one in readings if one.text]), chosen.confidence
            )
        if not any(doubts) and self._hints.overhear and self._is_free_speech(burst):
            return Recognised((Reading(UNKNOWN),), chosen.confidence)
        return _NOTHING

    def _is_free_speech(self, burst: Burst) -> bool:
        """Whether there are words in a burst where the grammar found none."""
        transcripts = self._decode(self._hints.free_phrases(), burst.frames)
        return bool(transcripts) and all(one.text for one in transcripts if one.gap <= _WAVERING)

    def _either(self, chosen: Readings, anything: Readings) -> Readings:
        """The open vocabulary's readings, unless they sound like a sentence that the host is waiting for."""
        if not self._hints.prefers_grammar(best(chosen), anything):
            return anything
        return ranked([(best(chosen), 0.0)] + [(one.text, one.gap + 1) for one in anything])

    def _hold(self, burst: Burst, heard: Recognised) -> _Held:
        if self._held and self._held.is_murmur_to(burst):
            self._stop_decoding()
            self._held = None
        if self._held and self._held.patience < HESITATION and self._hints.stands_alone(heard.readings):
            self._stop_decoding()
            self._deliver()
        if not (held := self._held):
            faint = burst.prominence < _UNMISTAKABLE
            self._held = _Held(
                burst.start,
                burst.end,
                heard.readings,
                heard.confidence,
                self._over_host,
                burst.frames,
                burst.peak,
                faint,
            )
            return self._held
        held.peak, held.faint = max(held.peak, burst.peak), held.faint and burst.prominence < _UNMISTAKABLE
        held.end, held.frames = burst.end, held.frames + burst.frames
        held.confidence = min(held.confidence, heard.confidence)
        # Heard in one piece, the words before a pause help with those after it.
        short = len(held.frames) <= _LONGEST_COMMAND and not self._hints.open_vocabulary
        whole = self._decode(self._hints.phrases(), held.frames) if short else ()
        if len(best(whole).split()) <= len(best(held.readings).split()):  # it may have lost a word
            whole = ranked([(one.text, one.gap) for one in (*joined(held.readings, heard.readings), *whole)])
        held.readings = whole
        return held

    def _weigh(self, held: _Held) -> None:
        """Transcribe it if need be, and decide how long to wait for more."""
        hints = self._hints
        held.transcripts, held.rescore_at, held.rescored = (), math.inf, False
        if hints.wants_transcript(held.readings):
            found, self._free = self._transcribing().finish(held.frames).readings, None
            held.transcripts = ranked([(one.text, one.gap) for one in hints.reweighed(found) if one.text])
        if held.end - held.start < LONGEST and hints.may_go_on(held.readings, held.transcripts):
            held.patience = HESITATION
            return
        clause = held.end - held.start < _LONGEST_REQUEST and hints.may_be_clause(
            held.readings, held.transcripts
        )
        held.patience = COMMA if clause or held.faint else 0  # a player may yet speak over a murmur
        held.rescore_at = self._now + _MOMENT  # while the pause is being waited through
        self.attending |= clause and hints.is_for_the_host(held.transcripts)

    def _rescore(self, held: _Held) -> None:
        due, held.rescored = not held.rescored and held.end - held.start < _LONGEST_REQUEST, True
        if not (self._rescorer and due):
            return
        hints, samples = self._hints, np.concatenate(held.frames)
        if contenders := hints.contenders(held.readings, held.transcripts):
            held.readings = self._rescorer.rescore(samples, contenders, hints.article)
            held.transcripts = held.transcripts if hints.wants_transcript(held.readings) else ()
        if held.transcripts and hints.wants_second_opinion(held.readings, held.transcripts):
            choice = ranked(
                [(one.text, one.gap) for one in (*held.transcripts, *hints.rivals(held.readings))]
            )
            names = Names(hints.names, hints.given_names)
            held.transcripts = self._rescorer.retranscribe(samples, choice, names, hints.oddness)

    def _deliver(self) -> None:
        if held := self._held:
            self._held, self._loudness = None, held.peak
            self._rescore(held)
            start, end = self._time(held.start), self._time(held.end)
            readings = self._hints.reconciled(held.readings, held.transcripts)
            confidence = held.confidence * share(readings)
            heard = Utterance(self.source, readings, confidence, start, end, held.over_host, held.transcripts)
            self.delivered.append(Copy(heard, self._claim_to(held), held.frames, self._time(self._now)))
