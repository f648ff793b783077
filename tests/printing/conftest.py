import pytest

from voicehost.cli import main


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    """Runs `voicehost print`, and gives the file that it says it wrote, or else its refusal."""
    monkeypatch.chdir(tmp_path)

    def printed(*arguments, deck=None):
        if deck is not None:
            name = "ours.toml" if "[[cards]]" in deck else "ours.csv"
            (tmp_path / name).write_text(deck, "utf-8")
            arguments += ("--deck", name)
        status = main(["print", *arguments])
        out, err = capsys.readouterr()
        if status:
            assert status == 2 and err.count("\n") == 1
            return err
        return tmp_path / out.partition("Wrote ")[2].partition(": ")[0]

    return printed
