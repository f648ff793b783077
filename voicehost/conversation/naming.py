"""Takes names by ear. Any name works: the host keeps whatever the recogniser makes of it."""

import re
from collections.abc import Callable
from dataclasses import replace

from voicehost.conversation.guessing import ask_spelling
from voicehost.conversation.talk import Question, Talk
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.table import Player
from voicehost.core.text import UNKNOWN
from voicehost.language.understanding.intents import Intent, parse
from voicehost.language.understanding.reading import narrow

NAMING = Expect(("always", "naming"), Speech.ANYTHING)
_REPLIES = Expect(("who", "yes-no", "several"))
MOST_WORDS = 3
MOST_SOUNDS = 4
ALIKE = 2.5  # readings this close to the best are how the name may be heard another time


def sounds_of(heard: Utterance) -> tuple[str, ...]:
    """A reading such as "no" is left out: it would turn every no into this player."""
    readings = (it.text for it in heard.readings if it.gap <= ALIKE and it.text and UNKNOWN not in it.text)
    return tuple(text for text in readings if parse(text, _REPLIES) is None)[:MOST_SOUNDS]


def _player(talk: Talk, heard: Utterance) -> Player | None:
    if heard.certain:
        name = heard.text.strip().rstrip(".!")
        return replace(talk.preferences.known(name) or Player(name), name=name) if name else None
    sounds = sounds_of(heard)
    if not sounds or len(sounds[0].split()) > MOST_WORDS:
        return None
    known = next((it for it in reversed(talk.preferences.players) if sounds[0] in it.sounds_like[:1]), None)
    return replace(
        known or talk.preferences.known(sounds[0]) or Player(sounds[0].title()), sounds_like=sounds
    )


def _name_part(talk: Talk, heard: Utterance, intent: Intent | None) -> Utterance:
    if intent is None:
        return heard
    part = narrow(heard, talk.listen, "words")
    return part if not heard.certain else part.reworded(part.text.title())


def ask_name(talk: Talk, text: str, then: Callable[[Player], None]) -> None:
    def reply(heard: Utterance, intent: Intent | None) -> bool:
        player = (
            _player(talk, _name_part(talk, heard, intent)) if not intent or "words" in intent.slots else None
        )
        if player:
            then(player)
        return player is not None

    talk.ask(Question(text, "name", NAMING, reply))


def ask_players(
    talk: Talk,
    before: tuple[Player, ...],
    then: Callable[[tuple[Player, ...] | None], None],
    go_back: Callable[[], None],
) -> None:
    """`then` gets the longer list, or None when that was everyone."""

    def respelt(heard: Utterance) -> None:
        name = heard.text.title()
        known = talk.preferences.known(name) or Player(name)
        then((*before[:-1], replace(known, sounds_like=before[-1].sounds_like) if before else known))

    def reply(heard: Utterance, intent: Intent | None) -> bool:
        meant = intent.name if intent else "introduce"
        if meant == "everyone" and before:
            then(None)
        elif meant == "misheard" and before:
            go_back()
        elif meant == "spell":
            ask_spelling(talk, talk.line("setup.spell"), None, respelt, lambda: then(before))
        elif meant == "introduce":
            heard = _name_part(talk, heard, intent)
            joiner = re.escape(line("common.and", first="", last=""))
            texts = [heard.text] if not heard.certain else re.split(f",|{joiner}", heard.text)
            players = [
                player
                for text in texts
                if (player := _player(talk, heard.reworded(text) if heard.certain else heard))
            ]
            if not players:
                return False
            then((*before, *players))
        else:
            return False
        return True

    key = "setup.next_name" if before else "setup.first_name"
    talk.ask(Question(talk.line(key, number=len(before) + 1), "name", NAMING, reply))
