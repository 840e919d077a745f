"""The wheels that JupyterLite needs, pinned by hash in wheels.txt, fetched by pip, and cached."""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

from bigfoot.locale import say
from bigfoot.site.bundles import Files, unzipped
from bigfoot.site.runtime import cache_folder

PINS = Path(__file__).parent / "wheels.txt"
# For the browser's Python, whichever one runs the build.
PURE = ("--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14")


def wheels() -> list[Path]:
    folder = cache_folder() / "wheels"
    pinned = re.findall(r"sha256:(\w+)", PINS.read_text(encoding="utf-8"))
    if not set(pinned) <= _by_hash(folder).keys():
        print(say("site.lite.fetching"), flush=True)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--require-hashes", *PURE]
        done = subprocess.run([*pip, "-r", PINS, "-d", folder], capture_output=True)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise ValueError(say("site.lite.offline", reason=reason))
    found = _by_hash(folder)
    return [found[hash] for hash in pinned]


def installed() -> Files:
    """The wheels' files as they lie in site-packages. The kernel's Python comes as inner wheels."""
    contents: Files = {}
    for wheel in wheels():
        members = unzipped(wheel.read_bytes())
        if not wheel.name.startswith("jupyter"):  # those two are for the page
            contents |= {name: data for name, data in members.items() if _is_for_python(name)}
        for name in members:
            if re.search(r"/(ipykernel|piplite|pyodide_kernel)-[^/]*\.whl$", name):
                contents |= unzipped(members[name])
    return contents


def _is_for_python(name: str) -> bool:
    return not re.search(r"\.data/|/tests/|/(lab|nb)extension/", name)


def _by_hash(folder: Path) -> dict[str, Path]:
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in folder.glob("*.whl")}
