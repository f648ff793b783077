"""Takes names by ear. Any name works: the host keeps whatever the recogniser makes of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from voicehost.conversation.flows import Ask, Asking, Line, ask
from voicehost.conversation.structure import Evening
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech, Talk
from voicehost.core.table import Player
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.corrections import corrected
from voicehost.language.understanding.given_names import known
from voicehost.language.understanding.intents import parse
from voicehost.language.understanding.introductions import Introduction, is_talk, names_in
from voicehost.language.understanding.reading import POSSIBLE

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
    word, remembered = normal(name), reversed(preferences.players)
    before = next((it for it in remembered if it.sounds_like[:1] in (sounds[:1], (word,))), None)
    if not before and word in known(evening.world.language) and not evening.world.lacks([word]):
        return _player(evening, name)  # it will be listened for as itself, as a name from a list is
    return replace(before or preferences.known(name) or Player(name), sounds_like=sounds)


def heard_as(player: Player) -> tuple[str, ...]:
    """What the recogniser made of a name that was given by sound."""
    return player.sounds_like or (normal(player.name),)


def _texts(evening: Evening, heard: Utterance) -> list[str]:
    """The best transcript and its close rivals, without the wake word."""
    expect = Expect((), wake_word=evening.preferences.wake_word, language=evening.world.language)
    close = [it.text for it in heard.transcripts or heard.readings if it.gap <= ALIKE]
    return [without_wake_word(it, expect) or it for it in ([heard.text] if heard.certain else close)]


def introduced(evening: Evening, heard: Utterance) -> Introduction:
    return names_in(_texts(evening, heard)[0], evening.world.language, spoken=not heard.certain)


def _may_name(meaning: Meaning) -> TypeGuard[Command | FreeSpeech]:
    if isinstance(meaning, Command):
        return meaning.name in ("introduce", *_REPLIES)
    return isinstance(meaning, FreeSpeech)


def players_in(evening: Evening, meaning: Meaning) -> tuple[Player, ...]:
    """Nobody, if the line is a command, a filler or chatter."""
    if not _may_name(meaning):
        return ()
    heard, found = meaning.heard, introduced(evening, meaning.heard)
    names, brief = found.names, heard.spoken and len(heard.text.split()) <= 2
    if isinstance(meaning, Command) and meaning.name in _REPLIES:
        # "Ada and Ben, and that's everyone" is names above all, and so is "and Jack".
        plainly = found.alone and not known(evening.world.language).isdisjoint(map(str.lower, names))
        if not (meaning.newcomers or (plainly and meaning.in_own_words)):
            return ()
    if isinstance(meaning, FreeSpeech) and not (found.alone and names):
        chatter = meaning.aside or meaning.nearest or (len(names) == 1 and meaning.talk is not Talk.NAMES)
        if chatter and (meaning.nearest or not brief) and len(names) < SURELY_A_LIST:
            return ()
    if heard.certain or len(names) > 1 or not (found.alone or brief):
        return tuple(_player(evening, name) for name in names)
    return _one_by_ear(evening, meaning, names)


def _one_by_ear(
    evening: Evening, meaning: Command | FreeSpeech, names: tuple[str, ...]
) -> tuple[Player, ...]:
    """A name that the recogniser lacks comes as other words, which will stand for it."""
    heard, language = meaning.heard, evening.world.language
    sounds = _sounds_of(evening, meaning.words if isinstance(meaning, Command) else heard)
    texts = [it.text for it in heard.transcripts if it.gap <= POSSIBLE]
    if texts and is_talk(texts[0], language):
        return ()
    near = [*names, *(it for text in texts for it in names_in(text, language, spoken=True).names)]
    # Nobody gives a name twice, so the next best is likelier than one that is taken.
    usual = sorted((it for it in near if it.lower() in known(language)), key=evening.table.names.__contains__)
    name = next(iter(usual or names or sounds), "")
    return (_player(evening, name.title(), sounds),) if 0 < len(name.split()) <= MOST_WORDS else ()


def correction_in(evening: Evening, meaning: Meaning, doubted: Sequence[str]) -> list[str] | None:
    """The table's names as the line would have them. A request to the host is left to its own move."""
    if not (_may_name(meaning) and evening.table.players):
        return None
    texts, language = _texts(evening, meaning.heard), evening.world.language
    # A name is apt to be misheard again as it was before, so a rival that corrects something is likelier.
    again = not set(introduced(evening, meaning.heard).names) - set(evening.table.names)
    for text in texts if again and " " in texts[0] else texts[:1]:
        found = names_in(text, language, spoken=not meaning.heard.certain)
        if (names := corrected(evening.table.names, doubted, text, found, language)) is not None:
            return names
    return None


def ask_name(evening: Evening, line: Line, patience: float | None = None) -> Asking[Player | None]:
    def read(meaning: Meaning) -> Player | None:
        return next(iter(players_in(evening, meaning)), None)

    return (yield from ask(Ask(line, "name", read, ("naming",), Speech.ANYTHING, patience=patience)))
