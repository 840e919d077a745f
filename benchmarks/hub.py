"""A class on one JupyterHub, on loopback: python benchmarks/hub.py [STUDENTS]

It builds the wheel and installs it with JupyterHub in a temporary folder, so it needs pip's and
npm's registries. Every student gets a server and a kernel; then all play and answer at once.
"""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from jupyter_client.session import Session
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from lab import free_port, wait_for  # noqa: E402
from student import Student  # noqa: E402

CLICKS = 60
ARRIVAL = 2  # seconds between two students' logins
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/homes/{{username}}"
c.Spawner.args = ["--allow-root", "--KernelManager.transport=ipc"]
c.Spawner.pre_spawn_hook = lambda spawner: setattr(spawner, "port", 20000 + spawner.user.id)
c.Spawner.http_timeout = c.Spawner.start_timeout = 600
c.JupyterHub.services = [{{"name": "class", "api_token": "{token}"}}]
scopes = ["admin:users", "servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "class", "services": ["class"], "scopes": scopes}}]
"""


def install(folder):
    pip = [folder / "env/bin/python", "-m", "pip", "-q"]
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    subprocess.run([*pip, "install", "jupyterhub", *folder.glob("*.whl")], check=True)
    proxy = ["npm", "install", "--silent", "--prefix", folder, "configurable-http-proxy"]
    subprocess.run(proxy, check=True)


class Seat:
    """One student's server and kernel."""

    def __init__(self, name, url, token):
        self.student, self.url, self.waits = Student(name, Random(name)), url, []
        self.headers, self.session = {"Authorization": f"token {token}"}, Session()

    async def call(self, path, method="POST", body="{}"):
        reply = await AsyncHTTPClient().fetch(
            self.url + path, method=method, body=body, headers=self.headers, request_timeout=600
        )
        return json.loads(reply.body or "{}")

    async def log_in(self, delay):
        await asyncio.sleep(delay)
        name = self.student.name
        await self.call(f"/hub/api/users/{name}")
        await self.call(f"/hub/api/users/{name}/server")
        for _ in range(600):
            if (await self.call(f"/hub/api/users/{name}", "GET", None))["server"]:
                break
            await asyncio.sleep(1)
        kernel = await self.call(f"/user/{name}/api/kernels")
        address = f"ws{self.url[4:]}/user/{name}/api/kernels/{kernel['id']}/channels"
        request = HTTPRequest(address, headers=self.headers, request_timeout=600)
        self.socket = await websocket_connect(request)
        run = self.send("execute_request", {"code": self.student.code, "silent": False})
        while True:
            message = await self.read()
            self.student.receive(message)
            idle = message["content"].get("execution_state") == "idle"
            if idle and message["parent_header"].get("msg_id") == run:
                return

    def send(self, kind, content):
        message = self.session.msg(kind, content) | {"channel": "shell"}
        self.socket.write_message(json.dumps(message, default=str))
        return message["header"]["msg_id"]

    async def read(self):
        text = await asyncio.wait_for(self.socket.read_message(), 600)
        if text is None:
            raise ConnectionError(f"{self.student.name} was cut off: {self.socket.close_reason}")
        return json.loads(text)

    async def work(self):
        for _ in range(CLICKS):
            await asyncio.sleep(self.student.rng.uniform(0, 2))
            start = time.perf_counter()
            self.send("comm_msg", self.student.click())
            while not self.student.receive(await self.read()):
                pass
            self.waits.append(time.perf_counter() - start)


async def lesson(seats):
    AsyncHTTPClient(max_clients=len(seats))
    start = time.perf_counter()
    await asyncio.gather(*(seat.log_in(ARRIVAL * n) for n, seat in enumerate(seats)))
    print(f"All {len(seats)} students were ready after {time.perf_counter() - start:.0f} s")
    await asyncio.gather(*(seat.work() for seat in seats))


def report(seats, hub, folder):
    waits = [1000 * wait for seat in seats for wait in seat.waits]
    slow = quantiles(waits, n=100)[98]
    print(f"{len(waits)} clicks: median reply {median(waits):.0f} ms, 99% within {slow:.0f} ms")
    sizes = {"ipykernel": [], "singleuser": [], "": []}
    for process in [hub, *hub.children(recursive=True)]:
        kind = next(kind for kind in sizes if kind in " ".join(process.cmdline()))
        sizes[kind].append(process.memory_info().rss / 1e6)
    kernels, servers, rest = sizes.values()
    print(f"Resident MB: kernel {max(kernels):.0f}, server {max(servers):.0f}, hub {sum(rest):.0f}")
    students = [seat.student for seat in seats]
    lost = [problem for s in students for problem in s.lost(folder / "homes" / s.name)]
    moves, answers = sum(len(s.moves) for s in students), sum(len(s.answers) for s in students)
    print(f"{moves} moves and {answers} answers confirmed; lost or mixed: {lost or 'none'}")
    return bool(lost)


def main(size):
    with tempfile.TemporaryDirectory() as name:
        folder, token = Path(name), secrets.token_hex(16)
        install(folder)
        ports = {key: free_port() for key in ("port", "hub_port", "proxy_port")}
        config = CONFIG.format(folder=folder, token=token, **ports)
        (folder / "jupyterhub_config.py").write_text(config)
        path = f"{folder}/env/bin:{folder}/node_modules/.bin:{os.environ['PATH']}"
        with (folder / "log").open("w") as log:
            env = os.environ | {"PATH": path}
            hub = psutil.Popen(["jupyterhub"], cwd=folder, env=env, stdout=log, stderr=log)
        try:
            url = f"http://127.0.0.1:{ports['port']}"
            print("JupyterHub", json.loads(wait_for(f"{url}/hub/api", hub))["version"])
            seats = [Seat(f"s{number:03}", url, token) for number in range(size)]
            asyncio.run(lesson(seats))
            return report(seats, hub, folder)
        except Exception:
            print(*(folder / "log").read_text().splitlines()[-40:], sep="\n")
            raise
        finally:
            everything = [hub, *hub.children(recursive=True)]
            hub.terminate()
            for process in psutil.wait_procs(everything, timeout=60)[1]:
                process.kill()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 30))
