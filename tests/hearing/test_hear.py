"""voicehost hear, and the loading of the model."""

import json
import tempfile

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.voices import RATE, speak
from voicehost.cli import main
from voicehost.core.problem import Problem
from voicehost.hearing.model import load_model


@pytest.fixture
def hear(model_path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOICEHOST_MODEL", str(model_path))

    def run(*arguments):
        return main(["hear", *arguments]), *capsys.readouterr()

    return run


def record(path, text, rate=RATE):
    samples = soxr.resample(np.pad(speak(text), RATE // 2), RATE, rate)
    soundfile.write(path, np.stack([samples, samples], axis=1), rate)


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t")])
@pytest.mark.slow
def test_a_list_gives_a_result_for_each_case_in_order(hear, tmp_path, encoding, separator):
    cases = [
        ("it's a banana", "guess", "Banana", "correct"),
        ("guitar", "guess", "banana", "wrong"),
        ("hang on a second", "guess", "banana", "again"),
        ("one hundred and three", "number", "", 103),
        ("banana", "number", "", None),
        ("yes", "yes-no", "", "yes"),
        ("draw a circle, finished", "describing", "banana", ["finished"]),
        ("referee, pause", "describing", "", ["command"]),
        ("it looks like an elephant", "describing", "banana", ["foul"]),
    ]
    (tmp_path / "set").mkdir()
    rows = ["File,Expect,Answer"]
    for number, (text, expect, answer, _) in enumerate(cases):
        record(tmp_path / "set" / f"{number}.flac", text, 44100)
        rows.append(f"{number}.flac,{expect},{answer}")
    (tmp_path / "set" / "cases.csv").write_text("\n".join([*rows, "", ""]).replace(",", separator), encoding)
    status, out, _ = hear("--list", "set/cases.csv", "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert results[1] == {"file": "1.flac", "heard": "guitar", "result": "wrong"}
    assert [one["result"] for one in results] == [case[-1] for case in cases]


@pytest.mark.slow
def test_plain_output_and_a_word_that_the_model_lacks(hear):
    soundfile.write("empty.wav", np.zeros(0), RATE)
    status, out, err = hear("empty.wav", "--expect", "guess", "--answer", "zorblax")
    assert (status, out) == (0, "empty.wav: heard nothing. Result: again.\n")
    assert 'lacks "zorblax"' in err


@pytest.mark.parametrize(
    ("arguments", "listed", "message"),
    [
        ("", b"", "either sound files"),
        ("a.wav", b"", "either sound files"),
        ("a.wav --list cases.csv", b"", "either sound files"),
        ("a.wav --expect guess", b"", "--answer"),
        ("a.wav --expect number", b"", "a.wav"),
        ("cases.csv --expect number", b"words", "cases.csv"),
        ("--list other.csv", b"", "cannot be read"),
        ("--list .", b"", "cannot be read"),
        ("--list cases.csv", b"", "not a list"),
        ("--list cases.csv", b"\x00\x01\xff", "not a list"),
        ("--list cases.csv", b"name,kind\na.wav,guess", "not a list"),
        ("--list cases.csv", b"file,expect\n\na.wav,song", "Line 3"),
        ("--list cases.csv", b"file,expect\na.wav,guess", "no answer"),
        ("--list cases.csv", b"file,expect\n,number", "names no file"),
        ("--list cases.csv", b"file,expect\na.wav,number", "a.wav"),
    ],
)
def test_bad_input_gets_one_sentence(hear, tmp_path, arguments, listed, message):
    (tmp_path / "cases.csv").write_bytes(listed)
    status, out, err = hear(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ((), "not_a_model"),
        (("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLG.fst"), "no_grammars"),
        (("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLr.fst"), "broken_model"),
    ],
)
def test_folders_that_will_not_do(tmp_path, capfd, files, key):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    with pytest.raises(Problem) as raised:
        load_model(tmp_path)
    assert raised.value.key == f"hearing.{key}"
    assert capfd.readouterr() == ("", "")


def test_loading_is_quiet_writes_nothing_and_needs_no_temporary_folder(model_path, monkeypatch, capfd):
    def listing():
        return {path: path.stat().st_mtime_ns for path in model_path.rglob("*")}

    before = listing()
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(model_path / "no" / "such" / "folder"))
        model = load_model(model_path)
    assert model.lacks(["Ice Cream", "moon", "zorblax", "red zorblax"]) == {"zorblax", "red zorblax"}
    assert (listing(), capfd.readouterr()) == (before, ("", ""))
