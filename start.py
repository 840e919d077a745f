"""python3 start.py opens JupyterLab; python3 start.py test runs the tests. Both install first."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".bigfoot-env"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DONE = HOME / "installed.txt"  # written last, so an interrupted install starts afresh


def install(extras: str) -> None:
    wanted = "\n".join(
        [sys.version, str(HERE), (HERE / "pyproject.toml").read_text("utf-8"), extras]
    )
    if DONE.exists() and DONE.read_text("utf-8").startswith(wanted) and PYTHON.exists():
        return
    print("Installing Bigfoot Lab. This takes a few minutes, the first time only.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", HOME], check=True)
    no_pip = subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode
    pip = [sys.executable, "-m", "pip", "--python", PYTHON] if no_pip else [PYTHON, "-m", "pip"]
    if subprocess.run([*map(str, pip), "install", "-q", "-e", f".{extras}"], cwd=HERE).returncode:
        advice = "Install your system's python3-venv" if no_pip else "Check the network"
        sys.exit(f"The install did not finish. {advice}, then run this again.")
    DONE.write_text(wanted, "utf-8")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Bigfoot Lab needs Python 3.11 or newer.")
    words = sys.argv[1:]
    with suppress(KeyboardInterrupt):
        if words[:1] == ["test"]:
            install("[test]")
            sys.exit(subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=HERE))
        install("")
        command = (
            [] if words[:1] in (["lab"], ["handout"], ["grade"], ["print"], ["rules"]) else ["lab"]
        )
        sys.exit(subprocess.call([PYTHON, "-m", "bigfoot", *command, *words]))
    sys.exit(130)
