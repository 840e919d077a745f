"""Serves each notebook without the widgets that have died since it was saved.

A saved widget is only the id of a model in some kernel. Once that kernel is gone, JupyterLab
would show "model not found" in its place.
"""

from typing import Any
from uuid import uuid4

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET = "application/vnd.jupyter.widget-view+json"
PATIENCE = 3  # seconds to wait for a kernel, which does not answer while it is busy


class LiveWidgetsOnly(AsyncLargeFileManager):
    """Jupyter's file manager, but it drops saved widgets that their kernel does not have."""

    async def get(self, path: str, *args: Any, **options: Any) -> Any:
        model = await super().get(path, *args, **options)  # type: ignore[no-untyped-call]
        if model["type"] != "notebook" or not (notebook := model["content"]):
            return model
        cells = [cell for cell in notebook["cells"] if any(map(_widget, cell.get("outputs", [])))]
        # A notebook that was saved with its widgets' state can show them without a kernel.
        if not cells or "widgets" in notebook["metadata"]:
            return model
        try:
            alive = {None, *await self._widgets_in_kernel(model["path"])}
        except TimeoutError:
            return model
        for cell in cells:
            cell["outputs"] = [output for output in cell["outputs"] if _widget(output) in alive]
            if not cell["outputs"]:
                cell["execution_count"] = None
        return model

    async def _widgets_in_kernel(self, path: str) -> list[str]:
        server: Any = self.parent
        if not await server.session_manager.session_exists(path):
            return []
        session = await server.session_manager.get_session(path=path)
        client = server.kernel_manager.get_kernel(session["kernel"]["id"]).client()
        client.session.session = str(uuid4())  # a kernel answers only one client of each name
        try:
            reply = await client.comm_info(reply=True, timeout=PATIENCE)
        finally:
            client.stop_channels()
        return list(reply["content"]["comms"])


def _widget(output: dict[str, Any]) -> str | None:
    """The id of the widget that an output shows, if it shows one."""
    return output.get("data", {}).get(WIDGET, {}).get("model_id")  # type: ignore[no-any-return]
