import errno
import io
import json
import os
import re
import subprocess
import sys
import urllib.error
from pathlib import Path

import pytest
from lab import free_port, wait_for

from bigfoot import cli
from bigfoot.cli.lab import copy_notebooks, folder_and_options
from bigfoot.players import PLAYERS


def test_the_copies_have_no_outputs_and_a_changed_one_is_left_alone():
    first = copy_notebooks(Path("work"))
    assert first == Path("work/00_play.ipynb")
    for path in Path("work").glob("*.ipynb"):
        assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])
    first.write_text("my own work")
    Path("work/01_setup.ipynb").unlink()
    copy_notebooks(Path("work"))
    assert first.read_text() == "my own work"
    assert Path("work/01_setup.ipynb").exists()


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "bigfoot-notebooks", ""),
        ("--port 8890", "bigfoot-notebooks", "--port 8890"),
        ("mine --port 8890", "mine", "--port 8890"),
        ("--port=8890 mine", "mine", "--port=8890"),
        ("--no-browser mine --ip 127.0.0.1", "mine", "--no-browser --ip 127.0.0.1"),
    ],
)
def test_the_folder_is_told_from_jupyterlabs_options(words, folder, options):
    found = folder_and_options(words.split(), ["no-browser"])
    assert found == (Path(folder).resolve(), options.split())


@pytest.mark.slow
def test_lab_starts_at_the_first_notebook_with_its_token_on(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "bigfoot", "lab", "my work", "--lang=en", "--no-browser"]
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path), "JUPYTER_CONFIG_DIR": str(tmp_path)}
    server = subprocess.Popen([*command, "--ip=127.0.0.1", "--port", str(port)], env=env)
    try:
        url = f"http://127.0.0.1:{port}"
        wait_for(f"{url}/api", server)
        token = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())["token"]
        assert b"00_play.ipynb" in wait_for(f"{url}/api/contents?token={token}", server)
        assert b'"treePath": "00_play.ipynb"' in wait_for(f"{url}/?token={token}", server)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            opener.open(f"{url}/api/contents")
    finally:
        server.terminate()
        server.wait(60)


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_is_one_clear_line(capsys):
    Path("taken").write_text("a file")
    assert cli.main(["lab", "taken"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line == f"bigfoot: {Path('taken/00_play.ipynb').resolve()}: {os.strerror(errno.ENOTDIR)}"


def test_an_unknown_language_lists_the_known_ones(capsys):
    assert cli.main(["lab", "--lang", "xx"]) == 2
    said, _, choices = capsys.readouterr().err.partition("; choose from ")
    assert said == 'bigfoot: no language "xx"'
    assert {"en", "zh"} <= set(re.findall(r"\w+", choices))


def test_chinese_help_goes_through_a_windows_pipe(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), "cp1252"))
    assert cli.main(["--lang", "zh"]) == 0
    sys.stdout.flush()
    assert "概率与推理" in piped.getvalue().decode()


def test_a_handout_opens_on_its_first_lesson_and_gains_no_notebook():
    assert cli.main(["handout", "class", "--lessons", "3"]) == 0
    before = sorted(Path("class").iterdir())
    assert copy_notebooks(Path("class")) == Path("class/03_deduction.ipynb")
    assert sorted(Path("class").iterdir()) == before


@pytest.mark.parametrize("after", [0, 600])
def test_ctrl_c_ends_a_command_with_one_line_and_no_part_of_a_result(after, monkeypatch, capsys):
    moves, plain = iter(range(after)), PLAYERS["plain"]

    def interrupted(view, rng):
        if next(moves, None) is None:
            raise KeyboardInterrupt
        return plain(view, rng)

    monkeypatch.setitem(PLAYERS, "plain", interrupted)
    assert cli.main(["rules", "dash", "--lang", "en"]) == 130
    assert capsys.readouterr() == ("", "\nbigfoot: stopped before the end\n")


@pytest.mark.parametrize("words", ["", "mine --port 8890", "--no-browser", "lab mine"])
def test_from_start_py_whatever_names_no_other_command_goes_to_lab(words, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "lab", opened.append)
    assert cli.main(words.split(), by_start=True) == 0
    assert opened == [words.removeprefix("lab").split()]
