"""Who has a private ear for this word, and what players by ear are offered and asked before the race."""

from voicehost.conversation.flows import Asking, Flow, say
from voicehost.core.equipment import Channel
from voicehost.games.draw_the_line.play import DrawTheLine


def has_ear(game: DrawTheLine, name: str) -> bool:
    """Whether the host can speak to this player alone, at any moment and with no fuss."""
    channel = game.table.player(name).channel
    return channel is Channel.PHONE or (game.secrets.can_prompt(name) and game.listener(channel) == name)


def welcome(game: DrawTheLine) -> Flow:
    """When the Sketchers have been invited. Play does not wait for the reply about a screen reader."""
    if game.by_ear(game.guessers):
        yield say("by-ear.offer_noises")
    if game.by_ear(game.table.names) and game.state.turns is None and not game.table.house.advanced:
        yield say("by-ear.offer_fair_race")
    if name := game.listener(Channel.SCREEN):
        yield from game.secrets.ask_about_screen(name)


def offer_paths(game: DrawTheLine) -> Flow:
    """The same words whether or not the card has a ready path, since that is part of the secret."""
    for name in game.by_ear(game.sketchers):
        yield say("by-ear.offer_paths" if has_ear(game, name) else "by-ear.offer_calling", name=name)


def hand_over_earpiece(game: DrawTheLine) -> Asking[bool]:
    """Once the Sketchers have the word. In the race, its check would hold up every team."""
    name = game.listener(Channel.EARPIECE)
    if name is None or game.secrets.is_open(name):
        return True
    return (yield from game.secrets.tell(name, game.language.line("by-ear.keep_earpiece")))
