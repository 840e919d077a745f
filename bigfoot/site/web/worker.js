// Python's thread, so that the page stays alive while the computer thinks. It runs host.py.
import { startKit, Trouble } from "./python.js";

function fail(error) {
  const trouble = error instanceof Trouble ? error.message : "stopped";
  postMessage({ trouble, detail: String(error.cause ?? error) });
}

async function start({ link, cells, student, ...site }) {
  const report = (share) => postMessage({ share });
  const { pyodide, store } = await startKit(site, { report, fail });
  const { PageHost } = pyodide.pyimport("bigfoot.site.host");
  const host = PageHost(JSON.stringify({ link, cells, student }));

  let storing = true;
  // Nothing is shown until it is stored.
  async function turn(work) {
    let crash;
    const stored = await store.turn((changedElsewhere) => {
      try {
        if (changedElsewhere) host.redraw();
        work(host);
      } catch (error) {
        crash = error;
      }
    });
    if (crash) throw crash;
    if (stored !== storing) host.set_storing((storing = stored));
    postMessage({ storing, ...JSON.parse(host.take_news()) });
  }

  let last = Promise.resolve();
  const inTurn = (work) => (last = last.then(() => turn(work)).catch(fail));
  host.turn = (work) => inTurn(() => work());
  return inTurn;
}

onmessage = async ({ data: page }) => {
  const started = start(page);
  onmessage = async ({ data }) => {
    const inTurn = await started.catch(() => null);
    inTurn?.((host) => {
      if (data.student) host.come_back(JSON.stringify(data.student));
      if (data.message) host.receive(data.panel, JSON.stringify(data.message));
    });
  };
  try {
    const inTurn = await started;
    // One at a time, so that a click on the first widget need not wait for the last.
    for (const cell of page.cells.keys()) {
      await inTurn((host) => host.run(cell));
      await new Promise((resolve) => setTimeout(resolve));
    }
    postMessage({ ready: true });
  } catch (error) {
    fail(error);
  }
};
