"""A Guesser who plays by ear: the host is their pad."""

from collections.abc import Callable

from voicehost.conversation import pad_by_ear
from voicehost.conversation.flows import Asking, Flow, Prompt, say
from voicehost.conversation.secrets import Strokes
from voicehost.conversation.structure import Move, Moves
from voicehost.core.calls import Calls, in_sound, is_icon_number, lines_of, next_number, placed
from voicehost.core.card import Card, Cell, Path
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Say, Trace
from voicehost.core.pad import pad
from voicehost.core.records import Reseated
from voicehost.games.draw_the_line.ears import has_ear
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.progress import copy_of
from voicehost.games.draw_the_line.rules import Copied
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.cells import cell_aloud
from voicehost.language.pictures.paths import drawing_in_shapes, path_in_shapes
from voicehost.language.words.matching import match
from voicehost.language.words.numbers import number

_UNMISTAKEN = 0.92  # the confidence from which a spoken icon is not named back


def _calls(game: DrawTheLine, name: str) -> Calls:
    return game.state.word.copies.get(name, ())


def _askers(game: DrawTheLine, command: Command, among: list[str]) -> list[str]:
    """The speaker if known, or else those by ear who may have spoken."""
    team, speaker = game.team_of(command), command.heard.speaker
    if speaker in game.table.names:
        return [name for name in among if name == speaker]
    return [name for name in game.by_ear(among) if team in (None, game.state.team_of(name))]


def _for_guesser(act: Callable[[DrawTheLine, str, Command], Flow]) -> Move:
    def move(game: DrawTheLine, command: Command) -> Flow:
        names = _askers(game, command, game.guessers)
        if len({game.state.team_of(name) for name in names}) > 1:
            yield say("by-ear.which_team", team=game.state.team_of(names[0]))
        elif names:
            yield from act(game, names[0], command)

    return move


def _answer(game: DrawTheLine, name: str, text: str, strokes: Strokes = ()) -> Flow:
    """In private where that is free, so as not to talk over the race; a hidden pad wherever it can be."""
    free = game.secrets.is_open(name) and (game.racing or name in game.sketchers)
    hidden = game.racing and game.table.house.advanced
    if game.table.player(name).channel is Channel.PHONE or (has_ear(game, name) and (free or hidden)):
        yield from game.secrets.tell(name, text, strokes)
    else:
        yield from (Say(text), Trace(strokes)) if strokes else [Say(text)]


def _explore(game: DrawTheLine, command: Command) -> Flow:
    """Anyone may: a Sketcher making a path, or a team that waits for its turn."""
    names = _askers(game, command, game.guessers if game.racing else []) or _askers(
        game, command, game.table.names
    )
    if len({game.page_of(name) for name in names}) > 1:
        yield say("by-ear.which_team", team=game.state.team_of(names[0]))
    elif names:
        text, strokes = pad_by_ear.EXPLORING[command.name](game.language, game.page_of(names[0]), command)
        yield from [Say(text)] if names[1:] else _answer(game, names[0], text, strokes)


def _quiz(game: DrawTheLine, _: Command) -> Flow:
    if game.racing:
        yield say("by-ear.quiz_later")
    else:
        yield from pad_by_ear.quiz(game.secrets.dice)
        yield Prompt()


def _due(game: DrawTheLine, name: str) -> int:
    """The Sketcher's last number if that is yet to be placed, or else the next."""
    done = [called for called, _ in _calls(game, name)]
    called = game.state.numbers(game.state.team_of(name))[-1:]
    return called[0] if called and called[0] not in done else next_number(done)


def _is_the_word(game: DrawTheLine, heard: Utterance) -> bool:
    """A user's deck may hold an icon's name."""
    return bool(game.card and match(heard.text, game.card).correct)


def _place(game: DrawTheLine, name: str, command: Command) -> Flow:
    if "number" not in command.slots and game.racing and _is_the_word(game, command.heard):
        yield Command("guess", command.heard)
        return
    called = number(command.slots["number"]) or 0 if "number" in command.slots else _due(game, name)
    cell, line = pad_by_ear.cell_meant(game.page_of(name), command), game.language.line
    sure = command.heard.confidence >= _UNMISTAKEN and "words" not in command.slots
    if not game.racing:
        yield from _answer(game, name, line("by-ear.not_racing"))
    elif not is_icon_number(called):
        yield from _answer(game, name, line("by-ear.no_number", number=called))
    elif cell is None:
        yield from _answer(game, name, line("by-ear.no_icon"))
    else:
        yield from _put(game, name, called if "number" in command.slots else None, cell, sure=sure)


def overhear(game: DrawTheLine, heard: Utterance) -> Asking[bool]:
    """From a Guesser who is known to have spoken, an icon's name or noise alone places it."""
    icon, name = pad().named(heard.text), heard.speaker
    if icon is None or name is None or name not in game.by_ear(game.guessers):
        return False
    if _is_the_word(game, heard):
        return False
    yield from _put(game, name, None, game.page_of(name).cell_of(icon), sure=heard.confidence >= _UNMISTAKEN)
    return True


