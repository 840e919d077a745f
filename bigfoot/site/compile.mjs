// node compile.mjs ZIP... replaces each .py in the zips by its .pyc. It is run beside Pyodide's files.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
const compileZip = pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never compared with a source

def compile_zip():
    with zipfile.ZipFile("/old.zip") as old, zipfile.ZipFile("/new.zip", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(".py"):
                # Level 2 drops docstrings and asserts. The kit keeps its own.
                level = 0 if name.startswith("bigfoot/") else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = name + "c", HEADER + marshal.dumps(code)
            new.writestr(name, data)

compile_zip
`);
for (const name of process.argv.slice(2)) {
  pyodide.FS.writeFile("/old.zip", readFileSync(name));
  compileZip();
  writeFileSync(name, pyodide.FS.readFile("/new.zip"));
}
