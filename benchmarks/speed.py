"""Delays, memory and the bell of `voicehost play`, from the recorded sound of virtual devices.

    python -m benchmarks.speed [--voice en_US-john-medium] [--trials 24] [--no-bell]

Needs Linux, PulseAudio and flite. The players are synthetic, in a quiet room. It takes about ten minutes.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks import stock
from tests.support.command import VOICEHOST
from tests.support.listening import RATE, sounds
from tests.support.pulse import Overheard, Pulse
from tests.support.voices import VOICES, speak
from voicehost.core.problem import Problem
from voicehost.voice.piper import find_voice

GUESSES = (
    *("mountain", "a bicycle", "elephant", "it's a ladder", "umbrella", "a window", "guitar", "banana"),
    *("a castle", "rabbit", "hammer", "it's a rocket", "pencil", "a spider", "camera", "tractor"),
)
SENTENCES = (
    *("referee, how are we all doing for points", "I reckon it has to be a mountain"),
    *("could you remind us whose go it is, referee", "my guess would be an elephant"),
    *("referee, I didn't catch what you just said", "it looks like a guitar to me"),
    *("referee, are we allowed to ask questions", "I have written down umbrella"),
)
STARTS = 3
# A label; plain (0) or free (1); first sound (0) or voice (1); the percentile; the target.
ROWS = (
    ("plain, first sound, median", 0, 0, 50, 0.25),
    ("plain, first sound, 95th percentile", 0, 0, 95, 0.5),
    ("plain, spoken reply, median", 0, 1, 50, 0.6),
    ("free, first sound, median", 1, 0, 50, 0.33),
    ("free, spoken reply, median", 1, 1, 50, 0.8),
)


@contextmanager
def hosting(command):
    with Pulse() as pulse, tempfile.TemporaryDirectory() as home:
        pulse.hiss()
        with Overheard(pulse, command, VOICEHOST_HOME=home, VOICEHOST_MODEL=stock.MODEL) as host:
            yield host


def play(deck, *more):
    game = ["play", "listen-up", "--players", "Anna,Ben,Max,Sam", "--deck", deck, "--in-order", "--json"]
    return [*VOICEHOST, *game, *more]


def voiced(samples):
    """When a voice begins, in seconds: it has low tones that the neutral cue lacks."""
    if len(samples) < 320:
        return None
    frames = np.lib.stride_tricks.sliding_window_view(samples, 320)[::80] * np.hanning(320)
    low = np.flatnonzero(np.abs(np.fft.rfft(frames))[:, 2:9].max(axis=1) > 0.5)  # 100 to 400 Hz
    return (low[0] * 80 + 160) / RATE if len(low) else None


def reply(host, room, samples, sink="room"):
    """Seconds from the end of a player's words to the host's first sound, and to its voice."""
    room_from, speaker_from = len(room), len(host.speaker)
    host.pulse.play(samples / 2, sink).wait()
    time.sleep(0.5)
    try:
        host.wait_for(lambda: voiced(host.speaker.samples(speaker_from)), patience=2.5)
    except TimeoutError:
        print("No reply. The host's last lines were:", *host.lines[-4:], sep="\n  ")
        return np.inf, np.inf
    ended = room.began + room_from / RATE + sounds(room.samples(room_from))[-1][1]
    played, began = host.speaker.samples(speaker_from), host.speaker.began + speaker_from / RATE
    return began + sounds(played)[0][0] - ended, began + voiced(played) - ended


def utterances(trials):
    """So many plain ones, and then as many free sentences."""
    words = ["finished"] * (trials // 3) + [GUESSES[n % len(GUESSES)] for n in range(trials - trials // 3)]
    words += [SENTENCES[n % len(SENTENCES)] for n in range(trials)]
    return [(text, speak(text, VOICES[n % len(VOICES)])) for n, text in enumerate(words)]


def family(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for task in tasks for child in task.read_text().split())]


def megabytes(host, file, field):
    texts = (Path(f"/proc/{pid}/{file}").read_text() for pid in family(host.process.pid))
    return sum(int(text.split(f"\n{field}:")[1].split()[0]) for text in texts) * 1024 / 1e6


def processor_seconds(host):
    stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in family(host.process.pid))
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def first_word(host):
    return host.speaker.began + host.wait_for(lambda: sounds(host.speaker.samples()))[0][0] - host.started


def measure(command, trials, prepare):
    starts, delays = [], []
    for _ in range(STARTS - 1):
        with hosting(command) as host:
            starts.append(first_word(host))
    with hosting(command) as host:
        starts.append(first_word(host))
        room, before = host.pulse.record("room"), None
        for text, samples in utterances(trials):
            prepare(host, before, text)
            host.await_silence(0.4)
            delays.append(reply(host, room, samples))
            before = text
        memory = megabytes(host, "status", "VmHWM"), megabytes(host, "smaps_rollup", "Pss")
    return np.array(delays), np.median(starts), memory, os.getloadavg()[0]


def take_back(host, before, text):
    """Typed lines put the game back, so that one turn gives many trials."""
    if before is None:
        host.event(event="prompt", expects="ready")
        host.type("Anna: ready")
        host.event(event="prompt", expects="description")
        time.sleep(2)
    else:
        if before != "finished" and "referee" not in before:
            host.type("Anna: referee, undo")
        host.type("Anna: not yet")
        if text != "finished":
            host.type("Anna: finished")
    host.type("Anna: referee, stop talking")
    time.sleep(0.5)


def bell_and_waiting(deck):
    """The bell's error in seconds, and the share of a core that a second, waiting host takes meanwhile."""
    with hosting(play(deck)) as host, hosting(play(deck)) as waiting:
        host.event(event="prompt", expects="ready")
        host.await_silence(1.0, len(host.speaker))  # not the pause after "One moment"
        since = len(host.speaker)
        host.type("Anna: ready")
        time.sleep(55)
        before = processor_seconds(waiting)
        time.sleep(60)
        share = (processor_seconds(waiting) - before) / 60
        host.event(event="timer", left=0)
        time.sleep(1)
        played = host.speaker.samples(since)
    start = sounds(played)[0][0]
    # Only ticks, which are far softer, come in the last seconds before it.
    bell = start + 116 + sounds(played[round((start + 116) * RATE) :], level=0.1)[0][0]
    return bell - start - 120, share


