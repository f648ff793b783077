"""The talk that the manual shows is what the host really says."""

import re

from tests.conftest import ROOT
from tests.support.command import typed

DECK = "answer,kind,hint\ntent,drawing,Camping\nkite,drawing,Toys\ncastle,drawing,Buildings\n"


def test_the_host_says_what_the_page_shows(tmp_path):
    rows = re.findall(
        r"^\| (\w+) \| (.*) \|$", (ROOT / "docs" / "evening.md").read_text("utf-8"), re.MULTILINE
    )
    lines = [words if who == "Someone" else f"{who}: {words}" for who, words in rows if who != "Host"]
    (deck := tmp_path / "deck.csv").write_text(DECK)
    events = typed("--deck", deck, "--in-order", "--secrets", "whisper", lines=lines).events
    said = " ".join(it["text"] for it in events if it["event"] == "say")
    assert said == " ".join(words.strip("*") for who, words in rows if who == "Host")
    assert events[-1]["expects"] == "choice"
