def pytest_collectstart(collector):
    """nbval compares each output's plain text. The notebooks are stored without their HTML."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
