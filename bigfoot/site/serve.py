"""`--serve`: sharing the built site with a classroom from the teacher's own computer."""

import socket
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler
from ipaddress import IPv4Address
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

import psutil

EVERYWHERE = "0.0.0.0"
# Networks that exist only inside this computer, or that lead away from the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vmware", "virtualbox", "utun", "tun")


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 60  # for a connection that a sleeping laptop left open
    # Windows takes types from its registry, where .js is often plain text: browsers refuse that.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
        ".txt": "text/plain; charset=utf-8",
    }

    def send_head(self) -> Any:
        path = Path(self.translate_path(self.path))
        hidden = any(part.startswith(".") for part in path.relative_to(self.directory).parts)
        self._lasting = path.is_file() and self.path.startswith(("/python/", "/app/"))
        return self.send_error(404) if hidden else super().send_head()

    def list_directory(self, path: object) -> None:
        self.send_error(404)

    def end_headers(self) -> None:
        # Those files are named by their contents. A page must be asked for each time.
        lasting = getattr(self, "_lasting", False)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal goes on showing the link."""


class Server(ThreadingTCPServer):
    """Not http.server's own, which asks a name server about this computer as it starts."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 256  # a whole class arrives at once

    def __init__(self, folder: Path, host: str, port: int) -> None:
        super().__init__((host, port), partial(Handler, directory=str(folder.resolve())))

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab was closed
            super().handle_error(request, client_address)

    def links(self) -> list[str]:
        """The site's addresses, with the likeliest to work from a student's device first."""
        host, port = self.socket.getsockname()
        hosts = addresses() or ["127.0.0.1"] if host == EVERYWHERE else [host]
        return [f"http://{each}:{port}/" for each in hosts]


def addresses() -> list[str]:
    """This computer's addresses, read from its network cards. Nothing is sent to find them."""
    working = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(each.address))
        for name, card in psutil.net_if_addrs().items()
        for each in card
        if name in working and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]
