// Shows the HTML that Python drew, and passes clicks back. panel.py describes the attributes.

const PATIENCE = 5000; // ms without a reply before we say that the kernel is not answering
const SEAM = "<!---->"; // html.py puts it before and after a part
const sources = new WeakMap(); // a part on the page -> the HTML that it shows

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// A slot stands in for each part, so that only the parts that changed are ever parsed.
function outlined(html) {
  const pieces = html.split(SEAM);
  const outline = parsed(pieces.map((piece, n) => (n % 2 ? "<slot></slot>" : piece)).join(""));
  outline.querySelectorAll("slot").forEach((slot, n) => (slot.source = pieces[2 * n + 1]));
  return outline;
}

function updatePart(old, source) {
  if (sources.get(old) === source) return;
  const fresh = parsed(source).firstChild;
  update(old, fresh);
  sources.set(old.parentNode ? old : fresh, source);
}

// Updating in place keeps the focus, half-typed text and the scroll, and lets CSS animate.
function update(old, fresh) {
  if (fresh.source) return updatePart(old, fresh.source);
  sources.delete(old);
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const changed = (name) => old.getAttribute(name) !== fresh.getAttribute(name);
  if (changed("data-key")) return old.replaceWith(fresh);
  if (old.localName === "input") {
    const dragging = old.type === "range" && old.matches(":active");
    if (changed("value") && !dragging) old.value = fresh.value;
    if (changed("checked")) old.checked = fresh.checked;
  }
  const chosen = old.localName === "select" ? fresh.value : null;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    if (changed(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  updateChildren(old, fresh);
  if (chosen !== null) old.value = chosen;
}

function updateChildren(parent, freshParent) {
  let old = parent.firstChild;
  let fresh = freshParent.firstChild;
  while (old || fresh) {
    const next = [old?.nextSibling, fresh?.nextSibling];
    if (old && fresh) update(old, fresh);
    else if (fresh) parent.append(fresh);
    else old.remove();
    [old, fresh] = next;
  }
}

// With an input method, Enter picks a character. Safari tells us so only by the key code.
const composing = (event) => event.isComposing || event.keyCode === 229;

// Jupyter would take plain keys for its own shortcuts. Escape and Shift+Enter stay its own.
function ours(event) {
  const jupyters = event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
  return composing(event) || !(jupyters || event.ctrlKey || event.metaKey);
}

const purpose = (control) => `${control.dataset.do} ${control.dataset.value}`;

// The control that had the focus, or one that does the same, or the one that asks for it.
function nextInLine(panel, focused, was) {
  const kept = focused.isConnected && !focused.disabled && purpose(focused) === was;
  if (kept && focused !== panel) return focused;
  const usable = [...panel.querySelectorAll("[data-do]:enabled")];
  const alike = usable.find((control) => purpose(control) === was);
  return alike ?? panel.querySelector("[data-focus]") ?? panel;
}

function render({ model, el }) {
  let later, silence;
  el.style.width = "100%";

  function send(source, value = source.dataset.value ?? "") {
    const form = source.closest("form");
    model.send({
      action: source.dataset.do,
      value,
      fields: form ? Object.fromEntries(new FormData(form)) : {},
      position: Number(el.firstElementChild.dataset.position),
    });
    silence ??= setTimeout(() => el.classList.add("bf-no-reply"), PATIENCE);
  }

  function draw() {
    clearTimeout(later);
    clearTimeout(silence);
    silence = undefined;
    el.classList.remove("bf-no-reply");
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const was = focused && purpose(focused);
    const wasWhole = el.querySelector("[data-whole]");
    const fresh = outlined(model.get("html"));
    // A move takes the focused control away, and that would force a layout in mid-update.
    const moved = fresh.firstChild.dataset.position !== el.firstChild?.dataset.position;
    if (focused && moved) el.focus({ preventScroll: true });
    updateChildren(el, fresh);
    for (const slot of el.querySelectorAll("slot")) updatePart(slot, slot.source);
    if (focused) {
      nextInLine(el, focused, was).focus({ preventScroll: true });
      if (!wasWhole && el.querySelector("[data-whole]")) el.scrollIntoView({ block: "nearest" });
    }
    const timed = el.querySelector("[data-after]");
    if (timed) later = setTimeout(() => send(timed), Number(timed.dataset.after));
  }

  function download({ download: name, base64 }) {
    if (!name) return;
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  el.tabIndex = -1;
  el.style.outline = "none";
  el.style.scrollMargin = "1.5em";
  el.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    // The kernel may answer between the two clicks of a double click, so it cannot tell alone.
    if (button && (event.detail < 2 || "repeat" in button.dataset)) send(button);
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, event.submitter?.dataset.value);
  });
  for (const type of ["input", "change"]) {
    el.addEventListener(type, ({ target }) => {
      if (!target.dataset.do || (target.type === "range") !== (type === "input")) return;
      send(target, target.type === "checkbox" && !target.checked ? "" : target.value);
    });
  }
  el.addEventListener("keydown", (event) => {
    if (composing(event) && event.key === "Enter") event.preventDefault();
    if (ours(event)) event.stopPropagation();
  });
  // Notebook 7 looks at a key before we do, and leaves it alone only if it finds this attribute.
  function claim(event) {
    if (!el.contains(event.target)) return;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", ours(event));
  }
  window.addEventListener("keydown", claim, true);
  el.addEventListener("pointerover", ({ target }) => {
    const hand = target.closest(".bf-grid [title]");
    if (hand) hand.parentElement.nextElementSibling.textContent = hand.title;
  });

  model.on("change:html", draw);
  model.on("msg:custom", download);
  draw();
  return () => {
    clearTimeout(later);
    window.removeEventListener("keydown", claim, true);
    model.off("change:html", draw);
    model.off("msg:custom", download);
  };
}

export default { render };
