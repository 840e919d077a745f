// Starts Pyodide with the kit installed. Every file comes gzipped by the builder, so that the
// download is small and its type is right whatever the web server does.

export class Trouble extends Error {} // its message is a key under site.trouble

async function unpacked(url, count) {
  try {
    const reply = await fetch(url);
    const counter = new TransformStream({
      transform(chunk, out) {
        count(chunk.length);
        out.enqueue(chunk);
      },
    });
    // gzip ends with a checksum, so an error page or half a file is refused here too.
    const stream = reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Trouble("download", { cause });
  }
}

const urlOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
const moduleOf = (bytes) => import(urlOf(bytes, "text/javascript"));

// The builder's zips are not compressed: each file follows a header of 30 bytes and its name.
function unzip(FS, zip, folder) {
  const view = new DataView(zip.buffer);
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const start = at + 30 + view.getUint16(at + 26, true);
    const path = `${folder}/${new TextDecoder().decode(zip.subarray(at + 30, start))}`;
    at = start + view.getUint32(at + 18, true);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, zip.subarray(start, at));
  }
}

// `parts` maps a name to { url, size }. `report` hears what share of them has arrived.
export async function startPython(parts, report) {
  const total = Object.values(parts).reduce((sum, part) => sum + part.size, 0);
  let arrived = 0;
  const count = (bytes) => report((arrived += bytes) / total);
  const fetched = async ([name, { url }]) => [name, await unpacked(url, count)];
  const got = Object.fromEntries(await Promise.all(Object.entries(parts).map(fetched)));

  // Pyodide takes its WebAssembly only by fetching it, and only logs a browser's refusal of it.
  const [fetchAsUsual, instantiate] = [fetch, WebAssembly.instantiate];
  self.fetch = async (url, ...more) =>
    String(url).endsWith("pyodide.asm.wasm") ? new Response() : fetchAsUsual(url, ...more);
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = instantiate(got.wasm, imports);
      instance.catch((cause) => reject(new Trouble("old", { cause })));
      return instance;
    };
  });

  const [{ loadPyodide }, glue] = await Promise.all([moduleOf(got.loader), moduleOf(got.glue)]);
  const loading = loadPyodide({
    indexURL: new URL(".", parts.wasm.url).href,
    createPyodideModule: glue.default,
    stdLibURL: urlOf(got.python),
    lockFileContents: new TextDecoder().decode(got.lock),
    fsInit: (FS, { sitePackages }) => unzip(FS, got.kit, sitePackages),
  });
  return Promise.race([loading, refused]);
}

// An import cannot wait for a promise, so this request blocks. In a worker that freezes nothing.
export function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}
