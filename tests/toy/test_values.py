"""A game and a language are values: new ones play with no edit to the product."""

import re
import shutil

from tests.support.table import Sitting, listen_up, sit
from tests.toy.game import LADDER, LANGUAGE
from voicehost.conversation.structure import Games
from voicehost.core.grammar import ENGLISH, Language
from voicehost.storage.journal import Journal


def test_a_third_game_is_played_saved_and_resumed(home):
    world = {"games": Games((LADDER,)), "language": LANGUAGE}
    first, journal = sit("toy", ["Ada", "Ben"], **world).play("Ben climbs"), Journal(home, world["games"])
    assert first.said == "Ben is on rung 1. Who climbs?"
    for reply in first.replies:
        journal.save(reply)
    later = Sitting(**world)
    later.take(later.host.resume(Journal(home, world["games"]).reopen()))
    assert later.scores == {"Ada": 0, "Ben": 1}
    assert later.play("Ada climbs", "Ben climbs").events("game_over") == [{"winners": ["Ben"]}]


def backwards(text):
    """Each word of each quoted sentence, but not its marks."""

    def turned(sentence):
        return re.sub(
            r"\{[^}]*\}|<[^>]*>|([A-Za-z]+)", lambda it: it[1][::-1] if it[1] else it[0], sentence[0]
        )

    return re.sub(r'(?m)^"[^"\n]*" =|("(?:[^"\\\n]|\\.)*")', lambda it: turned(it) if it[1] else it[0], text)


def test_a_turn_is_played_in_a_language_that_runs_backwards(tmp_path):
    shutil.copytree(ENGLISH.folders[0], tmp_path / "xx", ignore=shutil.ignore_patterns("*.txt", "examples"))
    for file in (*tmp_path.glob("xx/*/hear/*.toml"), *tmp_path.glob("xx/*/say/*.toml")):
        file.write_text(backwards(file.read_text("utf-8")), "utf-8")
    game = listen_up(language=Language("xx", (tmp_path / "xx",)))
    assert game.play("Ada: ready").prompt == ("ready", "Ada")
    game.play("Ada: ydaer", "Ada: referee, dehsinif", "Cleo syas kite", "Ben sessap")
    assert game.scores == {"Ada": 1, "Ben": 0, "Cleo": 1}
    assert "Ben sdael" in game.said
    assert game.play("Zed: ydaer").told("problems.not_playing", name="Zed")
    assert not {"leads", "card", "right", "gets", "playing"} & set(re.findall("[a-z]+", game.public))
