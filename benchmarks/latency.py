"""From click to paint in Chromium, the table against stock widgets.

python benchmarks/latency.py [CHECKOUT ...]

Other checkouts' tables are timed in the same run. It takes about ten minutes, and three more for
each of those. Only the player's own moves count: the computer thinks on a later message.
"""

import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests" / "browser")]
from lab import running_lab  # noqa: E402
from playing import next_control  # noqa: E402

LAPS, MOVES = 5, 20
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


def timed(control, selector, name):
    # The last click's animations end, as they do for a person, who clicks anywhere in a frame.
    control.page.wait_for_timeout(random.uniform(600, 617))
    return control.evaluate(TIMER, [selector, name])


def peer(lab, cell, control, *watched):
    page = lab.new(cell)
    return [timed(page.locator(control), *watched) for _ in range(MOVES + 2)][2:]


def table(lab, rules, checkout=ROOT):
    start = f"import sys; sys.path.insert(0, {str(Path(checkout).resolve())!r})"
    page = lab.new(start, f"import bigfoot as bf; bf.play(rules={rules!r}, mode='always', deal=1)")
    times = []
    while len(times) < MOVES:
        control = next_control(page)
        if control is None:
            lab.click(page.get_by_text("Play again"))
            lab.click(page.get_by_text("Start the hunt"))
        elif control.get_attribute("data-do") == "nest":
            lab.click(control)
        else:
            times.append(timed(control, ".bf", "data-position"))
    return times


if __name__ == "__main__":
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for lap in range(LAPS):  # in turn, so that a slow minute falls on all of them
            print(f"Lap {lap + 1} of {LAPS}", flush=True)
            times["Button"] += peer(lab, BUTTON, ".widget-button", ".widget-label", "textContent")
            times["classic"] += table(lab, "classic")
            times["wilderness"] += table(lab, "wilderness")
            for checkout in sys.argv[1:]:
                times[f"classic in {checkout}"] += table(lab, "classic", checkout)
            times["interact"] += peer(
                lab, INTERACT, ".widget-checkbox input", ".widget-output img", "src"
            )
    ms = {name: median(each) for name, each in times.items()}
    for name, each in ms.items():
        ratios = [f"{each / ms[other]:.2f}× {other}" for other in ("Button", "interact")]
        print(f"{name}: median {each:.1f} ms", *ratios, sep=", ")
