"""The host that a user would write instead: stock Vosk with its own endpointing, and pyttsx3."""

import json
import queue
import tempfile
import threading

import pyttsx3
import sounddevice
import soundfile
import stock
import vosk

vosk.SetLogLevel(-2)
recogniser = vosk.KaldiRecognizer(vosk.Model(str(stock.MODEL)), stock.RATE)
engine, rendered, blocks = pyttsx3.init(), threading.Event(), queue.SimpleQueue()
engine.connect("finished-utterance", lambda **_: rendered.set())


def say(text):
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        rendered.clear()
        engine.save_to_file(text, file.name)
        engine.runAndWait()
        rendered.wait()
        sounddevice.play(*soundfile.read(file.name, dtype="float32"), latency=0.04)


def record(data, *_):
    blocks.put(bytes(data))


with sounddevice.RawInputStream(stock.RATE, stock.BLOCK, channels=1, dtype="int16", callback=record):
    say("Ready.")
    while True:
        if recogniser.AcceptWaveform(blocks.get()) and (text := json.loads(recogniser.Result())["text"]):
            say("Right." if stock.verdict([text], "sailboat") == "correct" else "No.")
