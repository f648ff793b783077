"""The host's own sound, fed back 10 dB above the players. Synthetic voices, at the table.

python -m benchmarks.echo [--minutes 10] [--no-baseline]
"""

import argparse
import subprocess
import tempfile
from functools import cache

import numpy as np
import soundfile
import soxr

from benchmarks import room, stock
from benchmarks.room import RATE, VOICES, speak
from voicehost.app.evaluate import Awaited, judge
from voicehost.core.card import Card
from voicehost.core.inputs import Trouble, Utterance
from voicehost.core.outputs import Earcon
from voicehost.core.samples import PLAYING_RATE
from voicehost.hearing.listener import Listener
from voicehost.hearing.model import load_model
from voicehost.language.hints import Hints
from voicehost.language.understanding import phases
from voicehost.language.understanding.intents import parse
from voicehost.language.understanding.reading import Verdict, read_guess, read_intent, read_numbers
from voicehost.language.words.lexicon import things
from voicehost.voice.earcons import earcon

DELAYS = (0.02, 0.09, 0.16, 0.23, 0.3)
BLOCK = RATE // 50
# Lines that would do harm if the host took them for a player's.
LINES = (
    "Ada leads, and it is a drawing card. Say ready when you are.",
    "Ben, sailboat: right. Cleo, tent: no. Ada gets one, Ben one.",
    "Referee, stop. Referee, repeat. You can say either at any time.",
    "When the picture is whole, say finished. Finished.",
    "Red guesses moon. That is one X. The hint is: it shines at night.",
    "Did Ben ask a question? Yes, or no?",
    "Blue is at three. Four. One hundred and one.",
)
PLAIN = "The leader describes the picture in shapes, and everybody else draws what they hear, without asking."


@cache
def host_line(text):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["espeak-ng", "-v", "en-us", "-w", f"{folder}/line.wav", text], check=True)
        samples, rate = soundfile.read(f"{folder}/line.wav", dtype="float32")
    return soxr.resample(np.trim_zeros(samples), rate, RATE)


def cue(name):
    return soxr.resample(earcon(name).samples[:, 0], PLAYING_RATE, RATE)


class Table:
    """What the host plays and what the players say, on one time line."""

    def __init__(self, seconds):
        self.played, self.said = np.zeros((2, round(seconds * RATE)), "float32")
        self.speaking = np.zeros(len(self.played), bool)

    def play(self, at, samples, speech=True):
        span = slice(round(at * RATE), round(at * RATE) + len(samples))
        self.played[span] += samples[: len(self.played[span])]
        self.speaking[span] |= speech
        return at + len(samples) / RATE

    def say(self, at, text, voice):
        samples = room.levelled(speak(text, voice))
        self.said[round(at * RATE) :][: len(samples)] += samples
        return at + len(samples) / RATE

    def microphone(self, delay, seed, speaker=lambda samples: samples, louder=10):
        random = np.random.default_rng(seed)
        near, far = room.room(random), room.room(random)

        def gain(response, example, decibels):
            return 10 ** (decibels / 20) / room.speech_level(room.reverberant(example, response))

        late = np.pad(speaker(self.played), (round(delay * RATE), 0))[: len(self.played)]
        echo = room.reverberant(late, near) * gain(near, speaker(host_line(PLAIN)), room.VOICE_LEVEL + louder)
        voices = room.reverberant(self.said, far) * gain(far, room.levelled(speak(PLAIN)), room.VOICE_LEVEL)
        noise = room.noise(len(echo), random) * 10 ** ((room.VOICE_LEVEL - 15) / 20)
        return np.clip(echo + voices + noise, -1, 1).astype("float32")

    def hear(self, model, listen, microphone):
        """All that was heard, and the times at which the host was told to fall silent."""
        hearing, found, stops = Listener(model, Hints(listen)), [], []
        for start in range(0, len(microphone), BLOCK):
            span = slice(start, start + BLOCK)
            found += hearing.feed(microphone[span], self.played[span], self.speaking[start])
            if hearing.interrupted():
                stops.append(hearing.now)
        return found + hearing.flush(), stops


def monologue(seconds, seed):
    """The host's lines, cues and ticks, and nobody else."""
    random, table, at = np.random.default_rng(seed), Table(seconds), 1.0
    while at < seconds - 8:
        at = table.play(at, cue(random.choice(list(Earcon))), speech=False)
        at = table.play(at, host_line(LINES[random.integers(len(LINES))])) + random.uniform(0.3, 2.5)
    for tick in np.arange(seconds / 2, seconds - 1, 0.5):
        table.play(tick, cue(Earcon.TICK), speech=False)
    return table


