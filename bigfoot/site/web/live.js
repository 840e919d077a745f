// What a browser remembers in a live class, for the site's pages and the server's alike.

const root = new URL(import.meta.url.includes("/app/") ? "../.." : "..", import.meta.url);
const unstored = {};

// A value in "localStorage" or "sessionStorage", which a browser may refuse. Given one, it sets it.
export function remembered(storage, name, value) {
  const key = `bigfoot-lab ${root.pathname} live ${name}`;
  if (value !== undefined) unstored[storage + key] = value;
  try {
    if (value !== undefined) self[storage].setItem(key, value);
    return self[storage].getItem(key) ?? "";
  } catch {
    return unstored[storage + key] ?? "";
  }
}

// By this the server knows the browser again.
export function deviceSecret() {
  const fresh = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
  return remembered("localStorage", "device") || remembered("localStorage", "device", fresh());
}
