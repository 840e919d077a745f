"""From click to paint in Chromium, the table against stock widgets: python benchmarks/latency.py

Two people share the table, so that no computer's thinking is in the time.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path[:0] = [str(TESTS), str(TESTS / "browser")]
from lab import running_lab  # noqa: E402
from playing import next_control  # noqa: E402

MOVES = 60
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
TIMER = """(control, [selector, property]) => new Promise((resolve) => {
    const read = () => document.querySelector(selector)?.[property];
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


def timed(control, selector, property):
    control.page.wait_for_timeout(600)  # the last click's animations end, as they do for a person
    return control.evaluate(TIMER, [selector, property])


def peer(lab, cell, control, *watched):
    page = lab.new(cell)
    return [timed(page.locator(control), *watched) for _ in range(MOVES // 2)][3:]


def table(lab, rules):
    page, times = lab.new(f"import bigfoot as bf; bf.play('both', {rules!r}, 'always', 1)"), []
    while len(times) < MOVES:
        control = next_control(page)
        if control is None:
            lab.click(page.get_by_text("Play again"))
            lab.click(page.get_by_text("Start the hunt"))
        elif control.get_attribute("data-do") == "nest":
            lab.click(control)
        else:
            times.append(timed(control, ".bf .bf-table", "textContent"))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        on_button = (BUTTON, ".widget-button", ".widget-label", "textContent")
        buttons = peer(lab, *on_button)
        tables = {rules: median(table(lab, rules)) for rules in ("classic", "wilderness")}
        button = median(buttons + peer(lab, *on_button))  # before and after, against drift
        chart = median(peer(lab, INTERACT, ".widget-checkbox input", ".widget-output img", "src"))
    print(f"Button {button:.0f} ms, interact {chart:.0f} ms (medians)")
    for rules, ms in tables.items():
        print(f"{rules}: {ms:.0f} ms, {ms / button:.2f}× the Button, {ms / chart:.2f}× interact")
