"""From a click on Check to paint in Chromium, in the whole of lesson 3, against a bare Button.

python benchmarks/check.py [LAPS]

Each answer is new and wrong, so it is judged and saved, and both progress boxes are drawn again.
A lap takes about a minute.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from latency import BUTTON, MOVES, peer, running_lab, timed

from bigfoot.course.notebooks import FOLDER, fresh_copy

NOTEBOOK = "03_deduction.ipynb"


def check(lab):
    path = Path(tempfile.mkdtemp(dir=lab.folder), NOTEBOOK)
    path.write_text(fresh_copy(FOLDER / NOTEBOOK), encoding="utf-8")
    page = lab.open(path)
    lab.run_all()
    name = page.locator(".bf-student [name=name]").last
    name.fill("Ada")
    with lab.reply(name):
        name.press("Enter")
    question, times = page.locator(".bf:has(> .bf-question)").last, []
    question.evaluate("panel => panel.parentElement.id = 'timed'")
    for n in range(MOVES + 2):
        question.locator("[name=answer]").fill(f"1/{900 + n}")
        times.append(timed(question.locator("[type=submit]"), "#timed .bf", "data-drawing"))
    return times[2:]


if __name__ == "__main__":
    button, checks = [], []
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for _ in range(int(sys.argv[1]) if sys.argv[1:] else 5):
            button += peer(lab, BUTTON, ".widget-button", ".widget-label", "textContent")
            checks += check(lab)
    ms, bare = median(checks), median(button)
    print(f"Button: median {bare:.1f} ms\nCheck: median {ms:.1f} ms, {ms / bare:.2f}× Button")
