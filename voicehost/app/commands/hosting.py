"""What `play` and `resume` share: their options, and putting a host in a room."""

import argparse
import random
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from voicehost.app.commands.debug import add_debug_option
from voicehost.app.commands.phones import add_phone_options, open_phones, wants_phones
from voicehost.app.loop import App
from voicehost.conversation.host import Host
from voicehost.conversation.structure import Evening, Service, World
from voicehost.core.card import Deck
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.grammar import ENGLISH, line
from voicehost.core.house import HouseRules
from voicehost.core.outputs import Say
from voicehost.core.preferences import Presets
from voicehost.core.problem import Problem
from voicehost.core.records import Output
from voicehost.core.remote import Remote
from voicehost.devices.keyboard import Keyboard
from voicehost.devices.piped import PipedRoom
from voicehost.devices.room import Room
from voicehost.devices.seat import Seat
from voicehost.devices.sound.options import add_sound_options, open_room
from voicehost.devices.terminal import Events, Terminal
from voicehost.devices.typed import ClockRoom, ScriptRoom, read_script
from voicehost.games.catalogue import GAMES
from voicehost.language.understanding import phases
from voicehost.language.understanding.classifier import Classifier
from voicehost.language.understanding.intents import parse
from voicehost.language.words.deck_check import misread
from voicehost.language.words.wake_word import wake_word
from voicehost.storage.decks.deck import built_in, read_with_notes
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings
from voicehost.system.home import home
from voicehost.system.screen_reader import screen_reader_running

Lacks = Callable[[Iterable[str]], frozenset[str]]


def add_options(parser: argparse.ArgumentParser) -> None:
    def option(name: str, **details: object) -> None:
        parser.add_argument(f"--{name}", help=line(f"play.option_{name}"), **details)  # type: ignore[arg-type]

    option("deck", type=Path, metavar="FILE")
    option("seed", type=int, metavar="N")
    option("in-order", action="store_true")
    option("secrets", choices=[channel.value for channel in Channel])
    option("rule", action="append", default=[], metavar="NAME=VALUE")
    option("wake-word", metavar="WORD")
    option("text", action="store_true")
    option("script", metavar="FILE")
    option("json", action="store_true")
    option("captions", action="store_true")
    add_phone_options(parser)
    add_sound_options(parser)
    add_debug_option(parser)


def house_rules(options: argparse.Namespace) -> dict[str, str]:
    rules = {}
    for rule in options.rule:
        name, equals, value = rule.casefold().partition("=")
        if not equals:
            raise Problem("problems.rule_form", rule=rule)
        rules[name.strip().replace("_", "-")] = value.strip()
    HouseRules().changed(rules)
    return rules


def open_settings(options: argparse.Namespace) -> Settings:
    settings = Settings(home())
    if options.wake_word is not None:
        if " " in (word := wake_word(options.wake_word)):
            raise Problem("problems.wake_word", word=options.wake_word)
        with suppress(OSError):  # the game says so, once, when it cannot save
            settings.save(replace(settings.preferences, wake_word=word))
        settings.preferences = replace(settings.preferences, wake_word=word)
    return settings


def _decks(options: argparse.Namespace, notices: list[str]) -> Callable[[str], Deck]:
    if options.deck is None:
        return cache(built_in)
    deck, notes = read_with_notes(options.deck)
    notes = [*notes, *(it.text for it in misread(deck.cards))]
    if notes:
        # The notes themselves may quote a card.
        notices.append(line("play.deck_notes", count=len(notes)))
    return lambda _: deck


def _terminal(options: argparse.Namespace, *, typed: bool) -> Terminal | Events:
    if options.json:
        return Events(secrets=options.secrets == Channel.SCREEN)
    if typed:
        return Terminal(echo=options.script is not None)
    captions = options.captions or not (sys.stdout.isatty() and screen_reader_running())
    if not captions:
        print(line("play.no_captions"), flush=True)
    return Terminal(captions=captions, hands_free=True)


def _offer_typed_play(problem: Problem, options: argparse.Namespace) -> None:
    """Returns only if the offer is taken."""
    if options.audio or options.json or not (sys.stdin and sys.stdin.isatty()):
        raise problem
    print(problem, line("play.offer_typed"), sep="\n", flush=True)
    intent = parse(sys.stdin.readline(), phases.YES_NO)
    if intent is None or intent.name != "yes":
        raise SystemExit(2)


