import pytest

from tests.support.command import DECK


@pytest.fixture
def deck(tmp_path):
    """The options that deal DECK in order."""
    path = tmp_path / "deck.csv"
    path.write_text(DECK)
    return ("--deck", path, "--in-order")
