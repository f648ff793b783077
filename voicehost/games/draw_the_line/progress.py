"""How far a team has got, by all that the host knows: numbers heard, prompts given and icons placed."""

from voicehost.core.calls import Calls, lines_of
from voicehost.core.card import Path
from voicehost.core.pad import numbered
from voicehost.core.path import corners
from voicehost.games.draw_the_line.pages import place_in
from voicehost.games.draw_the_line.play import DrawTheLine


def own_path(game: DrawTheLine, team: str) -> Path:
    return game.state.word.sketches.get(team, ())


def path_to_call(game: DrawTheLine, team: str) -> Path:
    """The ready path, for a Sketcher who has made none."""
    own = own_path(game, team)
    return own if any(own) or game.card is None else game.card.path


def steps_prompted(game: DrawTheLine, team: str) -> list[int]:
    return [prompt.step for prompt in game.state.word.prompts if prompt.team == team]


def step_heard(game: DrawTheLine, team: str) -> int:
    """The step that the Sketcher's own numbers have reached; -1 before the first."""
    return place_in(numbered(path_to_call(game, team)), game.state.numbers(team))


def copy_of(game: DrawTheLine, team: str) -> Calls:
    return max((game.state.word.copies.get(name, ()) for name in game.state.guessers(team)), key=len)


def _accounts(game: DrawTheLine, team: str) -> tuple[list[int], ...]:
    given, heard = max(steps_prompted(game, team), default=-1), step_heard(game, team)
    if 0 <= heard == given - 1:
        given = heard  # a Sketcher who is being heard has yet to call the newest prompt
    prompted = numbered(path_to_call(game, team))[: given + 1]
    return game.state.numbers(team), *([it for it, _ in calls] for calls in (copy_of(game, team), prompted))


def latest_number(game: DrawTheLine, team: str) -> int | None:
    furthest = max(_accounts(game, team), key=lambda numbers: max(numbers, default=0))
    return furthest[-1] if furthest else None


def corners_used(game: DrawTheLine, team: str) -> int:
    """A whole turn's score. An icon that the Guesser's line runs straight through is free."""
    copy = copy_of(game, team)
    turning = {cell for line in lines_of(copy) for cell in corners(line)}
    passed = {called for called, cell in copy if cell not in turning}
    return len({called for numbers in _accounts(game, team) for called in numbers} - passed)
