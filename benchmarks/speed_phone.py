"""The delay from a guess spoken into a phone to the host's first sound, beside the baseline.

    python -m benchmarks.speed_phone [--trials 16]

As speed.py, whose needs it shares. The phone is a client on loopback that sends a virtual microphone's
sound late, as a network would. The table's microphone hears the player too, through 8 dB more noise.
"""

import argparse
import asyncio
import sys
import tempfile
import threading
import time
from base64 import b64encode
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from benchmarks import speed
from tests.phones.client import connected
from tests.support.listening import RATE
from tests.support.voices import VOICES, speak
from voicehost.core.samples import to_pcm

BLOCK = round(0.03 * RATE)  # as the page sends
HISS = 0.0005 * 10 ** (-8 / 20)
NETWORKS = {"20 ms": (0.02, 0.02), "110 ms": (0.11, 0.11), "20 to 200 ms, by jitter": (0.02, 0.2)}
TARGET = 0.35


async def _send(url, hand, delays, on, off):
    dice = np.random.default_rng(1)
    async with connected(url) as phone:
        await phone.sit("Ben")
        await phone.send("microphone", rate=RATE, turn=1)
        await phone.until(lambda view: view.get("microphone", {}).get("on"))
        reading, sent = asyncio.create_task(_read(phone)), len(hand)
        on.set()
        while not off.is_set():
            due = hand.began + (sent + BLOCK) / RATE + dice.uniform(*delays)
            while len(hand) < sent + BLOCK or time.monotonic() < due:
                await asyncio.sleep(0.002)
            pcm = b64encode(to_pcm(hand.samples(sent)[:BLOCK] + dice.normal(0, HISS, BLOCK))).decode()
            await phone.send("sound", time=sent / RATE, pcm=pcm)
            sent += BLOCK
        reading.cancel()


async def _read(phone):
    while not phone.socket.closed:
        with suppress(TimeoutError):
            await phone.receive()


@contextmanager
def bens_phone(host, delays):
    """Gives a recording of what it hears."""
    host.pulse.plug("hand")
    host.pulse.wire("hand")
    hand, on, off = host.pulse.record("hand"), threading.Event(), threading.Event()
    sending = _send(host.event(event="phones")["url"], hand, delays, on, off)
    thread = threading.Thread(target=asyncio.run, args=(sending,))
    thread.start()
    try:
        host.wait_for(on.is_set)
        yield hand
    finally:
        off.set()
        thread.join()


def at_the_table(command, guesses):
    with speed.hosting(command) as host:
        speed.first_word(host)
        room, delays = host.pulse.record("room"), []
        for _, samples in guesses:
            host.await_silence(0.4)
            delays.append(speed.reply(host, room, samples)[0])
    return delays


def through_a_phone(command, guesses, network):
    """The delays, and how many of the guesses were known as Ben's."""
    with speed.hosting(command) as host, bens_phone(host, network) as hand:
        before, delays = None, []
        for text, samples in [("finished", None), *guesses]:
            speed.take_back(host, before, text)
            host.await_silence(0.4)
            before = text
            if samples is not None:
                delays.append(speed.reply(host, hand, samples, "hand")[0])
        return delays, sum('"speaker": "Ben"' in line for line in host.lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=16)
    texts = np.resize(speed.GUESSES, parser.parse_args().trials).tolist()
    guesses = [(text, speak(text, VOICES[n % len(VOICES)])) for n, text in enumerate(texts)]
    baseline = np.median(at_the_table([sys.executable, Path(__file__).with_name("speed_stock.py")], guesses))
    print(f"Baseline: {1000 * baseline:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder) / "deck.csv"
        deck.write_text("answer,kind\nsailboat,drawing\nsnowman,drawing\n")
        command = speed.play(deck, "--secrets", "whisper", "--address", "127.0.0.1", "--port", "0")
        for name, network in NETWORKS.items():
            delays, owned = through_a_phone(command, guesses, network)
            print(
                f"A network of {name}: median {1000 * np.median(delays):.0f} ms,"
                f" {np.median(delays) / baseline:.2f} of the baseline (target {TARGET});"
                f" {np.isinf(delays).sum()} missed, {owned} of {len(delays)} known as the owner's",
                flush=True,
            )


if __name__ == "__main__":
    main()
