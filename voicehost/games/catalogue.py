"""The one list of games."""

from dataclasses import replace

from voicehost.conversation.structure import Games, GameSpec
from voicehost.games.draw_the_line.spec import DRAW_THE_LINE
from voicehost.games.host_led.spec import host_led
from voicehost.games.host_led.styles import PATHS, PICTURES, Style
from voicehost.games.listen_up.spec import LISTEN_UP


def _led(spec: GameSpec, style: Style) -> GameSpec:
    led = host_led(spec.id, style)
    return replace(spec, led=led, practice=led.practice)


GAMES = Games((_led(LISTEN_UP, PICTURES), _led(DRAW_THE_LINE, PATHS)))
