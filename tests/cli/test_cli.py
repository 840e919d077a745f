import json
import os
import subprocess
import sys
import urllib.error
from pathlib import Path

import pytest
from lab import free_port, wait_for

from bigfoot import cli


def test_the_copies_have_no_outputs_and_a_changed_one_is_left_alone():
    first = cli.copy_notebooks(Path("work"))
    assert first == Path("work/00_play.ipynb")
    for path in Path("work").glob("*.ipynb"):
        assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])
    first.write_text("my own work")
    Path("work/01_setup.ipynb").unlink()
    cli.copy_notebooks(Path("work"))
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
    found = cli.folder_and_options(words.split(), ["no-browser"])
    assert found == (Path(folder).resolve(), options.split())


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


def test_a_folder_that_cannot_be_made_is_one_clear_line(capsys):
    Path("taken").write_text("a file")
    assert cli.main(["lab", "taken"]) == 2
    assert "taken" in capsys.readouterr().err


def test_an_unknown_language_lists_the_known_ones(capsys):
    assert cli.main(["lab", "--lang", "xx"]) == 2
    assert "choose from en" in capsys.readouterr().err
