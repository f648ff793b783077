import pytest

from voicehost.hearing.model import load_model


@pytest.fixture(scope="package")
def model(model_path):
    return load_model(model_path)