def _put(game: DrawTheLine, name: str, called: int | None, cell: Cell, *, sure: bool) -> Flow:
    """An icon has one number (D4): naming it again is a return, and another icon for it is a correction."""
    calls = before = _calls(game, name)
    has, icon = next((it for it, at in calls if at == cell), None), game.page_of(name).icon_at(cell).name
    called = called or has or _due(game, name)
    if has and called not in dict(calls):
        return (yield from _answer(game, name, game.language.line("by-ear.taken", icon=icon, number=has)))
    if called not in dict(calls):
        calls = placed(calls, called, cell)
    elif dict(calls)[called] != cell:
        calls = tuple((it, cell if it == called else at) for it, at in calls)
    elif calls[-1][0] != called:
        calls = (*calls, (called, cell))
    yield from game.record(Copied(name, calls))
    words, strokes = last_stroke(calls[: max(at for at, (it, _) in enumerate(calls, 1) if it == called)])
    brief = game.table.player(name).brief
    # A line that simply goes on needs no number, and an icon that was clearly heard no name.
    goes_on = bool(before) and calls[:-1] == before
    key = "by-ear.placed_icon" if goes_on and not (sure or brief) else "by-ear.placed"
    text = game.language.line(key, brief=brief or goes_on, number=called, icon=icon, stroke=words)
    yield from _answer(game, name, text, () if brief else strokes)


def _back_to(game: DrawTheLine, name: str, command: Command) -> Flow:
    called = number(command.slots["number"]) or 0
    if cell := dict(_calls(game, name)).get(called):
        yield from _put(game, name, called, cell, sure=True)
    else:
        yield from _answer(game, name, game.language.line("by-ear.not_placed", number=called))


def _recall(game: DrawTheLine, name: str, command: Command) -> Flow:
    """A number's icon and cell; with none named, the last."""
    calls, line = _calls(game, name), game.language.line
    called = number(command.slots.get("number", "")) or next((it for it, _ in reversed(calls)), 1)
    if cell := dict(calls).get(called):
        icon = game.page_of(name).icon_at(cell).name
        text = line("by-ear.recalled", number=called, icon=icon, cell=cell_aloud(cell))
    else:
        text = line("by-ear.not_placed", number=called)
    yield from _answer(game, name, text)


def _rub_out(game: DrawTheLine, name: str, _: Command) -> Flow:
    calls, line = _calls(game, name), game.language.line
    if calls:
        yield from game.record(Copied(name, calls[:-1]))
    yield from _answer(
        game, name, line("by-ear.rubbed_out", number=calls[-1][0]) if calls else line("by-ear.empty_path")
    )


def _in_shapes(path: Path, card: Card | None) -> str:
    return drawing_in_shapes(path, card) if card else path_in_shapes(path)


def _my_drawing(game: DrawTheLine, name: str, _: Command) -> Flow:
    path = lines_of(_calls(game, name))
    yield from _answer(game, name, _in_shapes(path, game.card), in_sound(path))


def _their_drawing(game: DrawTheLine, command: Command) -> Flow:
    """D16: open pads are there for all to hear."""
    team = command.slots["team"]
    path = lines_of(copy_of(game, team))
    if game.table.house.advanced:
        yield say("by-ear.pads_hidden")
    elif not path:
        yield say("by-ear.pad_on_paper", team=team)
    else:
        yield from (Say(_in_shapes(path, game.card)), Trace(in_sound(path)))


def _terse(game: DrawTheLine, command: Command) -> Flow:
    table, names, brief = game.table, _askers(game, command, game.table.names), command.name == "terse"
    for name in names:
        table = table.with_player(name, brief=brief)
    if names:
        yield from (Reseated(table), say("by-ear.terse" if brief else "by-ear.not_terse", names=names))


def trace_reveal(game: DrawTheLine, card: Card) -> Flow:
    """Those who cannot look at the pads hear what was being drawn."""
    state = game.state
    teams = sorted(state.playing, key=lambda team: not game.by_ear(state.guessers(team)))
    sketch = next((path for team in teams if any(path := state.word.sketches.get(team, ()))), ())
    if (sketch or card.path) and game.by_ear(game.table.names):
        shapes = drawing_in_shapes(sketch or card.path, card)
        yield say("by-ear.was_drawn" if sketch else "by-ear.could_be_drawn", shapes=shapes)
        yield Trace(in_sound(sketch or card.path))


PAD_BY_EAR = Moves(
    "pad-by-ear",
    {
        **dict.fromkeys(pad_by_ear.EXPLORING, _explore),
        "quiz": _quiz,
        "place": _for_guesser(_place),
        "back-to": _for_guesser(_back_to),
        "recall": _for_guesser(_recall),
        "rub-out": _for_guesser(_rub_out),
        "my-drawing": _for_guesser(_my_drawing),
        "their-drawing": _their_drawing,
        "terse": _terse,
        "not-terse": _terse,
    },
    when=lambda game: game.by_ear(game.table.names),
)
