"""From click to paint in Chromium: the table and a lesson's Check against stock widgets.

python benchmarks/latency.py [CHECKOUT ...]

It takes about two minutes. Other checkouts' tables are timed in the same run. Only the player's
own moves count: the computer thinks on a later message.
"""

import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests" / "browser")]
from lab import PANEL, running_lab  # noqa: E402
from playing import next_control  # noqa: E402

LAPS, CLICKS = 3, 15
BUTTON = """
import ipywidgets as w
button, label = w.Button(description="Go"), w.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.HBox([button, label])
"""
INTERACT = """
import ipywidgets as w, matplotlib.pyplot as plt, random
@w.interact(again=False)
def bars(again):
    plt.barh(list("ABCDEFGHIJ"), [random.random() for _ in range(10)])
    plt.show()
"""
# The computer moves without its usual pause, and a finished game is followed by a new deal.
TABLE = """
import itertools, tempfile, bigfoot as bf
deals = globals().get("deals") or itertools.count(1)
table = bf.play(rules={rules!r}, mode={mode!r}, deal=next(deals), folder=tempfile.mkdtemp())
table.panel._pause = 30
table
"""
CHECK = """
import tempfile, bigfoot as bf
bf.lesson("fog", "Ada", tempfile.mkdtemp()).questions["medical_test"]
"""
STILL = """() => document.getAnimations().every(
    (each) => each.playState !== "running" || !each.effect.target.closest(".bf")
)"""
# Resolves once the frame that follows the change has been painted.
TIMER = """(control, [selector, name]) => new Promise((resolve) => {
    const value = (element) => element?.[name] ?? element?.getAttribute(name);
    const read = () => value(document.querySelector(selector));
    const before = read(), start = performance.now();
    const observer = new MutationObserver(() => {
        if (!read() || read() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - start);
            port2.postMessage(0);
        });
    });
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(document.body, all);
    control.click();
})"""


def run(lab, cell):
    """Put this in the notebook's last cell, and run that."""
    last = f"{PANEL}.content.widgets.findLast((cell) => cell.model.sharedModel.source)"
    lab.page.evaluate(f"(source) => {last}.model.sharedModel.setSource(source)", cell)
    lab.run_all()


def timed(page, control, selector, name):
    # The last click's animations end, as they do for a person, who clicks anywhere in a frame.
    page.wait_for_function(STILL, polling=50)
    page.wait_for_timeout(random.uniform(100, 117))
    return control.evaluate(TIMER, [selector, name])


def peer(lab, cell, clicks, control, *watched):
    run(lab, cell)
    return [timed(lab.page, lab.page.locator(control), *watched) for _ in range(clicks + 1)][1:]


def table(lab, rules, mode="always"):
    page, cell, times = lab.page, TABLE.format(rules=rules, mode=mode), []
    run(lab, cell)
    while len(times) < CLICKS:
        control = next_control(page)
        if control is None:
            run(lab, cell)
        elif control.get_attribute("data-do") == "nest":
            for bar in page.locator("input.bf-said").all()[:3]:
                bar.press("ArrowUp")
            lab.click(control)
        else:
            times.append(timed(page, control, ".bf", "data-position"))
    return times


def check(lab):
    """A different wrong answer each time, so that every click is marked and saved."""
    page, times = lab.page, []
    run(lab, CHECK)
    for number in range(CLICKS + 1):
        for box in page.locator(".bf form input:not([type]), .bf form [type=text]").all():
            box.evaluate("(box, text) => (box.value = text)", f"{number + 1}/97")
        button = page.get_by_role("button", name="Check", exact=True)
        times.append(timed(page, button, ".bf", "data-drawing"))
    return times[1:]


if __name__ == "__main__":
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for lap in range(LAPS):  # in turn, so that a slow minute falls on all of them
            print(f"Lap {lap + 1} of {LAPS}", flush=True)
            for checkout in [ROOT, *sys.argv[1:]]:
                if not lap or sys.argv[1:]:  # a kernel can import only one checkout
                    lab.new(
                        f"import sys; sys.path.insert(0, {str(Path(checkout).resolve())!r})", "0"
                    )
                if checkout != ROOT:
                    times[f"classic in {checkout}"] += table(lab, "classic")
                    continue
                label, plot = (".widget-label", "textContent"), (".widget-output img", "src")
                times["Button"] += peer(lab, BUTTON, 2 * CLICKS, ".widget-button", *label)
                times["classic"] += table(lab, "classic")
                times["classic, with forecasts scored"] += table(lab, "classic", "predict")
                times["wilderness"] += table(lab, "wilderness")
                times["Check"] += check(lab)
                times["interact"] += peer(lab, INTERACT, 4, ".widget-checkbox input", *plot)
    ms = {name: median(each) for name, each in times.items()}
    for name, each in ms.items():
        ratios = [f"{each / ms[other]:.2f}× {other}" for other in ("Button", "interact")]
        print(f"{name}: median {each:.1f} ms", *ratios, sep=", ")
