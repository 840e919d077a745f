// Shows one panel that runs on the server, and finds the server again whenever the socket breaks.
import { deviceSecret, remembered } from "./live.js";
import panel from "./panel.js";

const SILENCE = 8000; // ms without a reply to a click, after which the socket is taken to be dead
const FINAL = ["wrong_key", "no_class", "erased", "removed", "too_many_tabs"];
const words = JSON.parse(document.getElementById("site").textContent);
const [trouble, header, main] = ["#trouble", "header", "main"].map((s) => document.querySelector(s));
const teaching = location.pathname.endsWith("/teach");
const styles = document.head.appendChild(document.createElement("style"));
const listeners = {};
let socket, drawing, retry, unanswered, refused;

const dark = matchMedia("(prefers-color-scheme: dark)");
(dark.onchange = () => (document.documentElement.dataset.jpThemeLight = !dark.matches))();

// A secret comes after the #, which no server or proxy is sent. It leaves the address bar at once,
// since this page may be on the projector.
function secretInLink() {
  const kind = teaching ? "key" : "lent";
  const given = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  return given ? remembered("sessionStorage", kind, given) : remembered("sessionStorage", kind);
}
const secret = secretInLink();
addEventListener("hashchange", () => location.reload());
let name = remembered("sessionStorage", "name");

// What panel.js needs of an anywidget model.
const model = {
  comm: true,
  comm_live: true,
  get: () => drawing,
  on: (event, listener) => (listeners[event] = listener),
  send(message) {
    socket.send(JSON.stringify(message));
    unanswered ??= setTimeout(lose, SILENCE + (message.files ? 60_000 : 0));
  },
};

function tell(text) {
  Object.assign(trouble, { textContent: text, hidden: !text });
  model.comm_live = !text;
  listeners["comm_live_update comm:close"]?.();
}

function hear({ data }) {
  const message = JSON.parse(data);
  unanswered = clearTimeout(unanswered);
  if ((refused = message.refused)) return;
  if (message.download) return listeners["msg:custom"](message);
  if (message.header) {
    header.innerHTML = message.header;
    styles.textContent = message.css;
    document.documentElement.lang = message.lang;
    name = remembered("sessionStorage", "name", message.name);
    if (name) remembered("localStorage", "name", name);
  }
  const first = !drawing;
  drawing = message.html;
  first ? panel.render({ model, el: main }) : listeners["change:html"]();
  if (!model.comm_live) tell("");
}

function lose() {
  socket.onmessage = socket.onclose = null;
  socket.close();
  unanswered = clearTimeout(unanswered);
  tell(words[refused ?? "cut_off"]);
  main.hidden = FINAL.includes(refused);
  if (refused === "removed") remembered("sessionStorage", "name", "");
  // At uneven times, so that a whole school does not come back in the same instant.
  if (!FINAL.includes(refused)) retry = setTimeout(connect, (refused ? 5000 : 500) + 1500 * Math.random());
}

function connect() {
  retry = refused = clearTimeout(retry);
  const { live = "", screen = "", lang = "" } = Object.fromEntries(new URLSearchParams(location.search));
  const suggested = remembered("localStorage", "name");
  const who = teaching ? { key: secret } : { device: secret || deviceSecret(), name, suggested };
  socket = new WebSocket(new URL("socket", import.meta.url).href.replace(/^http/, "ws"));
  socket.onopen = () => socket.send(JSON.stringify({ live, screen, lang, ...who }));
  Object.assign(socket, { onmessage: hear, onclose: lose });
  unanswered = setTimeout(lose, SILENCE);
}

// A phone that wakes, or finds its network again, may hold a socket that only looks alive.
function check() {
  if (document.hidden) return;
  if (retry) connect();
  else if (socket.readyState === WebSocket.OPEN) model.send({});
}
addEventListener("online", check);
document.addEventListener("visibilitychange", check);
setInterval(check, 30_000);

header.onchange = ({ target }) => location.assign(target.value);
header.onclick = ({ target }) => {
  if (target.dataset.do !== "not_me") return;
  for (const storage of ["sessionStorage", "localStorage"]) remembered(storage, "name", "");
  location.reload();
};
connect();
