import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bigfoot.course import notebooks
from bigfoot.course.notebooks import fresh_copy, update_copies

FROZEN = Path(__file__).parents[1] / "frozen"
PLAY = Path("00_play.ipynb")


@pytest.fixture
def publish(monkeypatch):
    """Put a notebook into a kit of the test's own."""
    monkeypatch.setattr(notebooks, "FOLDER", Path("kit"))

    def publish(name, *cells):
        path = Path("kit", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=list(cells)), path)
        return path

    return publish


@pytest.fixture
def copy(publish):
    """An English copy of the game's notebook, which has since been rewritten."""
    publish(PLAY, new_markdown_cell("New"))
    publish("zh" / PLAY, new_markdown_cell("新"))
    return nbformat.read(FROZEN / "notebook-copy-1.json", 4)


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_a_copy_that_was_only_run_is_updated_once_and_in_its_own_language(copy):
    code = next(cell for cell in copy.cells if cell.cell_type == "code")
    code.update(outputs=[new_output("stream", text="ran")], execution_count=7)
    copy.cells.append(new_code_cell(""))
    nbformat.write(copy, PLAY)
    assert update_copies(Path()) == [PLAY]
    assert sources(PLAY) == ["New"]
    assert update_copies(Path()) == []


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells.append(new_markdown_cell("My notes")),
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
        lambda cells: cells[0].update(source=cells[0].source + "!"),
    ],
)
def test_a_copy_with_any_edit_is_left_as_it_is(copy, edit):
    edit(copy.cells)
    nbformat.write(copy, PLAY)
    before = PLAY.read_bytes()
    assert update_copies(Path()) == []
    assert PLAY.read_bytes() == before


def test_a_copy_with_no_fingerprint_is_left_as_it_is(copy):
    PLAY.write_bytes(before := (FROZEN / "notebook-copy-released.json").read_bytes())
    assert update_copies(Path()) == []
    assert PLAY.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b"{}", b'{"cells": [1], "metadata": 1}'])
def test_a_file_that_is_no_notebook_is_left_as_it_is(copy, content):
    PLAY.write_bytes(content)
    assert update_copies(Path()) == []
    assert PLAY.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "folded"),
    [("03_deduction", True), ("zh/07_fog", True), ("08_tournament", False), ("00_play", False)],
)
def test_code_is_folded_only_in_lessons_without_coding_and_outside_their_python_part(
    publish, name, folded
):
    live = new_code_cell("2", metadata={"tags": ["python"]})
    original = publish(f"{name}.ipynb", new_markdown_cell("Hello"), new_code_cell("1"), live)
    cells = json.loads(fresh_copy(original))["cells"]
    hidden = [cell["metadata"].get("jupyter", {}).get("source_hidden", False) for cell in cells]
    assert hidden == [False, folded, False]
