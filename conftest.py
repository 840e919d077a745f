import os

import pytest


def pytest_collectstart(collector):
    """nbval compares each output's plain text. The notebooks are stored without their HTML."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("BIGFOOT_NEEDS_BROWSER"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
