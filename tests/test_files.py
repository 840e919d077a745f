import errno
import os
from pathlib import Path

from bigfoot.cli import main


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
