"""Pyodide, which is Python for a browser: fetched once from its makers' npm package, and cached."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import urllib.request
from functools import cache
from http.client import HTTPException
from pathlib import Path

from platformdirs import user_cache_path

from bigfoot import files
from bigfoot.locale import say

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` prints it.
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
ARCHIVE = f"pyodide-{VERSION}.tgz"
REGISTRY = "https://registry.npmjs.org"
LIMIT = 20 * files.MEGABYTE


def cache_folder() -> Path:
    """Where downloads and compiled files wait for the next build. It is safe to delete."""
    chosen = os.environ.get("BIGFOOT_CACHE")
    return Path(chosen) if chosen else user_cache_path("bigfoot-lab", appauthor=False)


def pyodide() -> dict[str, bytes]:
    """Pyodide's files by name. The archive is checked against the pinned hash at every build."""
    path = cache_folder() / ARCHIVE
    data = files.read_bytes(path, LIMIT) if path.is_file() else b""
    if not _is_pinned(data):
        data = _download(path)
        files.write(path, data)
    return _unpacked(data)


def _is_pinned(data: bytes) -> bool:
    return hashlib.sha512(data).digest() == base64.b64decode(SHA512)


def _download(path: Path) -> bytes:
    url = f"{_registry().rstrip('/')}/pyodide/-/{ARCHIVE}"
    print(say("site.build.fetching", url=url), flush=True)
    try:
        with urllib.request.urlopen(url, timeout=60) as reply:
            data: bytes = reply.read(LIMIT)
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise ValueError(say("site.build.offline", url=url, reason=reason, path=path)) from None
    if not _is_pinned(data):
        raise ValueError(say("site.build.wrong_hash", url=url, path=path))
    return data


def _registry() -> str:
    """A school may have a mirror, which npm's settings name."""
    if chosen := os.environ.get("NPM_CONFIG_REGISTRY") or os.environ.get("npm_config_registry"):  # noqa: SIM112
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
