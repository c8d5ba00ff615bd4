"""What `nnkit lab` changes in Jupyter's server."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from nnkit.cli.saving import keep_pictures


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. Otherwise TCP holds a frame back for 40 ms, waiting for more (Nagle)."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def before_save(model: dict[str, Any], **_context: Any) -> None:
    """The `pre_save_hook`, so that a saved lecture reopens with its pictures."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])
