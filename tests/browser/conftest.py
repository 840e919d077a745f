import os

import pytest
from lab import CHROMIUM, running_lab


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if CHROMIUM is None:
        why = "the browser tests need Chromium, and there is no `chromium` on PATH"
        (pytest.fail if os.environ.get("BIGFOOT_NEEDS_BROWSER") else pytest.skip)(why)
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close()
