"""The drawings, as SVG. Terrain symbols differ in shape, so they read without colour."""

import zlib
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape

INK = "#2b2a26"
PLAIN = ' "=/:,'  # needs no escape in a data URL

# Each is drawn on a 24 × 24 grid, outlined in ink.
ICONS = {
    "forest": '<path fill="#8a5a2b" d="M10.5 18h3v4.5h-3z"/>'
    '<path fill="#2f9e55" d="M12 1.5l5 6.5h-2.5l4.5 5.5h-3l4.5 5h-17l4.5-5H5L9.5 8H7z"/>',
    "river": '<path stroke="#1c6fd1" stroke-width="2.8" d="M2 6q2.5-3 5 0t5 0 5 0 5 0'
    'M2 12q2.5-3 5 0t5 0 5 0 5 0M2 18q2.5-3 5 0t5 0 5 0 5 0"/>',
    "mountain": '<path fill="#8d7bb0" d="M1 21L9.5 3l5 10 2.5-4 6 12z"/>'
    '<path fill="#fff" d="M9.5 3l3.4 6.8-2 1.2-1.6-1.6L7.6 11l-1.4-1z"/>',
    "swamp": '<ellipse fill="#58b0a0" cx="12" cy="19.5" rx="10.5" ry="3"/>'
    '<path d="M12 20V1.5M7 20L5.3 6M17 20l1.7-14"/>'
    '<path stroke="#7a4520" stroke-width="3.6" d="M12 4.5v6M5.7 9l.5 4.5M18.3 9l-.5 4.5"/>',
    "prairie": '<path d="M12 2v3M4.2 5.2l2.2 2.2M19.8 5.2l-2.2 2.2M1.5 13h2.5'
    'M20 13h2.5"/><circle fill="#ffc226" cx="12" cy="13" r="5.5"/>'
    '<path fill="#dca23a" d="M1.5 22v-4q5-3 10.5-1t10.5 0v5z"/>',
    "glacier": '<path stroke="#0d87a8" stroke-width="2" d="M12 1.5v21M3 6.8l18 10.4M3 17.2'
    "L21 6.8M9 3l3 3 3-3M9 21l3-3 3 3M2.7 10.1l4.1-1.1-1.1-4.1M21.3 13.9L17.2 15"
    'l1.1 4.1M2.7 13.9L6.8 15l-1.1 4.1M21.3 10.1L17.2 9l1.1-4.1"/>',
    "camera": '<path fill="#55606b" d="M2 7h4.5L8 4h8l1.5 3H22v13H2z"/>'
    '<circle fill="#fff" cx="12" cy="13" r="4.8"/><circle fill="#3b8fd9" cx="12" cy="13" r="2.5"/>',
    "motion": '<circle fill="#d7f0d0" cx="12" cy="12" r="10"/>'
    '<path fill="#4cb860" d="M12 12V2a10 10 0 0 1 8.7 5z"/><circle cx="12" cy="12" r="5.5"/>'
    '<circle fill="#d6452f" cx="7" cy="16.5" r="1.8"/>',
    "recorder": '<rect fill="#e2704f" x="8.5" y="1.5" width="7" height="13" rx="3.5"/>'
    '<path d="M5 11a7 7 0 0 0 14 0M12 18v4M8 22h8M8.5 6h3M8.5 9h3"/>',
    "funding": '<path fill="#f2c14e" d="M9 7L7 2h10l-2 5q6 4 6 10 0 5-9 5t-9-5q0-6 6-10z"/>'
    '<path d="M9 7h6M12 11v7M8.5 14.5h7"/>',
    "rest": '<path fill="#f6dc7a" d="M12 2.5A9.8 9.8 0 1 0 21.5 15 8 8 0 0 1 12 2.5z"/>'
    '<path d="M16 4h4.5L16 9h4.5"/>',
    "tranquilizer": '<path fill="#9fdcec" d="M6 15l8-8 3 3-8 8z"/><path d="M7.5 16.5L2 22"/>'
    '<path fill="#e0527a" d="M15.5 8.5L16 2l2.5 3.5L22 8z"/>',
    "prank": '<path fill="#ffd83d" d="M11 3h2.5l.5 8q5 2 8.5 8-6 1-9-4 1 5-2 7.5Q9 19 10 15'
    'q-3 5-8.5 3.5Q6 13 10 11z"/>',
    "insight": '<path fill="#ffe066" d="M9 17c0-3-4-4-4-8.5a7 7 0 0 1 14 0c0 4.5-4 5.5-4 8.5z"/>'
    '<path d="M9 19.5h6M10.5 22h3M12 17v-6"/>',
    "decoy": '<path fill="#c79a5b" d="M2 11l4 2h6a4.5 4.5 0 1 1 7-5l3.5 1.5L19 11'
    'q3 10-8 10-8 0-9-10z"/><path d="M15.5 7.5h.1M7 16q3 2.5 6 0"/>',
    "ambush": '<circle fill="#ffd9d2" cx="12" cy="12" r="8"/><circle fill="#d6452f" cx="12" cy="12"'
    ' r="2.5"/><path d="M12 1v6M12 17v6M1 12h6M17 12h6"/>',
    "disguise": '<circle fill="#fff" cx="6.5" cy="8" r="4.2"/><circle fill="#fff" cx="17.5"'
    ' cy="8" r="4.2"/><path d="M10.7 7.5h2.6"/><path fill="#5a3a22" d="M12 16q-3-3-6 0-2 2-4 0'
    ' 2 7 10 3 8 4 10-3-2 2-4 0-3-3-6 0z"/>',
    "detour": '<path fill="#ffb13d" d="M12 1l11 11-11 11L1 12z"/>'
    '<path stroke-width="2" d="M9 16.5V11h7M13.5 8.5L16 11l-2.5 2.5"/>',
    "shortcut": '<path stroke-dasharray="1 3" d="M4 20Q2 2 16 3"/>'
    '<path fill="#63c27a" d="M5 19l9-9-2.5-2.5L22 5l-2.5 10.5L17 13l-9 9z"/>',
}
FOOTPRINT = (
    '<g fill="currentColor" stroke="none"><path d="M7 11q5-4 10-.5 1 3-1.2 6T13 23'
    'q-4.5 1-4.2-3.5Q9.5 16 7 14z"/><ellipse cx="7.3" cy="5.5" rx="2.2" ry="3"/>'
    '<circle cx="11.8" cy="4" r="1.7"/><circle cx="15.2" cy="4.9" r="1.5"/>'
    '<circle cx="18" cy="7" r="1.3"/></g>'
)

