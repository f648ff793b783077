"""What `voicehost serve` costs while it waits, what wakes it, and how soon it stops.

    python -m benchmarks.waiting [cost] [stopping] [chatter] [phrase]

Needs Linux, PulseAudio and flite. The chatter is human, from chatter/ in VOICEHOST_SPEECH (see room.py);
the phrase is said by synthetic voices. All four parts take about five minutes.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room, speed, stock
from benchmarks.speed import VOICEHOST

SERVE = (*VOICEHOST, "serve", "--json")
SETTLING, MEASURED = 25, 60  # seconds
PHRASES = ("referee, let's play", "referee, let's play listen up", "referee, let's play draw the line")


def cost():
    with (
        speed.hosting(SERVE) as ours,
        speed.hosting([sys.executable, Path(speed.__file__).with_name("speed_stock.py")]) as theirs,
    ):
        ours.event(state="waiting")
        time.sleep(SETTLING)
        before = [speed.processor_seconds(host) for host in (ours, theirs)]
        time.sleep(MEASURED)
        share, baseline = (
            (speed.processor_seconds(host) - was) / MEASURED
            for host, was in zip((ours, theirs), before, strict=True)
        )
    print(f"Waiting, all processes: {share:.1%} of a core (target 5%)", end="")
    print(f", {share / baseline:.2f} of stock Vosk's {baseline:.1%}; load {os.getloadavg()[0]:.1f}")


def stopping():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or children may inherit that it is ignored
    for sent in (signal.SIGINT, signal.SIGTERM):
        taken = []
        for _ in range(3):
            with speed.hosting([*VOICEHOST, "play", "--players", "Anna,Ben,Max", "--json"]) as host:
                host.event(expects="ready")
                host.type("Anna: ready")
                host.event(expects="description")
                began = time.monotonic()
                host.process.send_signal(sent)
                assert host.process.wait() == 0
                taken.append(time.monotonic() - began)
        print(
            f"{sent.name} in a game, while the host speaks: gone in at most {max(taken):.2f} s (target 1 s)"
        )


def served(clips):
    """The events after the greeting, when the command hears these clips."""
    with tempfile.TemporaryDirectory() as home:
        with soundfile.SoundFile(f"{home}/room.wav", "w", room.RATE, 1) as file:
            for clip in clips:
                file.write(np.clip(clip, -1, 1))
        environment = os.environ | {"VOICEHOST_HOME": home, "VOICEHOST_MODEL": str(stock.MODEL)}
        command = [*SERVE, "--mute", "--audio", f"{home}/room.wav"]
        printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    events = [json.loads(text) for text in printed.splitlines()]
    return events[events.index({"event": "state", "state": "waiting"}) + 1 :]


def chatter():
    clips = [soundfile.read(file, dtype="float32")[0] for file in sorted(room.SPEECH.glob("chatter/*.flac"))]
    if not clips:
        print("No chatter: set VOICEHOST_SPEECH.")
        return
    minutes = sum(map(len, clips)) / room.RATE / 60
    for name, heard in (
        ("as recorded", (np.pad(clip, (0, room.RATE // 2)) for clip in clips)),
        ("at the table", (room.at_the_table(clip, seed) for seed, clip in enumerate(clips))),
    ):
        events = served(heard)
        wakes = sum(event.get("state") == "awake" for event in events)
        answered = [event["text"] for event in events if event["event"] == "heard"]
        print(f"{minutes:.0f} minutes of chatter, {name}: {wakes} wakes, {len(answered)} answers", *answered)


def phrase():
    trials = list(product(PHRASES, room.VOICES, range(4)))
    # Said close by, so that each trial begins asleep.
    sleep = np.pad(room.levelled(room.speak("referee, stop listening")), room.RATE)
    for name, place in (
        ("in a quiet room", lambda said, _: np.pad(room.levelled(said), room.RATE)),
        (f"at the table ({room.conditions()})", room.at_the_table),
    ):
        said = (place(room.speak(text, voice), seed) for seed, (text, voice, _) in enumerate(trials))
        events = served(clip for each in said for clip in (each, sleep))
        wakes = sum(event.get("state") == "awake" for event in events)
        print(f"The phrase {name}: woke {wakes} of {len(trials)} times")


def main():
    parts = {part.__name__: part for part in (cost, stopping, chatter, phrase)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    for name in parser.parse_args().parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
