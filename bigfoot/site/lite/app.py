"""JupyterLite's own files, with our notebooks in them."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from bigfoot.course.notebooks import fresh_copy, originals
from bigfoot.display.html import tag
from bigfoot.locale import language, languages, say, speaking
from bigfoot.site.bundles import Files, unzipped, zipped
from bigfoot.site.lite.wheels import PINS, wheels
from bigfoot.site.pages import RELOAD_ONCE, facts_script
from bigfoot.site.prose import Body
from bigfoot.site.runtime import digest, keep, recall

BLANK = "my-notebook.ipynb"
WITH_EXTENSIONS = ("anywidget-", "jupyterlab_widgets-", "jupyterlite_pyodide_kernel-")
# Its root page would drop the link's settings on the way to the app.
ROOT = """<!doctype html>
<title>JupyterLite</title>
<link rel="icon" href="data:,">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>
<script>location.replace("lab/index.html" + location.search)</script>
"""


def doorway(body: Body, notebook: str) -> Body:
    """A coding lesson's page: how it begins, and the way into its notebook."""
    onward = tag("a.go", say("site.lite.open"), href=f"lab/?path={notebook}")
    words = tag("div.prose", tag("p", say("site.lite.about")), tag("p", onward))
    return Body(body.title, [body.parts[0], words])


def lab(lessons: Sequence[str], app: str, facts: Mapping[str, object]) -> Files:
    """All that lies under lab/. `lessons` are their notebooks' names."""
    contents, editions, words = {BLANK: _blank()}, dict[str, dict[str, str]](), {}
    for code in languages():
        with speaking(code):
            copies = {path.name: fresh_copy(path) for path in originals() if path.name in lessons}
            editions[code] = {name: _edition(name, text) for name, text in copies.items()}
            contents |= {editions[code][name]: text for name, text in copies.items()}
            words[code] = {key: say(f"site.lite.{key}") for key in ("unsaved", "newer", "go_on")}
    made = _built(contents)
    # The list of files shows one language's notebooks: lab.js says which list to read.
    listed = json.loads(made.pop("api/contents/all.json"))
    for code, names in editions.items():
        own = [file for file in listed["content"] if file["name"] in (BLANK, *names.values())]
        made[f"api/contents/{code}.json"] = json.dumps(listed | {"content": own}).encode()
    ours = facts_script({**facts, "language": language(), "editions": editions, "words": words})
    icon = f'<link rel="icon" href="../../{app}/icon.svg">'
    start = f"await import('../../{app}/lab.js').catch((error) => {{ {RELOAD_ONCE}; throw error }})"
    page = re.sub(r"await import\([^)]*\)", start, made["lab/index.html"].decode())
    made["lab/index.html"] = page.replace("</title>", f"</title>{icon}{ours}", 1).encode()
    made["index.html"] = ROOT.encode()
    return {f"lab/{name}": data for name, data in made.items()}


def _edition(name: str, text: str) -> str:
    """A browser's stored copy hides the site's file of the same name, so a change renames it."""
    return name.replace(".ipynb", f"-{digest(text.encode())[:4]}.ipynb")


def _blank() -> str:
    cell: dict[str, object] = {"cell_type": "code", "id": "start", "source": "import bigfoot as bf"}
    cell |= {"metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    whole = {"cells": [cell], "metadata": {"kernelspec": kernel}}
    return json.dumps(whole | {"nbformat": 4, "nbformat_minor": 5})


def _built(notebooks: Mapping[str, str]) -> Files:
    recipe = [version("jupyterlite-core"), notebooks, PINS.read_text(encoding="utf-8")]
    source = json.dumps(recipe).encode() + Path(__file__).read_bytes()
    return unzipped(recall("lite", source) or keep("lite", source, zipped(_build(notebooks))))


def _build(notebooks: Mapping[str, str]) -> Files:
    options = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,  # or it takes whatever extensions this computer has
        "federated_extensions": [str(w) for w in wheels() if w.name.startswith(WITH_EXTENSIONS)],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "files").mkdir()
        for notebook, text in notebooks.items():
            (folder / "files" / notebook).write_text(text, encoding="utf-8")
        (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip()[-500:]
            raise ValueError(say("site.lite.failed", reason=reason))
        made = [path for path in (folder / "_output").rglob("*") if path.is_file()]
        return {path.relative_to(folder / "_output").as_posix(): path.read_bytes() for path in made}