# Each is drawn on a 48 × 48 grid.
_HER = (
    '<path fill="#5b3420" d="M11 20q-3 16 2 20h22q5-4 2-20z"/>'
    '<path fill="#7f9a52" d="M7 48q1-10 17-10t17 10z"/>'
    '<circle fill="#e3a878" cx="24" cy="27" r="12"/>'
    '<path fill="#e6cf94" d="M12 17q0-13 12-13t12 13q8 2 8 4H4q0-2 8-4z"/>'
    '<path stroke="#a4492e" stroke-width="2.5" d="M13 16h22"/>'
    '<circle fill="#fff" cx="19" cy="26" r="3.8"/><circle fill="#fff" cx="29" cy="26" r="3.8"/>'
)
_HIM = (
    '<path fill="#7b4e2b" d="M3 48l3-10-2-1 5-7-3-1 4-8-2-1 6-9h-2l7-5 1 2 4-6 3 5 3-2 6 6h-2l6 9'
    '-2 1 4 8-3 1 5 7-2 1 3 10z"/><path fill="#dbb48a" d="M24 18q11-6 11 6 4 16-11 16T13 24'
    'q0-12 11-6z"/><path fill="#2b2a26" d="M21.5 28.5h5L24 30.5z"/>'
)
PORTRAITS = {
    "confident": _HER + '<path stroke-width="2.6" d="M19 26h.1M29 26h.1"/>'
    '<path fill="#fff" d="M19.5 32.5h9q-1 4-4.5 4t-4.5-4z"/>',
    "ashamed": _HER + '<path d="M17 27.5h4M27 27.5h4M20.5 35.5q3.5-3 7 0"/>'
    '<path stroke="#e0453a" stroke-width="3.5" d="M15 32h2M31 32h2"/>'
    '<path fill="#8fd3ff" d="M41 25q4 6 0 6t0-6z"/>',
    "awake": _HIM + '<circle fill="#fff" cx="19" cy="23.5" r="3"/><circle fill="#fff" cx="29"'
    ' cy="23.5" r="3"/><path stroke-width="2.6" d="M20 23.5h.1M30 23.5h.1"/>'
    '<path fill="#fff" d="M17.5 32.5h13q-2 5-6.5 5t-6.5-5z"/>',
    "tired": _HIM + '<path d="M16 23.5q3 3 6 0M26 23.5q3 3 6 0"/>'
    '<ellipse fill="#6e2a2a" cx="24" cy="35" rx="2.5" ry="2.8"/>'
    '<path stroke="#27489c" stroke-width="1.8" d="M38 2h7l-7 7h7M3 6h5l-5 5h5"/>',
}


def _svg(shapes: str, size: int) -> Markup:
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="bf-icon" viewBox="0 0 {size} {size}"'
        f' fill="none" stroke="{INK}" stroke-width="1.2" stroke-linejoin="round"'
        f' stroke-linecap="round" aria-hidden="true">{shapes}</svg>'
    )


def drawings_css() -> str:
    """The drawings as backgrounds. Sent once, they keep a move's HTML small and quick to show."""
    drawings = {name: _svg(shapes, 24) for name, shapes in ICONS.items()}
    drawings |= {name: _svg(shapes, 48) for name, shapes in PORTRAITS.items()}
    return "".join(
        f".bf-icon[data-art={name}] {{ background-image: url('data:image/svg+xml,{quote(svg, PLAIN)}'); }}\n"
        for name, svg in drawings.items()
    )


def icon(name: str) -> Markup:
    """A kind of sensor, an action's half, a player's status, or "footprint"."""
    if name == "footprint":  # drawn in place, to take the colour of the text around it
        return _svg(FOOTPRINT, 24)
    return Markup(f'<bf-art class="bf-icon" data-art="{name}"></bf-art>')


@lru_cache(maxsize=64)
def symbol(terrain: str) -> Markup:
    """A terrain's symbol. One from house rules gets a badge with its first letters."""
    if terrain in TINTS:
        return icon(terrain)
    letters = terrain[:3].title() if terrain.isascii() else terrain[0]
    return _svg(
        f'<path fill="{tint(terrain)}" d="M12 1l10.5 5.5v11L12 23 1.5 17.5v-11z"/>'
        f'<text x="12" y="15.3" font-size="9.5" font-weight="700" text-anchor="middle"'
        f' fill="{INK}" stroke="none">{escape(letters)}</text>',
        24,
    )


TINTS = {
    "forest": "#c9e8c3",
    "river": "#c8e2fa",
    "mountain": "#e0d8ef",
    "swamp": "#d9dcb4",
    "prairie": "#fdebb0",
    "glacier": "#e2f7fb",
}


def tint(terrain: str) -> str:
    """The pale colour behind a terrain's symbol."""
    return TINTS.get(terrain) or f"hsl({zlib.crc32(terrain.encode()) % 360} 60% 84%)"
