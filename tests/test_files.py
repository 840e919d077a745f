import errno
import os
from pathlib import Path

import pytest

from bigfoot.cli import main
from bigfoot.files import decode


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


@pytest.mark.parametrize("code", ["★☆" * 7, "aבأ한กß" * 30, "\u200b\u202e\x85" * 8])
def test_valid_utf_8_is_taken_however_odd_it_looks(code):
    text = f'class_code = "{code}"'
    assert decode(text.encode()) == text
