"""Takes names by ear. Any name works: the host keeps whatever the recogniser makes of it."""

import re
from dataclasses import replace

from voicehost.conversation.flows import Ask, Asking, Line, ask
from voicehost.conversation.structure import Evening
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech
from voicehost.core.table import Player
from voicehost.core.text import UNKNOWN
from voicehost.language.understanding.intents import parse

MOST_WORDS = 3
MOST_SOUNDS = 4
ALIKE = 2.5  # readings this close to the best are how the name may be heard another time


def _sounds_of(evening: Evening, heard: Utterance) -> tuple[str, ...]:
    """A reading such as "no" is left out: it would turn every no into this player."""
    replies = Expect(("who", "yes-no", "several"), language=evening.world.language)
    readings = (it.text for it in heard.readings if it.gap <= ALIKE and it.text and UNKNOWN not in it.text)
    return tuple(text for text in readings if parse(text, replies) is None)[:MOST_SOUNDS]


def _player(evening: Evening, heard: Utterance) -> Player | None:
    preferences = evening.preferences
    if heard.certain:
        name = heard.text.strip().rstrip(".!")
        return replace(preferences.known(name) or Player(name), name=name) if name else None
    sounds = _sounds_of(evening, heard)
    if not sounds or len(sounds[0].split()) > MOST_WORDS:
        return None
    known = next((it for it in reversed(preferences.players) if sounds[0] in it.sounds_like[:1]), None)
    return replace(known or preferences.known(sounds[0]) or Player(sounds[0].title()), sounds_like=sounds)


def _name_part(meaning: Meaning) -> Utterance | None:
    if isinstance(meaning, Command) and meaning.name == "introduce":
        return meaning.words.reworded(meaning.words.text.title()) if meaning.heard.certain else meaning.words
    return meaning.heard if isinstance(meaning, FreeSpeech) else None


def players_in(evening: Evening, meaning: Meaning) -> tuple[Player, ...]:
    if (heard := _name_part(meaning)) is None:
        return ()
    joiner = re.escape(evening.world.language.line("common.and", first="", last=""))
    each = map(heard.reworded, re.split(f",|{joiner}", heard.text)) if heard.certain else [heard]
    return tuple(player for one in each if (player := _player(evening, one)))


def ask_name(evening: Evening, line: Line) -> Asking[Player | None]:
    def read(meaning: Meaning) -> Player | None:
        heard = _name_part(meaning)
        return _player(evening, heard) if heard else None

    return (yield from ask(Ask(line, "name", read, ("naming",), Speech.ANYTHING)))
