"""A live class's server on loopback, and people who talk to it as its pages do."""

import asyncio
import json
import re
import threading
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from bigfoot.live.classes import ClassPlan, School
from bigfoot.live.database import Database
from bigfoot.live.server import live_server

ask = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


class Running:
    """A server on a thread of this process. `room` is its first class."""

    def __init__(self, school, port):
        self.school, self.port, self.root = school, port, f"http://127.0.0.1:{port}/"
        self.room, self.key = next(iter(school.classes.values())), school.database.key
        self.link = f"{self.root}c/{self.room.token}"

    def fetch(self, path, body=None, **headers):
        """The status and the text."""
        try:
            with ask(urllib.request.Request(self.root + path, body, headers), timeout=20) as reply:
                return reply.status, reply.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    async def connect(self, origin=None, **hello):
        headers = {"Origin": origin} if origin else {}
        request = HTTPRequest(f"ws://127.0.0.1:{self.port}/live/socket", headers=headers)
        tab = BrowserTab(await websocket_connect(request))
        await tab.send({"live": self.room.token} | hello)
        return tab

    async def teacher(self, screen, **more):
        return await self.connect(**{"key": self.key, "screen": screen} | more)

    async def student(self, name, screen="", device="", **more):
        secret = (device or name).ljust(20, "-")
        return await self.connect(device=secret, name=name, screen=screen, **more)


class BrowserTab:
    """One socket. `heard` is every message that it was sent, and `html` the last drawing."""

    def __init__(self, socket):
        self.socket, self.heard, self.html = socket, [], ""

    @property
    def text(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self.html).split())

    async def hear(self):
        """The next message; None once the socket has closed."""
        text = await asyncio.wait_for(self.socket.read_message(), 20)
        message = text and json.loads(text)
        self.heard += [message] if message else []
        self.html = (message or {}).get("html", self.html)
        return message

    async def send(self, message):
        await self.socket.write_message(json.dumps(message))
        return await self.hear()

    async def click(self, action, value="", files=(), **fields):
        position = int(re.search(r'data-position="(\d+)"', self.html)[1])
        click = {"action": action, "value": value, "fields": fields, "files": files}
        return await self.send(click | {"position": position})

    async def until(self, words):
        while words not in self.html:
            assert await self.hear(), self.heard[-1]


@contextmanager
def running(folder=Path("served"), port=0, address="", **plan):
    """Serve a folder. A new one gets a class with this plan."""
    with closing(Database(folder)) as database:
        school = School(database)
        if not school.classes:
            school.add(ClassPlan(**plan))
        with live_server(school, folder, "127.0.0.1", port, address) as server:
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield Running(school, server.server_address[1])
            finally:
                server.shutdown()
