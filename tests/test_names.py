import errno
import sys

import pytest

from bigfoot import names


@pytest.mark.skipif(sys.platform == "win32", reason="it has no flock")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP, errno.EACCES])
def test_a_disk_without_locks_is_still_written(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "no locks")

    monkeypatch.setattr("fcntl.flock", refuse)
    monkeypatch.setattr(names, "PATIENCE", 0)
    with names.locked(path := tmp_path / "work.json"):
        path.write_text("saved")
    assert path.read_text() == "saved"
