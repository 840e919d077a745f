"""Run notebooks and store what nbval compares: python tools/run_notebooks.py [NOTEBOOK ...]

Only text is kept. A stored widget would greet a reader with "model not found".
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def run(path):
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, kernel_name="python3", timeout=180, record_timing=False)
        client.execute(cwd=folder)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"{path.stem[:2]}-{number}"
        for output in list(cell.get("outputs", [])):
            if "text/plain" in output.get("data", ()):
                output.data, output.metadata = {"text/plain": output.data["text/plain"]}, {}
            elif "data" in output:  # a progress bar that has been cleared
                cell.outputs.remove(output)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    everything = sorted((Path(__file__).parent.parent / "notebooks").glob("**/[!.]*.ipynb"))
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else everything:
        if ".ipynb_checkpoints" not in path.parts:
            print(path)
            run(path)
