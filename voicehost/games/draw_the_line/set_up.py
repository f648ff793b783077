"""Teams and pads for a new game of Draw the Line."""

from dataclasses import replace

from voicehost.conversation.flows import Ask, Flow, say
from voicehost.conversation.naming import players_in
from voicehost.conversation.released_set_up import change, reply_in, says_yes
from voicehost.conversation.structure import Activity
from voicehost.core.equipment import Channel
from voicehost.core.grammar import Language
from voicehost.core.meanings import Meaning
from voicehost.core.seats import Renamed
from voicehost.core.table import Table, Team
from voicehost.core.text import normal
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.dictation import dictate
from voicehost.games.draw_the_line.play import DrawTheLine


def free_colours(language: Language, table: Table) -> list[str]:
    taken = {normal(name) for name in (*table.names, *(team.name for team in table.teams))}
    colours = [it for it in language.toml("say/setup")["colours"] if normal(it) not in taken]
    return colours + [language.line("common.team_seat", number=it) for it in range(1, rules.MOST_TEAMS + 1)]


def make_teams(language: Language, table: Table) -> Table:
    """Neighbours in the list are teammates, and the last teams take in whoever is over (D1)."""
    names, count = table.names, min(len(table.names) // 2, rules.MOST_TEAMS)
    pairs, teams = 3 * count - len(names), []
    for place, colour in enumerate(free_colours(language, replace(table, teams=()))[:count]):
        size = 2 if place < pairs else 3
        teams.append(Team(colour, tuple(names[:size])))
        names = names[size:]
    return replace(table, teams=tuple(teams))


def introduce(table: Table) -> Flow:
    if any(player.channel is not Channel.PHONE for player in table.players):
        yield say("setup.pads")


def team_names(game: Activity) -> Flow:
    assert isinstance(game, DrawTheLine)

    def read(meaning: Meaning) -> str | None:
        taken = {normal(name) for name in (*game.table.names, *game.state.scores)}
        names = (it.name for it in players_in(game.evening, meaning))
        return next((name for name in names if normal(name) not in taken), None)

    if not (yield from says_yes(game.evening)):
        for team in game.table.teams:
            yield from game.record(Renamed(team.name, (yield Ask(None, "name", read, unasked=True))))
        yield from game.go_on()


def pads_and_sides(game: Activity) -> Flow:
    evening, settled = game.evening, game.evening.world.presets.house
    if not (yield from says_yes(evening)) and (yield from says_yes(evening)):
        yield from dictate()
    if "side" not in settled:
        side = (yield from reply_in(evening, "choose-side")).slots["side"]
        yield from change(game, game.table.with_rules(side=side))
    if "advanced" not in settled:
        advanced = yield from says_yes(evening)
        yield from change(game, game.table.with_rules(advanced=advanced))
    if "take-turns" not in settled and 0 < evening.world.equipment.microphones < len(game.table.teams):
        take_turns = yield from says_yes(evening)
        yield from change(game, game.table.with_rules(take_turns=take_turns))
