"""A kernel's resident memory with a table open, and after 50 games: python benchmarks/memory.py"""

import sys
import tempfile

import psutil
from jupyter_client import KernelManager

GAME = """
table = bf.play("watch", {rules!r}, deal={deal})
display(table)
while not table._now.over:
    table.act("next" if table._now.between_rounds else "computer")
"""


def measure(rules, folder):
    manager = KernelManager()
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=folder)
    client = manager.client()
    client.start_channels()
    client.wait_for_ready()

    def run(code):
        """As JupyterLab runs the same cell again and again. Returns the megabytes afterwards."""
        content = {"code": code, "silent": False}
        request = client.session.msg("execute_request", content, metadata={"cellId": "one"})
        client.shell_channel.send(request)
        while (reply := client.get_shell_msg(timeout=120))["msg_type"] != "execute_reply":
            pass
        assert reply["content"]["status"] == "ok"
        while client.iopub_channel.msg_ready():
            client.get_iopub_msg()
        return psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6

    try:
        bare = run("1")
        table = run(f"import bigfoot as bf; bf.play(rules={rules!r})")
        *_, last = (run(GAME.format(rules=rules, deal=deal)) for deal in range(50))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    print(
        f"{rules}: bare kernel {bare:.0f} MB; table open {table:.0f} MB ({table / bare:.2f}×); "
        f"after 50 games {last:.0f} MB ({last / table - 1:+.1%})"
    )


if __name__ == "__main__":
    for rules in ("classic", "wilderness"):
        with tempfile.TemporaryDirectory() as folder:
            measure(rules, folder)
