"""Puts the host's sounds in order, each on its own output."""

import threading
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, replace

import numpy as np

from voicehost.core.equipment import Channel
from voicehost.core.inputs import Fault
from voicehost.core.outputs import Cue, Earcon, Say, Secret, Trace, Tune
from voicehost.core.samples import HEARING_RATE, PLAYING_RATE, Samples, frames, resample
from voicehost.devices.sound.privacy import Proof
from voicehost.devices.sound.protocols import Devices, Output
from voicehost.voice.earcons import earcon
from voicehost.voice.mixer import Clip
from voicehost.voice.trace import trace
from voicehost.voice.voice import Voice, breath

COVER_EARS = 1.5  # seconds before a whisper
WHISPER_LASTS, WHISPERED_WORD = 4.9, 0.4  # seconds at most: for a few words, and for each of many
WHISPER_GAIN = 0.15
UNCOVER_GAIN = 0.6  # at least: it has to get through covered ears
PROOF_GAIN = 0.4  # at least, since the volume may be turned up later
PATIENCE = 5.0  # seconds for which an unhurried line waits for a pause
PAUSE = 0.3  # seconds of quiet that make one


@dataclass(eq=False)
class _Item:
    sound: Future[Samples] | Clip
    gain: float
    earpiece: str | None = None  # None is the table's speaker
    before: float = 0.0  # seconds of silence, always
    after: float = 0.0  # seconds of silence, if more follows at once
    searching: bool = False  # set-up tries every output, and a loudspeaker among them is no fault
    unproven: bool = False  # it needs a fresh proof, as a plug may have been pulled unseen

    @property
    def speech(self) -> bool:
        return not isinstance(self.sound, Clip) or self.sound.speech