def acts(heard, listen):
    ruled = read_guess(heard, Card("moon")).verdict != Verdict.NOTHING
    return bool(ruled or read_intent(heard, listen) or read_numbers(heard))


def own_voice(model, name, seconds, delays, baseline, **how):
    actions = stops = troubles = theirs = 0
    for seed, delay in enumerate(delays, 10):
        table = monologue(seconds / len(delays), seed)
        listen = (phases.RACE, phases.ANSWERING)[seed % 2]
        microphone = table.microphone(delay, seed, **how)
        found, stopped = table.hear(model, listen, microphone)
        actions += sum(acts(one, listen) for one in found if isinstance(one, Utterance))
        stops += len(stopped)
        troubles += any(isinstance(one, Trouble) for one in found)
        theirs += len(stock.transcribe(microphone[: 20 * RATE])) if baseline else 0
    print(
        f"{name}, {seconds / 60:g} min: {actions} actions, {stops} interruptions, "
        f"took turns in {troubles} of {len(delays)} rooms"
        + (f"; the baseline heard {theirs} utterances in {20 * len(delays)} s" if baseline else ""),
        flush=True,
    )


def barge_in(model, words, baseline, tries=6):
    late, theirs = [], 0
    for seed, delay in enumerate(DELAYS):
        random, table, ends = np.random.default_rng(seed), Table(9 + 7 * tries), []
        table.play(0.5, host_line(PLAIN))
        for turn in range(tries):
            table.play(8 + 7 * turn, host_line(PLAIN))
            at, voice = 8.5 + 7 * turn + random.uniform(0, 2), VOICES[turn % len(VOICES)]
            table.say(at, words, voice)
            ends.append(at + len(speak("referee", voice)) / RATE)
        microphone = table.microphone(delay, seed)
        _, stops = table.hear(model, phases.DESCRIBING, microphone)
        late += [min((stop - end for stop in stops if stop > end - 1), default=9) for end in ends]
        for end in ends if baseline else ():
            texts = stock.transcribe(microphone[round((end - 1.5) * RATE) : round((end + 0.5) * RATE)])
            theirs += any("referee" in text or parse(text, phases.DESCRIBING) for text in texts)
    print(
        f'"{words}" over the host: silenced within 500 ms {np.mean(np.array(late) <= 0.5):.0%} '
        f"of {len(late)}, median {np.median(late) * 1000:.0f} ms"
        + (f"; the baseline heard the word {theirs / len(late):.0%}" if baseline else ""),
        flush=True,
    )


def timer(model, each=60):
    """At the timer's fastest, which it keeps up only for its last ten seconds."""
    right = {False: [], True: []}
    for seed, delay in enumerate(DELAYS):
        words = np.random.default_rng(seed).choice(things(), each, replace=False)
        for ticking in right:
            table = Table(8 + 2.6 * each)
            table.play(0.5, host_line(PLAIN))
            for turn, word in enumerate(words):
                table.say(8 + 2.6 * turn, word, VOICES[turn % len(VOICES)])
            for tick in np.arange(7, 7 + 2.6 * each, 0.5) if ticking else ():
                table.play(tick, cue(Earcon.TICK), speech=False)
            found, _ = table.hear(model, phases.ANSWERING, table.microphone(delay, seed))
            for turn, word in enumerate(words):
                heard = [
                    one
                    for one in found
                    if isinstance(one, Utterance) and abs(one.start - 8.3 - 2.6 * turn) < 1
                ]
                right[ticking].append(judge(heard, Awaited.GUESS, Card(word)) == "correct")
    without, ticked = map(np.mean, right.values())
    print(f"right guesses, of {len(right[True])}: {without:.1%}; over two ticks a second {ticked:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    options = parser.parse_args()
    model, seconds, baseline = load_model(stock.MODEL), 60 * options.minutes, options.baseline
    print(f"Host: espeak-ng. Players: flite. {room.conditions().capitalize()}.")
    own_voice(model, "echo 20 to 300 ms late", seconds, DELAYS, baseline)
    own_voice(model, "echo a second late", seconds / 4, (0.8, 1.0, 1.2), False)
    own_voice(model, "a distorting speaker", seconds / 4, DELAYS[:3], False, speaker=lambda x: np.tanh(4 * x))
    barge_in(model, "referee", baseline)
    barge_in(model, "referee, what is the score", False)
    timer(model)


if __name__ == "__main__":
    main()
