"""Takes names by ear. Any name works: the host keeps whatever the recogniser makes of it."""

from dataclasses import replace

from voicehost.conversation.flows import Ask, Asking, Line, ask
from voicehost.conversation.structure import Evening
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech, Talk
from voicehost.core.table import Player
from voicehost.core.text import UNKNOWN
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.intents import parse
from voicehost.language.understanding.introductions import Introduction, is_known, names_in

MOST_WORDS = 3
SURELY_A_LIST = 3  # names, whatever else the line sounds like
_REPLIES = ("everyone", "yes", "misheard")
MOST_SOUNDS = 4
ALIKE = 2.5  # readings this close to the best are how the name may be heard another time


def _sounds_of(evening: Evening, heard: Utterance) -> tuple[str, ...]:
    """A reading such as "no" is left out: it would turn every no into this player."""
    replies = Expect(("who", "yes-no", "several", "asides"), language=evening.world.language)
    readings = (it.text for it in heard.readings if it.gap <= ALIKE and it.text and UNKNOWN not in it.text)
    return tuple(text for text in readings if parse(text, replies) is None)[:MOST_SOUNDS]


def _player(evening: Evening, name: str, sounds: tuple[str, ...] = ()) -> Player:
    preferences = evening.preferences
    if not sounds:
        return replace(preferences.known(name) or Player(name), name=name)
    known = next((it for it in reversed(preferences.players) if sounds[0] in it.sounds_like[:1]), None)
    return replace(known or preferences.known(name) or Player(name), sounds_like=sounds)


def introduced(evening: Evening, heard: Utterance) -> Introduction:
    text = heard.text if heard.certain else (heard.transcripts or heard.readings)[0].text
    expect = Expect((), wake_word=evening.preferences.wake_word, language=evening.world.language)
    return names_in(without_wake_word(text, expect) or text, expect.language, spoken=not heard.certain)


def players_in(evening: Evening, meaning: Meaning) -> tuple[Player, ...]:
    """Nobody, if the line is a command, a filler or chatter."""
    if isinstance(meaning, Command):
        # "Ada and Ben, and that's everyone" is names above all.
        if not (meaning.name == "introduce" or (meaning.name in _REPLIES and meaning.newcomers)):
            return ()
    elif not isinstance(meaning, FreeSpeech):
        return ()
    heard, found = meaning.heard, introduced(evening, meaning.heard)
    names, alone = found.names, found.alone
    if isinstance(meaning, FreeSpeech) and not (alone and names):
        strange = (
            heard.spoken and len(heard.text.split()) <= 2 and not meaning.nearest
        )  # "she won", for Siobhan
        chatter = meaning.aside or meaning.nearest or (len(names) == 1 and meaning.talk is not Talk.NAMES)
        if chatter and not strange and len(names) < SURELY_A_LIST:
            return ()
    if heard.certain or len(names) > 1:
        return tuple(_player(evening, name) for name in names)
    # A name that the recogniser lacks comes as other words.
    sounds = _sounds_of(evening, meaning.words if isinstance(meaning, Command) else heard)
    if sounds and len(sounds[0].split()) <= MOST_WORDS and (alone or len(heard.text.split()) <= 2):
        known = names and (alone or is_known(names[0], evening.world.language))
        return (_player(evening, names[0] if known else sounds[0].title(), sounds),)
    return tuple(_player(evening, name) for name in names)


def ask_name(evening: Evening, line: Line, patience: float | None = None) -> Asking[Player | None]:
    def read(meaning: Meaning) -> Player | None:
        return next(iter(players_in(evening, meaning)), None)

    return (yield from ask(Ask(line, "name", read, ("naming",), Speech.ANYTHING, patience=patience)))
