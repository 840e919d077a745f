// JupyterLite's kernel takes this for Pyodide, and so starts with the kit installed and work stored.
import { startKit } from "./python.js";

export async function loadPyodide({ site: { link, ...site }, stdout, stderr }) {
  const { pyodide, store } = await startKit(site, { stdout, stderr });
  let last = Promise.resolve();
  const turn = (work) => (last = last.then(() => store.turn(() => work())));
  pyodide.pyimport("bigfoot.site.lite.kernel").prepare(JSON.stringify(link), turn);
  return pyodide;
}
