import errno
import os
import time
from pathlib import Path

import pytest

from bigfoot.cli import main
from bigfoot.files import decode, write


def test_a_write_error_names_the_users_file(monkeypatch, capsys):
    Path("taken").write_text("")
    assert main(["print", "cards", "--out", "taken"]) == 2
    assert str(Path("taken/cards.html")) in capsys.readouterr().err

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert main(["print", "cards"]) == 2
    assert "cards.html: No space left" in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["taken"]


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_still_saved(monkeypatch):
    path, replace, waited = Path("work.json"), Path.replace, []

    def held(source, target):
        if sum(waited) < held_for:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", waited.append)
    held_for = 0.5
    write(path, "first")
    held_for = 60
    with pytest.raises(PermissionError, match=r"work\.json"):
        write(path, "second")
    assert path.read_text() == "first"
    assert list(Path().iterdir()) == [path]


@pytest.mark.parametrize("code", ["★☆" * 7, "aבأ한กß" * 30, "\u200b\u202e\x85" * 8])
def test_valid_utf_8_is_taken_however_odd_it_looks(code):
    text = f'class_code = "{code}"'
    assert decode(text.encode()) == text
