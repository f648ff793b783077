"""The first release asked more questions at set-up, and scripts that answer them must keep working.

The questions are no longer put. But as long as the typed lines after the names answer them, in their
order, each reply has its effect on the game that has just opened.
"""

from dataclasses import replace

from voicehost.conversation.flows import Ask, Asking, Flow, say
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Activity, Evening
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command, Expect, Meaning
from voicehost.core.records import Reseated
from voicehost.core.table import Table
from voicehost.language.understanding.meaning import plain_form
from voicehost.language.understanding.names import with_names


def reply_in(evening: Evening, context: str) -> Asking[Command]:
    """If the next line is no such reply, the flow ends here."""
    expect = Expect((context,), wake_word=evening.preferences.wake_word, language=evening.world.language)

    def read(meaning: Meaning) -> Command | None:
        return plain_form(meaning.heard, with_names(expect, evening.table))

    reply: Command = yield Ask(None, "choice", read, unasked=True)
    return reply


def says_yes(evening: Evening) -> Asking[bool]:
    return (yield from reply_in(evening, "yes-no")).name == "yes"


def change(game: Activity, table: Table) -> Flow:
    if table != game.table:
        yield Reseated(table)
        yield from game.phase.reseated(game)


def take_replies(evening: Evening, *, by_ear: bool) -> Flow:
    game, spec = evening.activity, evening.world.games.of(evening.table)
    if not game.saved or game.table.house.host_leads:
        return
    if by_ear and not all(it.by_ear for it in game.table.players):
        names = (yield from reply_in(evening, "several")).among(game.table.names)
        players = (replace(it, by_ear=it.by_ear or it.name in names) for it in game.table.players)
        yield from change(game, replace(game.table, players=tuple(players)))
    yield from spec.early_replies(game)
    if evening.world.presets.channel is None:
        channel = None
        while channel not in available(evening.world.equipment):
            channel = Channel((yield from reply_in(evening, "choose-channel")).slots["channel"])
        yield from change(game, game.table.with_everyone(channel=channel))
    yield from spec.late_replies(game)
    if (yield from says_yes(evening)):
        yield say(f"rules.{game.table.game}")
