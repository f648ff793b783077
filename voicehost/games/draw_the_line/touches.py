"""What a touch on a phone does in Draw the Line."""

from voicehost.conversation import pad_pages
from voicehost.conversation.flows import Flow, say
from voicehost.conversation.pages import Touch, card_note, note
from voicehost.core.calls import is_icon_number
from voicehost.core.meanings import Command
from voicehost.core.pad import numbered
from voicehost.core.pile import Seen
from voicehost.core.touches import Action
from voicehost.games.draw_the_line.pages import path_of, role_of
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Copied, Sketched
from voicehost.games.draw_the_line.sketch_edits import summary, with_new_line, with_point, without_last
from voicehost.language.pictures.calls import newest_stroke


def touch(game: DrawTheLine, touch: Touch) -> Flow:
    name, touched = touch.name, touch.touched
    role, page = role_of(game.state, name), game.state.pages[game.state.team_of(name)]
    tapped = touched.action is Action.TAP
    if touched.action is Action.ANSWER:
        if game.racing and role == "guesser":
            yield Command("guess", touch.heard)
    elif touched.action is Action.LOOK:
        if role == "sketcher" and (card := game.card):
            yield from game.record(*[] if game.state.word.seen else [Seen()])
            yield card_note(game.language, name, "phones.your_word", card)
    elif role == "guesser" and game.racing:
        before = game.state.word.copies.get(name, ())
        copy = pad_pages.copied(before, touched, game.state.numbers(game.state.team_of(name)))
        if (calls := touch.keeper.edit(name, touched.action, before, copy)) != before:
            yield from game.record(Copied(name, calls))
            yield note(name, *pad_pages.about_change(page, calls, touched))
    elif role == "sketcher" and not game.racing:
        yield from _ready(game, touch) if touched.action is Action.READY else _sketch(game, touch, page)
    elif role == "sketcher" and tapped and is_icon_number(touched.number):
        yield Command("team-number", touch.heard, {"number": str(touched.number)})
        if cell := dict(numbered(path_of(game.state, game.table, game.card, name))).get(touched.number):
            icon = game.page_of(name).icon_at(cell)
            words = {"icon": icon.name, "noise": icon.noises[0], "mime": icon.mime}
            yield note(name, game.language.line("by-ear.prompt", brief=False, number=touched.number, **words))
    elif tapped:
        yield note(name, *pad_pages.about_icon(page, touched.cell))


def _ready(game: DrawTheLine, touch: Touch) -> Flow:
    """D6: the race begins when every Sketcher is ready. One who has no phone says so aloud."""
    ready = touch.keeper.ready
    again = touch.name in ready
    ready.add(touch.name)
    if awaited := [name for name in game.sketchers if name not in ready]:
        unseated = [name for name in awaited if name not in touch.keeper.kept.seats]
        if not again:
            yield say("phones.ready_aloud" if unseated else "phones.ready", name=touch.name, names=unseated)
    else:
        ready.clear()
        yield Command("start", touch.heard)


def _sketch(game: DrawTheLine, touch: Touch, page: int) -> Flow:
    name, touched, card = touch.name, touch.touched, game.card
    before = path_of(game.state, game.table, card, name)
    path = {
        Action.TAP: with_point(before, touched.cell),
        Action.NEW_LINE: with_new_line(before),
        Action.RUB_OUT: without_last(before),
        Action.CLEAR: (),
        Action.READY_PATH: card.path if card and card.path else before,
    }.get(touched.action, before)
    if not game.state.word.dealt or (path := touch.keeper.edit(name, touched.action, before, path)) == before:
        return
    touch.keeper.ready.discard(name)
    yield from game.record(Sketched(game.state.team_of(name), path))
    line = game.language.line
    if touched.action is Action.NEW_LINE:
        yield note(name, line("by-ear.new_line"))
    elif touched.action is Action.READY_PATH:
        yield note(name, summary(game, path))
    elif touched.action is Action.TAP:
        # As it was drawn, which may not be the way that it is called.
        stroke, sound = newest_stroke(path)
        number = next((called for called, cell in numbered(path) if cell == touched.cell), None)
        icon = game.page_of(name).icon_at(touched.cell).name
        yield note(
            name, line("by-ear.placed", brief=not number, number=number, icon=icon, stroke=stroke), sound
        )
    else:
        yield note(name, *pad_pages.about_change(page, numbered(path), touched))
