"""Starting and stopping the server."""

import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from sangar.core import SangarError
from sangar.core.atomic import os_reason
from sangar.server.app import create_app
from sangar.server.guard import is_loopback
from sangar.server.store import Store
from sangar.wording import Message

USUAL_PORT = 1916


def serve(host: str, port: int | None, data: Path | None, ready: Callable[[str], None]) -> None:
    """Serve until interrupted. With no port, the usual one is used, or any if that is taken."""
    folder = data or user_data_path("sangar", appauthor=False)
    with _listen(host, port) as listener, closing(Store(folder)) as store:
        app = create_app(store, loopback=is_loopback(host))
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
        # The socket already queues connections, so a browser may be sent to it now.
        ready(_address(host, listener.getsockname()[1]))
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        params = {"host": host, "port": str(port or USUAL_PORT), "why": os_reason(error)}
        raise SangarError(Message("server.cannot-listen", params)) from error


def _address(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}/" if ":" in reachable else f"http://{reachable}:{port}/"
