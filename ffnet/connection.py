"""The server's line to the browser, set to send each message at once.

By default TCP holds a small message until the one before is acknowledged, which can take 40 ms.
A slider waits for the kernel's reply before it sends again, so a drag would stutter.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """`ffnet lab` uses it for each kernel."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
