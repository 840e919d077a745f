from pathlib import Path

import pytest
from hypothesis import settings

from bigfoot import locale

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_english_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(locale, "_chosen", None)
    monkeypatch.delenv(locale.VARIABLE, raising=False)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"
