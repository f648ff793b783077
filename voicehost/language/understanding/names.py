"""The ways in which players and teams are called."""

from dataclasses import replace
from functools import lru_cache

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect
from voicehost.core.table import Table
from voicehost.core.text import normal
from voicehost.language.understanding.slots import listed
from voicehost.language.words.numbers import spoken


def _ways(language: Language, key: str, names: list[str]) -> dict[str, str]:
    seats = {
        normal(language.line(key, number=said)): name
        for seat, name in enumerate(names, 1)
        for said in (seat, spoken(seat))
    }
    return seats | {normal(name): name for name in names if normal(name)}


@lru_cache(maxsize=8)
def players_called(language: Language, table: Table) -> dict[str, str]:
    """Each way to call a player, and whom it means. A real name wins over another's sound-alike."""
    joining = listed(language, "between") | listed(language, "articles")  # these would be in every list
    sounds = {it: player.name for player in table.players for it in player.sounds_like if it not in joining}
    return sounds | _ways(language, "common.seat", table.names)


@lru_cache(maxsize=8)
def teams_called(language: Language, table: Table) -> dict[str, str]:
    names = [team.name for team in table.teams]
    plurals = {normal(language.line("common.team_plural", team=name)): name for name in names if normal(name)}
    return plurals | _ways(language, "common.team_seat", names)


@lru_cache(maxsize=8)
def with_names(expect: Expect, table: Table) -> Expect:
    players, teams = players_called(expect.language, table), teams_called(expect.language, table)
    return replace(expect, names=tuple(players), teams=tuple(teams), called=tuple((teams | players).items()))
