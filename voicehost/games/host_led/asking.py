"""What a player may ask the host in the middle of a card: about its shapes, or about the pad."""

from voicehost.conversation import pad_by_ear, picture_by_ear
from voicehost.conversation.flows import Flow, Prompt, say
from voicehost.conversation.pad_by_ear import Told
from voicehost.conversation.structure import Move, Moves
from voicehost.core.meanings import Command
from voicehost.core.outputs import Say, Trace
from voicehost.core.pad import numbered, pad
from voicehost.games.host_led.play import Led
from voicehost.language.pictures.cells import cell_aloud
from voicehost.language.words.numbers import number


def tell(told: Told) -> Flow:
    yield Say(told[0])
    if told[1]:
        yield Trace(told[1])


def hint(game: Led, _: Command) -> Flow:
    yield say("draw-the-line.hint", hint=game.card.hint) if game.card.hint else say("led.no_hint")


def so_far(game: Led, _: Command) -> Flow:
    yield from tell(game.style.so_far(game.card, game.state.step))


def _where_shape(game: Led, command: Command) -> Flow:
    state = game.state
    yield from tell(
        picture_by_ear.where_is(game.language, game.card, command, state.furthest, exact=state.exact)
    )


def _trace(game: Led, _: Command) -> Flow:
    strokes = picture_by_ear.traced(game.card, game.state.furthest, exact=game.state.exact)
    yield from tell((game.language.line("by-ear.so_far"), strokes))


def _explore(game: Led, command: Command) -> Flow:
    yield from tell(pad_by_ear.EXPLORING[command.name](game.language, pad().pages[0], command))


def _quiz(game: Led, _: Command) -> Flow:
    yield from pad_by_ear.quiz(game.secrets.dice)
    yield Prompt()


def _check(game: Led, command: Command) -> Flow:
    """The host has named each icon already, so "one is moo" is checked, and is no guess."""
    page, given = pad().pages[0], numbered(game.card.path)[: game.state.furthest]
    called = number(command.slots.get("number", "")) or given[-1][0]
    if (cell := dict(given).get(called)) is None:
        yield say("led.not_called", number=called)
        return
    icon = page.icon_at(cell)
    key = "led.placed_right" if pad_by_ear.cell_meant(page, command) == cell else "led.placed_wrong"
    yield say(key, number=called, icon=icon.name, noise=icon.noises[0], cell=cell_aloud(cell))


def groups(restyle: Move, again: Move, back: Move) -> tuple[Moves, ...]:
    """The moves that change the step are the phase's own."""
    shapes = {"exact": restyle, "short-steps": restyle, "where-shape": _where_shape, "trace-shapes": _trace}
    on_the_pad = {"quiz": _quiz, "place": _check, "back-to": again, "rub-out": back, "my-drawing": so_far}
    return (
        Moves("shapes", shapes, when=lambda game: game.style.freehand),
        Moves(
            "pad-by-ear",
            {**dict.fromkeys(pad_by_ear.EXPLORING, _explore), **on_the_pad},
            when=lambda game: not game.style.freehand,
        ),
    )
