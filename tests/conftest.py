import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the slow tier, and run random tests in full")


def pytest_configure(config):
    os.environ["VOICEHOST_TEST_TIER"] = "slow" if config.getoption("slow") else "quick"
    config.addinivalue_line("markers", "slow: real devices, a browser or a whole game in sound")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("slow")])
        items[:] = [it for it in items if not it.get_closest_marker("slow")]


def trials(count):
    """How many of so many random trials to run: all in the slow tier, and otherwise a fifth."""
    return count if os.environ.get("VOICEHOST_TEST_TIER") == "slow" else max(count // 5, 1)


@pytest.fixture(scope="session")
def scaled():
    return trials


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
