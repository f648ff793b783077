"""voicehost demo: synthetic players take a turn, through the real recogniser and referee."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from voicehost.app.commands.debug import add_debug_option
from voicehost.app.loop import App
from voicehost.conversation.host import Host
from voicehost.conversation.structure import Evening, World
from voicehost.core.grammar import ENGLISH, LANGUAGE, line, toml
from voicehost.core.outputs import Say
from voicehost.core.samples import HEARING_RATE, PLAYING_RATE, Samples, resample
from voicehost.core.table import Player, Table
from voicehost.devices.audio.files import read_sound
from voicehost.devices.sound.lockstep import BLOCK
from voicehost.devices.sound.opening import Opening
from voicehost.devices.sound.options import add_sound_options
from voicehost.devices.sound.room import SoundRoom
from voicehost.devices.terminal import Events, Terminal
from voicehost.games.catalogue import GAMES
from voicehost.games.listen_up.spec import LISTEN_UP
from voicehost.language.understanding.classifier import Classifier
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings
from voicehost.voice.mixer import Clip

RECORDINGS = LANGUAGE / "shared" / "demo"
PAUSE = 0.8  # seconds of quiet before a player speaks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=line("play.option_json"))
    add_sound_options(parser, only=("model", "small", "mute", "voice", "speaker"))
    add_debug_option(parser)


class _Players:
    """The room's microphone. Each player waits for the host to finish, as a recording could not."""

    room: SoundRoom

    def __init__(self, terminal: Terminal | Events) -> None:
        self._terminal = terminal

    def __iter__(self) -> Iterator[Samples]:
        for number, (name, words) in enumerate(toml("say/demo")["script"], 1):
            yield from self._wait()
            samples = read_sound(RECORDINGS / f"{number}.ogg")
            if isinstance(self._terminal, Terminal):
                self._terminal.announce(line("demo.says", name=name, words=words))
            if self.room.queue:
                aloud = Clip(resample(samples, HEARING_RATE, PLAYING_RATE))
                self.room.devices.speaker.mixer.overlay(aloud)
            yield samples
        yield from self._wait()

    def _wait(self) -> Iterator[Samples]:
        quiet = 0
        while quiet < PAUSE * HEARING_RATE:
            quiet = 0 if self.room.queue and self.room.queue.busy else quiet + BLOCK
            yield np.zeros((BLOCK, 1), np.float32)


def run(options: argparse.Namespace) -> int:
    terminal = Events(secrets=False) if options.json else Terminal()
    players = _Players(terminal)
    room = players.room = Opening(options, terminal.announce).room(players)
    finish = False
    try:
        # A home of its own keeps the demo out of the user's saved games and settings.
        with tempfile.TemporaryDirectory(prefix="voicehost-") as folder:
            settings = Settings(Path(folder))
            world = World(
                GAMES,
                room.equipment,
                built_in,
                built_in,
                room.lacks,
                seed=0,
                in_order=True,
                classify=Classifier(ENGLISH, terminal.announce),
            )
            host = Host(Evening(world, settings.preferences))
            seated = tuple(Player(name) for name in toml("say/demo")["players"])
            opening = [Say(line("demo.welcome")), *host.play(Table(LISTEN_UP.id, seated))]
            App(host, room, [terminal], Journal(Path(folder), GAMES), settings).run(opening)
        terminal.announce(line("demo.farewell"))
        room.send(Say(line("demo.farewell")))
        finish = True
    finally:
        room.close(finish=finish)
    return 0
