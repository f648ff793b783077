import os
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the slow tier, and run random tests in full")


def pytest_configure(config):
    os.environ["VOICEHOST_TEST_TIER"] = "slow" if config.getoption("slow") else "quick"
    config.addinivalue_line(
        "markers", "slow: real devices, a browser, a whole game in sound, or a long trial"
    )
    config.addinivalue_line("markers", "sampled: the quick tier runs every fifth set of parameters")
    seeded = {"derandomize": True, "deadline": None, "database": None}
    settings.register_profile(
        "seeded", max_examples=trials(100), suppress_health_check=list(HealthCheck), **seeded
    )
    settings.load_profile("seeded")
    # Hypothesis also draws on the literals of whichever modules a worker has imported so far, and has no
    # setting against that.
    providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_modifyitems(config, items):
    if config.getoption("slow"):
        return
    seen, quick, left = Counter(), [], []
    for item in items:
        passed_over = item.get_closest_marker("sampled") and seen[item.function] % 5
        seen[item.function] += 1
        (left if passed_over or item.get_closest_marker("slow") else quick).append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = quick


def trials(count):
    """How many of so many random trials to run: all in the slow tier, and otherwise a fifth."""
    return count if os.environ.get("VOICEHOST_TEST_TIER") == "slow" else max(count // 5, 1)


@pytest.fixture(scope="session")
def scaled():
    return trials


@pytest.fixture(autouse=True)
def seeded():
    """A game without --seed draws one, which also chooses the host's wording."""
    random.seed(0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own settings or saved games."""
    monkeypatch.setenv("VOICEHOST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_path():
    path = Path(os.environ.get("VOICEHOST_MODEL", ROOT / ".cache" / "model"))
    assert path.is_dir(), "run script/test, which fetches the test model"
    return path
