"""voicehost deck check FILE"""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.language.words.deck_check import Lacks, check_deck
from voicehost.storage.decks.deck import read_with_notes
from voicehost.system.home import home

_FIELDS = ("answer", "kind", "hint", "synonyms", "lookalikes", "side", "number")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    check = actions.add_parser("check", help=line("deck.help_check"), description=line("deck.help_check"))
    check.add_argument("file", type=Path, metavar="FILE", help=line("deck.help_file"))
    check.add_argument("--json", action="store_true", help=line("deck.help_json"))
    check.add_argument("--model", type=Path, metavar="FOLDER", help=line("deck.help_model"))


def run(options: argparse.Namespace) -> int:
    deck, notes = read_with_notes(options.file)
    lacks, skipped = _recogniser(options.model)
    findings = check_deck(deck, lacks)
    if options.json:
        report = {
            "name": deck.name,
            "edition": deck.edition,
            "cards": [{field: getattr(card, field) for field in _FIELDS} for card in deck.cards],
            "findings": [asdict(finding) for finding in findings],
            "notes": notes + skipped,
        }
        print(json.dumps(report))
        for note in notes + skipped:
            print(note, file=sys.stderr)
        return 0
    print(line("deck.summary", name=deck.name, count=len(deck.cards), edition=deck.edition))
    for text in (*notes, *(finding.text for finding in findings), *skipped):
        print(text)
    print(line("deck.warnings", count=len(findings)) if findings else line("deck.clean"))
    return 0


def _recogniser(chosen: Path | None) -> tuple[Lacks | None, list[str]]:
    """What the speech model lacks, if one is at hand; otherwise why that check is skipped."""
    from voicehost.hearing.model import load_model
    from voicehost.hearing.recognisers.vosk_download import NAME, find_model

    if not (chosen or os.environ.get("VOICEHOST_MODEL") or (home() / "models" / NAME).is_dir()):
        return None, [line("deck.no_model")]  # finding one would download it
    try:
        return load_model(find_model(chosen, print)).lacks, []
    except Problem as problem:
        if chosen:
            raise
        return None, [line("deck.bad_model", cause=problem)]
