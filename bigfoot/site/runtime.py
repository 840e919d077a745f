"""What the site takes from npm: each package is fetched once, checked by its hash, and cached."""

import base64
import hashlib
import io
import os
import shutil
import ssl
import subprocess
import tarfile
import urllib.request
from contextlib import suppress
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

import certifi
from platformdirs import user_cache_path

from bigfoot import files
from bigfoot.locale import say

REGISTRY = "https://registry.npmjs.org"
LIMIT = 20 * files.MEGABYTE


class Package(NamedTuple):
    """An npm package that the site needs, pinned by its hash."""

    name: str
    version: str
    sha512: str  # as `npm view NAME@VERSION dist.integrity` prints it

    def files(self) -> dict[str, bytes]:
        """Its files, by their names without their folders."""
        path = cache_folder() / f"{self.name}-{self.version}.tgz"
        data = path.read_bytes() if path.is_file() else b""
        if not self._is_this(data):
            data = self._download(path)
            files.write(path, data)
        return _unpacked(data)

    def _is_this(self, data: bytes) -> bool:
        return hashlib.sha512(data).digest() == base64.b64decode(self.sha512)

    def _download(self, path: Path) -> bytes:
        url = f"{_registry().rstrip('/')}/{self.name}/-/{path.name}"
        print(say("site.build.fetching", url=url), flush=True)
        # The system's certificates may include a school's. python.org's Python for macOS has none.
        trusted = ssl.create_default_context()
        trusted.load_verify_locations(certifi.where())
        try:
            with urllib.request.urlopen(url, timeout=60, context=trusted) as reply:
                data: bytes = reply.read(LIMIT)
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise ValueError(say("site.build.offline", url=url, reason=reason, path=path)) from None
        if not self._is_this(data):
            raise ValueError(say("site.build.wrong_hash", url=url, path=path))
        return data


# Python for a browser.
PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
# xz makes the download a quarter smaller than gzip, the best that every browser can unpack alone.
XZ = Package(
    "xz-decompress",
    "0.2.3",
    "O8v6HG8T0PrKBcpyWA13GkSYWFvncwzuzcLx5A7++l3HsE3atmoetXjIxrZ/JV/nbvSZ7WS4+3XvREZuVn+rEA==",
)


def cache_folder() -> Path:
    """Where downloads and slow results wait for the next build. It is safe to delete."""
    chosen = os.environ.get("BIGFOOT_CACHE")
    return Path(chosen) if chosen else user_cache_path("bigfoot-lab", appauthor=False)


def digest(data: bytes) -> str:
    """For a file's name, so that no cache can take an older file for a newer one."""
    return hashlib.sha256(data).hexdigest()[:12]


def recall(name: str, source: bytes) -> bytes | None:
    """What an earlier build made from this source."""
    with suppress(OSError):
        return (cache_folder() / "made" / f"{name}.{digest(source)}").read_bytes()
    return None


def keep(name: str, source: bytes, made: bytes) -> bytes:
    """Cache something that is slow to make, in place of the last of that name."""
    folder = cache_folder() / "made"
    for older in folder.glob(f"{name}.*"):
        older.unlink(missing_ok=True)
    files.write(folder / f"{name}.{digest(source)}", made)
    return made


def _registry() -> str:
    """A school may have a mirror, which npm's settings name."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if chosen := settings.get("npm_config_registry"):
        return chosen
    if npm := shutil.which("npm"):
        asked = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True)
        return asked.stdout.strip() or REGISTRY
    return REGISTRY


@cache
def _unpacked(data: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        members = ((Path(member.name).name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in members if file}