class SoundQueue:
    """In `lockstep` it waits for the voice, so that a line starts at the same sample every time."""

    def __init__(self, devices: Devices, voice: Voice, *, lockstep: bool) -> None:
        self.tune = Tune(volume=0.8, rate=175)
        self.voice = voice
        self._devices = devices
        self._lockstep = lockstep
        self._lock = threading.RLock()
        self._items: deque[_Item] = deque()
        self._unhurried: deque[tuple[float, list[_Item]]] = deque()
        self._last: tuple[Output, str | None] | None = None  # and its name, if an earpiece
        self._proof: Proof | None = None
        self._withheld: set[Fault] = set()
        self.overheard = False  # the last earpiece to be tried was heard by the microphone
        self._now = 0.0
        self._quiet_since = -PAUSE

    @property
    def speaking(self) -> bool:
        with self._lock:
            playing = self._last is not None and self._last[0].speaking
            return playing or any(item.speech for item in self._items)

    @property
    def busy(self) -> bool:
        with self._lock:
            return bool(self._items or self._devices.speaker.busy or (self._last and self._last[0].busy))

    @property
    def _gain(self) -> float:
        return min(max(self.tune.volume, 0.0), 1.0) ** 2  # so that equal steps sound about equal

    def withheld(self) -> set[Fault]:
        """Why secrets have gone unplayed since the last call."""
        with self._lock:
            faults, self._withheld = self._withheld, set()
            return faults

    def overhear(self, samples: Samples | None) -> None:
        """Takes what the microphones got, or None if they are deaf. No earpiece is used without this."""
        with self._lock:
            if self._proof is None or self._proof.private is not None:
                return
            if samples is None:
                self._withhold(Fault.EARPIECE)
            else:
                self._proof.hear(samples)
            self.advance()

    def say(self, say: Say) -> None:
        items = self._speech(say.text, self.tune.rate)
        if say.unhurried:
            self._unhurried.append((self._now + PATIENCE, items))
        else:
            self._add(items)

    def secret(self, secret: Secret, earpiece: str | None) -> None:
        rate = secret.rate or self.tune.rate
        if secret.channel is Channel.WHISPER:
            within = max(WHISPER_LASTS, WHISPERED_WORD * len(secret.text.split()))
            speech = self.voice.render(secret.text, rate, secret=True, within=within)
            gain, earpiece = self._gain * WHISPER_GAIN, None
            items = [_Item(speech, gain, before=COVER_EARS, after=0.3)]
        else:
            assert earpiece is not None
            gain, items = self._gain, self._speech(secret.text, rate, earpiece)
        if secret.strokes:
            items.append(_Item(Clip(trace(secret.strokes), speech=True), gain, earpiece))
        for item in items:
            item.searching = not secret.to
            item.unproven = item is items[0] and (item.searching or secret.card is not None)
        self._add(items)

    def cue(self, cue: Cue) -> None:
        gain = max(self._gain, UNCOVER_GAIN) if cue.earcon is Earcon.UNCOVER else self._gain
        if not cue.at_once:
            self._add([_Item(earcon(cue.earcon), gain)])
        elif self._devices.speaker.ready:
            self._devices.speaker.mixer.overlay(_scaled(earcon(cue.earcon), gain))
            self._devices.speaker.pump()

    def trace(self, drawing: Trace) -> None:
        # It counts as speech: it can be interrupted, and nothing should be asked until it ends.
        self._add([_Item(Clip(trace(drawing.strokes), speech=True), self._gain)])

    def replay(self, voice: Future[Samples | None], otherwise: str) -> None:
        sound: Future[Samples] = Future()
        rate = self.tune.rate

        def fill(_: object) -> None:
            if not sound.set_running_or_notify_cancel():
                return
            if (kept := voice.result()) is None:
                self.voice.render(otherwise, rate).add_done_callback(lambda f: sound.set_result(f.result()))
            else:
                sound.set_result(resample(kept, HEARING_RATE, PLAYING_RATE).reshape(-1, 1))

        voice.add_done_callback(fill)
        self._add([_Item(sound, self._gain, after=breath(rate))])

    def hush(self) -> None:
        with self._lock:
            self._drop_unhurried(float("inf"))
            dropped, self._items = self._items, deque()
            if self._proof and not self._proof.private:
                self._proof = None  # its chime is cut short
            for output in {self._devices.speaker, *(self._last or ())[:1]}:
                output.mixer.hush()
            # Players with their ears covered are still owed the chime.
            self._items.extend(i for i in dropped if isinstance(i.sound, Clip) and i.sound.lasting)
            _cancel(list(dropped))
            self.advance()

    def tick(self, now: float, *, quiet: bool) -> None:
        self._now = now
        if not quiet:
            self._quiet_since = now
        if self.speaking:  # it is the players' talk that a line gives up on, not the host's
            self._unhurried = deque((now + PATIENCE, items) for _, items in self._unhurried)
        self._drop_unhurried(now)
        if self._unhurried and now - self._quiet_since >= PAUSE and not self.speaking:
            self._add(self._unhurried.popleft()[1], release=False)
        self.advance()

    def advance(self) -> None:
        """Hand over to the outputs all that is rendered and whose turn has come."""
        with self._lock:
            while self._items:
                item = self._items[0]
                if self._last and self._last[0].busy and self._last[1] != item.earpiece:
                    return
                output = self._devices.earpiece(item.earpiece) if item.earpiece else self._devices.speaker
                if output.missing:  # the line is printed too, and would be stale by the time it could play
                    if item.earpiece:
                        self._withhold(Fault.EARPIECE)
                    else:
                        _cancel([self._items.popleft()])
                    continue
                if not output.ready:
                    return
                private = self._is_private(output, item) if item.earpiece else True
                if private is False:
                    self._withhold(Fault.PUBLIC_EARPIECE)
                    continue
                if private is None or not (self._lockstep or _done(item)):
                    return
                clip = item.sound if isinstance(item.sound, Clip) else Clip(item.sound.result(), speech=True)
                self._items.popleft()
                hold = (clip.hold or len(clip.samples)) + frames(item.after)
                output.mixer.queue(replace(_scaled(clip, item.gain), hold=hold), item.before)
                output.pump()
                self._last = output, item.earpiece

    def _is_private(self, output: Output, item: _Item) -> bool | None:
        """None while that is being found out."""
        if item.unproven or not (self._proof and self._proof.is_of(output)):
            self._proof, item.unproven = Proof(output, max(item.gain, PROOF_GAIN)), False
            self._last = output, item.earpiece
        if self._proof.private is not None and not item.searching:
            self.overheard = not self._proof.private
        return self._proof.private

    def _withhold(self, fault: Fault) -> None:
        """Drop all that waits for the first item's earpiece. The next secret tries it afresh."""
        first, self._proof = self._items[0], None
        _cancel([item for item in self._items if item.earpiece == first.earpiece])
        self._items = deque(item for item in self._items if item.earpiece != first.earpiece)
        if not (first.searching and fault is Fault.PUBLIC_EARPIECE):
            self._withheld.add(fault)

    def _speech(self, text: str, rate: int, earpiece: str | None = None) -> list[_Item]:
        return [
            _Item(
                self.voice.render(piece, rate, secret=bool(earpiece)),
                self._gain,
                earpiece,
                0,
                breath(rate, piece),
            )
            for piece in self.voice.split(text)
        ]

    def _add(self, items: list[_Item], *, release: bool = True) -> None:
        if release and any(item.speech for item in items):
            # The host is about to speak anyway, and its lines must keep their order.
            items = [item for _, waiting in self._unhurried for item in waiting] + items
            self._unhurried.clear()
        with self._lock:
            self._items.extend(items)
        for item in items:
            if isinstance(item.sound, Future) and not self._lockstep:
                item.sound.add_done_callback(lambda _: self.advance())
        self.advance()

    def _drop_unhurried(self, now: float) -> None:
        while self._unhurried and self._unhurried[0][0] < now:
            _cancel(self._unhurried.popleft()[1])


def _done(item: _Item) -> bool:
    return isinstance(item.sound, Clip) or item.sound.done()


def _cancel(items: list[_Item]) -> None:
    for item in items:
        if isinstance(item.sound, Future):
            item.sound.cancel()


def _scaled(clip: Clip, gain: float) -> Clip:
    return replace(clip, samples=clip.samples * np.float32(gain))
