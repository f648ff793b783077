"""Each page. All start from the public one, and a seat's adds only that player's own."""

import math
from functools import cached_property

from voicehost.conversation.legal import live_groups
from voicehost.conversation.pages import Page, pages_of
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Evening
from voicehost.core.kept import Keeper
from voicehost.core.meanings import Speech
from voicehost.language.understanding.intents import intents_of
from voicehost.phones.album import Album
from voicehost.phones.controls import Choices, controls
from voicehost.phones.log import Log
from voicehost.phones.seating import Seating


class Views:
    """The game at one moment."""

    def __init__(
        self, evening: Evening, keeper: Keeper, log: Log, seating: Seating, album: Album, moment: int
    ) -> None:
        self._evening, self._keeper, self._log, self._seating = evening, keeper, log, seating
        self._album, self._moment = album, moment
        self._question = evening.question.ask if evening.question else None

    @cached_property
    def public(self) -> Page:
        evening, seats = self._evening, self._keeper.kept.seats
        pages, table, left = pages_of(evening.activity, self._keeper), evening.table, evening.activity.left
        page = pages.public()
        resting = page.get("over") or evening.ended or not evening.seated
        return page | {
            "moment": self._moment,
            "album": self._album.games if resting else None,
            "game": pages.line(f"phones.game_{table.game}") if table.game else None,
            "clock": None if left is None else math.ceil(left),
            "paused": bool(evening.pause),
            "stopped": evening.ended,
            "aloud": evening.world.equipment.voice,
            "question": evening.question.said.text if evening.question else None,
            "captions": list(self._log.captions),
            "seats": [{"name": it, "colour": pages.colour(it), "taken": it in seats} for it in table.names],
            "gathering": pages.between_cards
            and (not table.names or any(it not in seats for it in table.names)),
        }

    def of(self, phone: str) -> Page:
        evening, seating, question = self._evening, self._seating, self._question
        name, page = seating.name_of(phone), dict(self.public)
        if self.may_speak(name):
            page["controls"] = self.controls(name)
            page["addressed"] = bool(question and name and question.player == name)
            page["typed"] = bool(question and self._asked(name) and question.speech is not Speech.NOTHING)
        if name is None:
            asking = next((it for it, claim in seating.claims.items() if claim.phone == phone), None)
            return page | {
                "asking": asking,
                "joining": seating.joining.get(phone),
                "refused": seating.refused.get(phone),
            }
        player, pages = evening.table.player(name), pages_of(evening.activity, self._keeper, name)
        rate = player.rate or evening.preferences.rate
        me = {"name": name, "colour": pages.colour(name), "by_ear": player.by_ear, "rate": rate}
        lines = self._log.lines(name, pages.key)
        own = {"me": me, "key": pages.key, "sheet": pages.sheet, "notice": self._log.notice(name, pages.key)}
        return page | pages.private(name, lines) | own | {"lines": lines}

    def may_speak(self, name: str | None) -> bool:
        """Until a game has begun, a phone needs no seat to answer the host."""
        return name is not None or not self._evening.seated

    def _asked(self, name: str | None) -> bool:
        return self._question is not None and self._question.player in (None, name)

    def controls(self, name: str | None) -> dict[str, list[Page]]:
        evening, table, world = self._evening, self._evening.table, self._evening.world
        tags = {"paused" if evening.pause else "playing"}
        if not (table.game or evening.question):
            tags.add("idle")
        if world.equipment.voice:
            tags.add("voice")
        pages = pages_of(evening.activity, self._keeper, name)
        if name:
            tags |= pages.tags(name)
            tags |= {"seated", "ear" if table.player(name).by_ear else "sight"}
            tags |= {"claimed"} if self._seating.claims else set()
        teams, channels = tuple(team.name for team in table.teams), tuple(available(world.equipment))
        claims, candidates = tuple(self._seating.claims), tuple(pages.candidates())
        choices = Choices(world.language, tuple(table.names), teams, channels, claims, name, candidates)
        moves = tuple((group.context, intent) for group in live_groups(evening) for intent in group.moves)
        asked = self._question.contexts if self._question and self._asked(name) else ()
        replies = tuple(
            (context, it) for context in asked for it in sorted(intents_of(world.language, context))
        )
        return controls(moves, replies, frozenset(tags), choices)
