"""`voicehost serve`."""

import argparse
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from voicehost.app.commands.hosting import add_options, host_a_game, house_rules, open_settings
from voicehost.conversation.flows import nothing
from voicehost.conversation.host import Host
from voicehost.conversation.standby import Standby
from voicehost.conversation.structure import Evening, Service
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH, line
from voicehost.core.inputs import Input
from voicehost.core.outputs import Event, Say
from voicehost.core.problem import Problem
from voicehost.core.records import Output, SavedGame
from voicehost.devices.terminal import Terminal
from voicehost.games.catalogue import GAMES
from voicehost.language.understanding.classifier import Classifier
from voicehost.storage.decks.deck import read_deck
from voicehost.storage.journal import Journal
from voicehost.system import service
from voicehost.system.home import home
from voicehost.system.lock import only_copy

_NEED_A_TERMINAL = ("text", "script", "json", "captions")
_CACHES = ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME")  # where the models were just put


class Log(Terminal):
    """Output that is kept: the host's public lines, without the phones' code or anything that it heard."""

    _code: re.Pattern[str] | None = None

    def announce(self, text: str) -> None:
        with suppress(OSError):  # a log on a full disk must not end the game
            super().announce(self._code.sub(line("serve.hidden"), text) if self._code else text)

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        for output in outputs:
            if isinstance(output, Event) and output.event == "phones":
                self._code = re.compile(r"\W*".join(map(re.escape, output.fields["code"])))
            elif isinstance(output, Say):
                self.announce(output.text)


def configure(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    for name in ("install", "uninstall"):
        either.add_argument(f"--{name}", action="store_true", help=line(f"serve.option_{name}"))
    add_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.install or options.uninstall:
        print(_install(options) if options.install else service.uninstall())
        return 0
    return _serve(options)


@only_copy()
def _serve(options: argparse.Namespace) -> int:
    house_rules(options)
    journal = Journal(home(), GAMES)

    def unfinished(latest: bool) -> SavedGame | None:
        try:
            return journal.reopen(latest=latest)
        except Problem as problem:
            print(problem, file=sys.stderr, flush=True)  # with its path, which is too long to say
            raise

    def services(evening: Evening) -> list[Service]:
        return [Standby(evening, unfinished)]

    def begin(host: Host) -> list[Output]:
        return host.begin(nothing())

    watched = sys.stdout.isatty() or _for_a_terminal(options)
    log = None if watched else Log()
    settings = open_settings(options)
    return host_a_game(options, settings, journal, begin, services=services, log=log, patient=True)


def _for_a_terminal(options: argparse.Namespace) -> str | None:
    """An option that was given, and that has no place in a service."""
    if options.secrets == Channel.SCREEN:
        return f"--secrets {options.secrets}"
    return next((f"--{name}" for name in _NEED_A_TERMINAL if getattr(options, name)), None)


def _install(options: argparse.Namespace) -> str:
    """Checks and downloads come first, while someone is there to read what goes wrong."""
    from voicehost.devices.sound.opening import microphones
    from voicehost.hearing.model import find_models
    from voicehost.voice.piper import find_voice

    if option := _for_a_terminal(options) or (options.audio and "--audio"):
        raise Problem("serve.not_for_a_service", option=option)
    service.unit_path()
    house_rules(options)
    microphones(options.microphone)
    if options.deck:
        read_deck(options.deck)
    if options.voice:
        options.voice = find_voice(options.voice, print)
    model = find_models(options.model, print, small=options.small).vosk
    Classifier(ENGLISH, print).get_ready(ahead=False)
    open_settings(options)
    environment = {"VOICEHOST_HOME": str(home().absolute())}
    environment |= {name: str(Path(it).absolute()) for name in _CACHES if (it := os.environ.get(name))}
    if model and os.environ.get("VOICEHOST_MODEL"):
        environment["VOICEHOST_MODEL"] = str(model.absolute())
    # -P, since a service starts in the user's home, where a checkout may have the package's name.
    return service.install([sys.executable, "-P", "-m", "voicehost", "serve", *_given(options)], environment)


def _given(options: argparse.Namespace) -> Iterator[str]:
    """The options again, with paths that hold from any folder."""
    parser = argparse.ArgumentParser()
    add_options(parser)
    for name, default in vars(parser.parse_args([])).items():
        flag, value = f"--{name.replace('_', '-')}", getattr(options, name)
        if value is True:
            yield flag
        elif value != default:
            for each in value if isinstance(value, list) else [value]:
                yield f"{flag}={each.expanduser().absolute() if isinstance(each, Path) else each}"