def report(name, figures, baseline=None):
    delays, start, (resident, shared), load = figures
    print(f"{name}: {len(delays)} replies, {np.isinf(delays[:, 0]).sum()} missed, load {load:.1f}")
    for label, half, column, percent, target in ROWS:
        delay = np.percentile(np.minimum(np.split(delays, 2)[half][:, column], 3), percent)
        print(f"  {label}: {1000 * delay:.0f} ms", end="")
        if baseline:
            answered = np.split(baseline[0], 2)[half][:, column]
            ratio = delay / np.percentile(answered[np.isfinite(answered)], percent)
            print(f", {ratio:.2f} of the baseline (target {target})", end="")
        print()
    print(f"  first word: {start:.2f} s (target 2)")
    print(
        f"  memory: peaks add up to {resident:.0f} MB; {shared:.0f} MB counting shared pages once", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--voice", default="en_US-john-medium", help='a Piper voice, or "" for none')
    parser.add_argument("--trials", type=int, default=24)
    parser.add_argument("--no-bell", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        drawing, speed = Path(folder) / "drawing.csv", Path(folder) / "speed.csv"
        for deck in (drawing, speed):
            deck.write_text(f"answer,kind\nsailboat,{deck.stem}\nsnowman,{deck.stem}\n")
        command = [sys.executable, Path(__file__).with_name("speed_stock.py")]
        baseline = measure(command, options.trials, lambda *_: None)
        report("Baseline", baseline)
        report("System voice", measure(play(drawing), options.trials, take_back), baseline)
        report("--small", measure(play(drawing, "--small"), options.trials, take_back), baseline)
        if options.voice:
            try:
                voice = find_voice(options.voice, print)
                report("Piper", measure(play(drawing, "--voice", voice), options.trials, take_back), baseline)
            except Problem as problem:
                print(problem)
        if not options.no_bell:
            error, share = bell_and_waiting(speed)
            print(f"Bell: {1000 * error:+.0f} ms from two minutes (target 100)")
            print(
                f"Waiting in a quiet room: {share:.1%} of a core (target 5%), load {os.getloadavg()[0]:.1f}"
            )


if __name__ == "__main__":
    main()
