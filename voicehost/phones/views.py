"""Each page's view. All start from the public one, and a seat's adds only that player's own."""

import math
from functools import cached_property

from voicehost.conversation.game import Game
from voicehost.conversation.host import Host
from voicehost.conversation.pages import Scene
from voicehost.conversation.secrets import available
from voicehost.core.grammar import line
from voicehost.core.meanings import Speech
from voicehost.phones.controls import Words, controls, offers
from voicehost.phones.log import View
from voicehost.phones.seating import Seating


class Views:
    """The game at one moment."""

    def __init__(self, host: Host, scene: Scene, seating: Seating) -> None:
        self._host = host
        self._talk = host.talk
        self._scene = scene
        self._seating = seating
        self._seats = scene.props.keeper.kept.seats

    @cached_property
    def public(self) -> View:
        talk, activity, names = self._talk, self._host.activity, self._talk.table.names
        left = activity.left if isinstance(activity, Game) else None
        return self._scene.public() | {
            "game": line(f"phones.game_{talk.table.game}") if talk.table.game else None,
            "clock": None if left is None else math.ceil(left),
            "paused": talk.paused,
            "stopped": self._host.done,
            "aloud": talk.world.equipment.voice,
            "question": talk.question.text if talk.question else None,
            "captions": list(self._scene.props.log.captions),
            "seats": [
                {"name": name, "colour": self._scene.colour(name), "taken": name in self._seats}
                for name in names
            ],
            "gathering": self._scene.between_cards
            and (not names or any(it not in self._seats for it in names)),
        }

    def of(self, phone: str) -> View:
        name, scene, seating = self._seating.name_of(phone), self._scene, self._seating
        view = dict(self.public)
        if self.may_speak(name):
            question = self._talk.question
            view["controls"] = self._controls(name)
            view["addressed"] = bool(question and name and question.player == name)
            view["typed"] = bool(
                question and self._asked(name) and question.listen.speech is not Speech.NOTHING
            )
        if name is None:
            asking = next((it for it, claim in seating.claims.items() if claim.phone == phone), None)
            return view | {"asking": asking, "refused": seating.refused.get(phone)}
        player = self._talk.table.player(name)
        rate = player.rate or self._talk.preferences.rate
        me = {"name": name, "colour": scene.colour(name), "by_ear": player.by_ear, "rate": rate}
        lines = scene.props.log.lines(name, scene.key)
        return view | scene.private(name) | {"me": me, "key": scene.key, "sheet": scene.sheet, "lines": lines}

    def may_speak(self, name: str | None) -> bool:
        """Until a game has begun, a phone needs no seat to answer the host."""
        return name is not None or not self._talk.saving

    def offers(self, name: str | None, sentence: str) -> bool:
        return offers(self._controls(name), sentence)

    def _asked(self, name: str | None) -> bool:
        return self._talk.question is not None and self._talk.question.player in (None, name)

    @cached_property
    def _contexts(self) -> tuple[str, ...]:
        return (*self._host.activity.listen().contexts, *self._host.contexts)

    def _controls(self, name: str | None) -> dict[str, list[View]]:
        talk, table = self._talk, self._talk.table
        asked = talk.question.listen.contexts if talk.question and self._asked(name) else ()
        tags = {"paused" if talk.paused else "playing"}
        if not (table.game or talk.question):
            tags.add("idle")
        if talk.world.equipment.voice:
            tags.add("voice")
        if name:
            tags |= self._scene.tags(name) | {"seated", "ear" if table.player(name).by_ear else "sight"}
            tags |= {"claimed"} if self._seating.claims else set()
        words = Words(
            talk.preferences.wake_word,
            tuple(table.names),
            tuple(team.name for team in table.teams),
            tuple(available(talk.world.equipment)),
            tuple(self._seating.claims),
            name,
        )
        replies = tuple(context for context in asked if context not in self._contexts)
        return controls(self._contexts, replies, frozenset(tags), words)
