// A page's widgets: it starts the worker, shows what Python draws, and passes the clicks back.
import {
  classCode, classesSeen, handedOver, handOver, keepSettings, liveClass, query, startingPoint,
} from "./link.js";
import { remembered } from "./live.js";
import panel from "./panel.js";

const html = document.documentElement;
const byId = (id) => document.getElementById(id);
const cells = [...document.querySelectorAll("#page [data-code]")];
const models = new Map();
const sheets = new Set();
let worker;
let student = handedOver();

// What panel.js needs of an anywidget model.
class Model {
  #listeners = {};

  constructor(id, drawing) {
    Object.assign(this, { id, drawing });
  }

  get() {
    return this.drawing;
  }

  on(event, listener) {
    this.#listeners[event] = listener;
  }

  off() {}

  send(message) {
    worker.postMessage({ panel: this.id, message });
  }

  receive(message) {
    if (!("html" in message)) return this.#listeners["msg:custom"](message);
    this.drawing = message.html;
    this.#listeners["change:html"]();
  }
}

function addStyles(css) {
  if (!css || sheets.has(css)) return;
  sheets.add(css);
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
}

function fill({ cell, outputs }) {
  const place = cells[cell];
  place.replaceChildren();
  for (const output of outputs) {
    addStyles(output.css);
    const el = place.appendChild(document.createElement("div"));
    if ("panel" in output) {
      const model = Object.assign(new Model(output.panel, output.html), { el });
      models.set(output.panel, model);
      panel.render({ model, el });
    } else {
      el.innerHTML = output.html;
    }
  }
  place.classList.remove("waiting");
  place.style.minHeight = "";
  keepSettings(place);
}

function show(message) {
  if ("cell" in message) return fill(message);
  const model = models.get(message.panel);
  model.receive(message);
  keepSettings(model.el);
}

function fail(trouble, detail) {
  worker.terminate();
  html.dataset.state = "failed";
  byId(`trouble-${trouble}`).hidden = false;
  byId("detail").textContent = detail.trim().split("\n").at(-1);
  console.error(detail);
}

function hear({ data }) {
  if (html.dataset.state === "failed") return;
  if (data.trouble) return fail(data.trouble, data.detail);
  if (data.ready) return void (html.dataset.state = "ready");
  if ("share" in data) return void (byId("progress").value = 0.9 * data.share);
  byId("trouble-unsaved").hidden = data.storing;
  data.messages.forEach(show);
  student = data.student;
  if (!liveClass) return;
  // For the class's games, which are pages of the server's own.
  remembered("sessionStorage", "name", student.name);
  if (student.name) remembered("localStorage", "name", student.name);
}

function startWorker() {
  html.dataset.state = "loading";
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = hear;
  worker.onerror = ({ message = "" }) => {
    fail(models.size ? "stopped" : message ? "old" : "download", message);
  };
  worker.postMessage({
    ...startingPoint(html.lang),
    cells: cells.map((cell) => cell.dataset.code),
    student,
  });
  // Another tab may have saved something meanwhile.
  const look = () => document.hidden || worker.postMessage({});
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
}

// After a reload each widget's place is as tall as it was, so the reader is where they were.
function keepHeights() {
  const heights = history.state?.heights ?? [];
  cells.forEach((cell, n) => heights[n] && (cell.style.minHeight = `${heights[n]}px`));
  addEventListener("beforeunload", () => {
    history.replaceState({ heights: cells.map((cell) => cell.offsetHeight) }, "");
  });
}

function showClasses() {
  byId("class").hidden = !classCode;
  byId("class").lastElementChild.textContent = classCode;
  const others = classesSeen().map((search) =>
    Object.assign(document.createElement("a"), {
      href: `?${search}`,
      textContent: search.get("class"),
    }),
  );
  if (!byId("classes") || query.has("class")) return;
  byId("classes").append(...others);
  byId("classes").hidden = !others.length;
}

async function showLiveClass() {
  for (const line of document.querySelectorAll("footer [data-live]")) line.textContent = line.dataset.live;
  const reply = byId("live") && (await fetch(`${liveClass}/menu?lang=${html.lang}`).catch(() => {}));
  if (reply?.ok) Object.assign(byId("live"), { innerHTML: await reply.text(), hidden: false });
}

for (const link of document.querySelectorAll("a[hreflang]")) {
  const url = new URL(location.href);
  url.searchParams.set("lang", link.hreflang);
  link.href = url;
}
if (document.body.matches(".quiz")) addEventListener("hashchange", () => location.reload());
addEventListener("pagehide", () => handOver(student));
// Back may bring a page out of the browser's cache, with Python still running.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  student = handedOver(true);
  worker?.postMessage({ student });
});
if (query.get("lessons")) html.dataset.chosen = "";
keepSettings(byId("page"));
showClasses();
if (liveClass) showLiveClass();
keepHeights();
if (!html.dataset.state) cells.length ? startWorker() : (html.dataset.state = "ready");