@contextmanager
def _stoppable() -> Iterator[None]:
    """SIGTERM ends a game as Ctrl-C does. Every move is saved already."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def host_a_game(
    options: argparse.Namespace,
    settings: Settings,
    journal: Journal,
    begin: Callable[[Host], list[Output]],
    *,
    services: Callable[[Evening], list[Service]] = lambda _: [],
    log: Terminal | None = None,
    patient: bool = False,
    resumed: bool = False,
) -> int:
    """A `patient` host is always on: it waits for its devices. It and a `resumed` one keep phones' seats."""
    typed = options.text or options.script is not None
    if typed and options.audio:
        raise Problem("problems.audio_and_text")
    notices = [settings.notice] if settings.notice else []
    decks = _decks(options, notices)
    script = None if options.script is None else read_script(options.script)
    terminal = log or _terminal(options, typed=typed)
    equipment = Equipment(screen=True)
    lacks: Lacks = lambda _: frozenset()  # noqa: E731
    room: Room | None = None
    remote: Remote | None = None
    with _stoppable(), ExitStack() as stack:
        finish = False
        try:
            if not typed:
                try:
                    room = sound = open_room(options, terminal.announce, patient=patient)
                    screen = options.secrets == Channel.SCREEN or (sys.stdout.isatty() and not options.json)
                    equipment, lacks = replace(sound.equipment, screen=screen), sound.lacks
                    remote = sound.remote
                except Problem as problem:
                    if patient:
                        raise
                    _offer_typed_play(problem, options)
                    terminal = _terminal(options, typed=True)
            seats: list[Seat] = [terminal]
            if script is not None:
                room = PipedRoom() if options.script == "-" and wants_phones(options) else ScriptRoom(script)
            elif not options.audio:
                keyboard = Keyboard()
                seats.append(keyboard)
                room = room or ClockRoom(lambda: keyboard.ended)
            assert room is not None
            stack.callback(lambda: room.close(finish=finish))
            for seat in seats:
                stack.callback(seat.close)
            _check_equipment(options, equipment, lacks, settings)
            phones = stack.enter_context(
                open_phones(
                    options, terminal.announce, resumed=resumed or patient, links=log is None, remote=remote
                )
            )
            equipment = replace(equipment, phones=phones is not None)
            drawn = 0 if options.in_order else random.randrange(2**32)  # the seed also varies the wording
            seed = drawn if options.seed is None else options.seed
            fixed, presets = options.seed is not None, Presets(_preset_channel(options), house_rules(options))
            classify = Classifier(ENGLISH, terminal.announce)
            classify.get_ready(ahead=script is None)
            world = World(
                GAMES,
                equipment,
                decks,
                built_in,
                lacks,
                seed,
                fixed,
                options.in_order,
                ENGLISH,
                presets,
                classify,
            )
            evening = Evening(world, settings.preferences)
            serving = services(evening)
            if phones:
                serving.append(phones.service(evening, invite=not patient))
                seats.append(phones)
            host = Host(evening, serving)
            opening: list[Output] = [*map(Say, notices), *begin(host)]
            App(host, room, seats, journal, settings).run(opening)
            finish = True
        except KeyboardInterrupt:
            terminal.close()
            terminal.announce(line("play.stopped"))
    return 0


def _check_equipment(
    options: argparse.Namespace, equipment: Equipment, lacks: Lacks, settings: Settings
) -> None:
    if options.secrets == Channel.EARPIECE and equipment.voice and not equipment.outputs:
        raise Problem("problems.no_earpiece")
    if options.wake_word is not None and lacks([settings.preferences.wake_word]):
        raise Problem("problems.wake_word", word=options.wake_word)


def _preset_channel(options: argparse.Namespace) -> Channel | None:
    return Channel(options.secrets) if options.secrets else Channel.EARPIECE if options.earpiece else None


def default_channel(options: argparse.Namespace, equipment: Equipment) -> Channel:
    spoken = Channel.WHISPER if equipment.whisper else Channel.PHONE
    return _preset_channel(options) or (spoken if equipment.voice else Channel.SCREEN)
