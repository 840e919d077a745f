"""The kit as a static web site: its builder, and the Python that runs behind each page."""
