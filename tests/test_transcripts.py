"""One whole transcript for each game and way of starting, with what it saved.

A script's `# command` lines start the host. After a wanted change, run with REWRITE=1 and read the diff.
"""

import os
import re
from pathlib import Path

import pytest

from tests.support.command import DECK, typed

FOLDER = Path(__file__).parent / "transcripts"


def transcript(script, deck, home):
    _, *parts = re.split(r"^# (.*)\n", script, flags=re.MULTILINE)
    for command, lines in zip(parts[::2], parts[1::2], strict=True):
        cards = () if "--built-in" in command else ("--deck", deck)
        arguments = command.removesuffix(" --built-in").split()
        yield typed(*arguments, *cards, "--in-order", "--seed", 0, lines=lines.splitlines()).printed
    for game in sorted(home.glob("games/*")):
        opening, _, moves = game.read_text("utf-8").partition("\n")
        yield moves if "--built-in" in script else f"{opening}\n{moves}"
    yield (home / "settings.json").read_text("utf-8").replace("\n", "") + "\n"


@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_a_script_gives_its_transcript(script, tmp_path, home):
    deck, wanted = tmp_path / "deck.csv", script.with_suffix(".jsonl")
    deck.write_text(DECK)
    got = "".join(transcript(script.read_text("utf-8"), deck, home))
    if os.environ.get("REWRITE"):
        wanted.write_text(got, "utf-8")
    assert got.splitlines() == wanted.read_text("utf-8").splitlines()
