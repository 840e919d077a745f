"""Playing at the table as a person does, by what is on the screen."""

IMPORT = "import bigfoot as bf"
# In order of preference; a game played this way buys guesses, dodges and plays cards.
CHOICES = [
    "[data-do=lift]",
    ".bf-prompt button:not([type])",
    "[data-do=next]:enabled",
    "[data-do=move][data-value^=play]",
    "[data-do=move][data-value^=dodge]",
    "[data-do=move][data-value^=split]",
    "[data-do=move][data-value^=take]",
    "[data-do=nest]",
    "[data-do=move][data-value=pass]",
]
LIKELIEST = """() => [...document.querySelectorAll('.bf-sidebar .bf-bars tbody tr:not(.found)')]
    .map((r) => [parseFloat(r.querySelector('i').style.width), r.querySelector('b').innerText])
    .reduce((best, next) => (next[0] > best[0] ? next : best), [-1, null])[1]"""


def next_control(page):
    """What to click next, once the computer has moved; None when the game is over."""
    page.wait_for_selector(", ".join([".bf-prompt.over", *CHOICES]))
    for choice in CHOICES:
        if page.locator(choice).count():
            if choice == "[data-do=nest]" and (nest := page.evaluate(LIKELIEST)):
                choice += f"[data-value={nest}]"
            return page.locator(choice).first
    return None


def play_on(lab, clicks=400, each=lambda: None):
    """Click until the game ends, or for so many clicks."""
    for _ in range(clicks):
        control = next_control(lab.page)
        each()
        if control is None:
            return
        lab.click(control)
