"""What a panel shows, without a browser."""

import re
from html import unescape


def text(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", panel.html)).split())


def controls(panel):
    """Every action that could be clicked, or that happens by itself."""
    found = re.findall(
        r'<(?:button|span)[^>]* data-do="(\w+)"(?: data-value="(.*?)")?(.*?)>', panel.html
    )
    return [(action, unescape(value)) for action, value, rest in found if "disabled" not in rest]
