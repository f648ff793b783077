"""A Guesser who plays by ear: the host is their pad."""

from collections.abc import Callable

from voicehost.conversation.flows import Flow, say
from voicehost.conversation.secrets import Strokes
from voicehost.conversation.structure import Move, Moves
from voicehost.core.calls import Calls, in_sound, is_icon_number, lines_of
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.meanings import Command
from voicehost.core.outputs import Say, Trace
from voicehost.core.pad import SIZE, pad
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Copied
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.geometry import path_in_shapes
from voicehost.language.words.numbers import number


def _calls(game: DrawTheLine, name: str) -> Calls:
    return game.state.word.copies.get(name, ())


def _for_guesser(act: Callable[[DrawTheLine, str, Command], Flow], *, explores: bool = False) -> Move:
    """A Sketcher may explore too, while making a path."""

    def move(game: DrawTheLine, command: Command) -> Flow:
        team, speaker = game.team_of(command), command.heard.speaker
        names = [it for it in game.by_ear(game.guessers) if team in (None, game.state.team_of(it))]
        if speaker in game.table.names:
            names = [speaker] if explores or speaker in game.guessers else []
        if len({game.state.team_of(name) for name in names}) > 1:
            yield say("by-ear.which_team", team=game.state.team_of(names[0]))
        elif names:
            yield from act(game, names[0], command)

    return move


def _answer(game: DrawTheLine, name: str, text: str, strokes: Strokes = ()) -> Flow:
    """In private where that is free, so as not to talk over the race; a hidden pad always is."""
    channel = game.table.player(name).channel
    free = game.racing and game.secrets.can_prompt(name) and game.listener(channel) == name
    hidden = game.racing and game.table.house.advanced
    if channel is Channel.PHONE or free or hidden or name in game.sketchers:
        yield from game.secrets.tell(name, text, strokes)
    else:
        yield Say(text)
        if strokes:
            yield Trace(strokes)


def _read_along(game: DrawTheLine, name: str, command: Command) -> Flow:
    place = number(command.slots["number"]) or 0
    if not 1 <= place <= SIZE:
        return (yield from _answer(game, name, game.language.line("by-ear.off_the_pad", size=SIZE)))
    cells = ((along, place - 1) if command.name == "row" else (place - 1, along) for along in range(SIZE))
    icons = ", ".join(game.page_of(name).icon_at(cell).name for cell in cells)
    yield from _answer(game, name, game.language.line(f"by-ear.{command.name}", number=place, icons=icons))


def _where_is(game: DrawTheLine, name: str, command: Command) -> Flow:
    if icon := pad().named(command.slots["icon"]):
        column, row = cell = game.page_of(name).cell_of(icon)
        words = {"icon": icon.name, "noise": icon.noises[0], "column": column + 1, "row": row + 1}
        yield from _answer(
            game, name, game.language.line("by-ear.icon_is", brief=False, **words), in_sound(((cell,),))
        )


def _no_icon(game: DrawTheLine, name: str, _: Command) -> Flow:
    yield from _answer(game, name, game.language.line("by-ear.no_icon"))


def _place(game: DrawTheLine, name: str, command: Command) -> Flow:
    called, icon = number(command.slots["number"]) or 0, pad().named(command.slots["icon"])
    if icon and is_icon_number(called) and game.racing:
        calls, cell = _calls(game, name), game.page_of(name).cell_of(icon)
        corrected = calls[:-1] if calls and calls[-1][0] == called else calls
        # An icon has one number (D4), so a correction holds wherever that number stands.
        yield from _draw(
            game, name, (*((n, cell if n == called else at) for n, at in corrected), (called, cell))
        )


def _back_to(game: DrawTheLine, name: str, command: Command) -> Flow:
    called, calls = number(command.slots["number"]) or 0, _calls(game, name)
    if called in dict(calls):
        yield from _draw(game, name, (*calls, (called, dict(calls)[called])))
    else:
        yield from _answer(game, name, game.language.line("by-ear.not_placed", number=called))


def _draw(game: DrawTheLine, name: str, calls: Calls) -> Flow:
    yield from game.record(Copied(name, calls))
    (called, cell), (words, strokes) = calls[-1], last_stroke(calls)
    brief, icon = game.table.player(name).brief, game.page_of(name).icon_at(cell).name
    text = game.language.line("by-ear.placed", brief=brief, number=called, icon=icon, stroke=words)
    yield from _answer(game, name, text, strokes)


def _rub_out(game: DrawTheLine, name: str, _: Command) -> Flow:
    calls, line = _calls(game, name), game.language.line
    if calls:
        yield from game.record(Copied(name, calls[:-1]))
    yield from _answer(
        game, name, line("by-ear.rubbed_out", number=calls[-1][0]) if calls else line("by-ear.empty_path")
    )


def _my_drawing(game: DrawTheLine, name: str, _: Command) -> Flow:
    path = lines_of(_calls(game, name))
    text = path_in_shapes(path) if path else game.language.line("by-ear.empty_path")
    yield from _answer(game, name, text, in_sound(path))


def _their_drawing(game: DrawTheLine, command: Command) -> Flow:
    """D16: open pads are there for all to hear."""
    team = command.slots["team"]
    path = lines_of(max((_calls(game, name) for name in game.state.guessers(team)), key=len))
    if game.table.house.advanced:
        yield say("by-ear.pads_hidden")
    elif not path:
        yield say("by-ear.pad_on_paper", team=team)
    else:
        yield from (Say(path_in_shapes(path)), Trace(in_sound(path)))


def trace_reveal(game: DrawTheLine, card: Card) -> Flow:
    """Those who cannot look at the pads hear what was being drawn."""
    state = game.state
    teams = sorted(state.playing, key=lambda team: not game.by_ear(state.guessers(team)))
    sketch = next((path for team in teams if any(path := state.word.sketches.get(team, ()))), ())
    if (sketch or card.path) and game.by_ear(game.table.names):
        yield say(
            "by-ear.was_drawn" if sketch else "by-ear.could_be_drawn",
            shapes=path_in_shapes(sketch or card.path),
        )
        yield Trace(in_sound(sketch or card.path))


PAD_BY_EAR = Moves(
    "pad-by-ear",
    {
        "row": _for_guesser(_read_along, explores=True),
        "column": _for_guesser(_read_along, explores=True),
        "where-is": _for_guesser(_where_is, explores=True),
        "place": _for_guesser(_place),
        "no-icon": _for_guesser(_no_icon),
        "back-to": _for_guesser(_back_to),
        "rub-out": _for_guesser(_rub_out),
        "my-drawing": _for_guesser(_my_drawing),
        "their-drawing": _their_drawing,
    },
    when=lambda game: game.by_ear(game.guessers),
)
