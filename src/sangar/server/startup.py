"""Starting and stopping the server."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import uvicorn
from platformdirs import user_data_path

from sangar.core import SangarError
from sangar.core.atomic import os_reason
from sangar.i18n import Message
from sangar.server.app import create_app
from sangar.server.data_folder import RunningServer, address_published, locked
from sangar.server.hosting import Hosting, Owner, is_loopback, own_address, read_settings
from sangar.server.middleware.connections import (
    KEPT_ALIVE_SECONDS,
    Connection,
    IdleConnections,
    raise_file_limit,
)
from sangar.server.services.notices import check_notices
from sangar.server.services.recovery import needs_recovery
from sangar.server.store import Store

DEFAULT_PORT = 1916
LARGEST_FRAME = 1024
PING_SECONDS = 300
SWITCH_SECONDS = 0.0001
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""With the default, reading large games starts full collections that stop every order for 0.1 s."""

_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def default_folder() -> Path:
    return user_data_path("sangar", appauthor=False)


def serve(
    host: str,
    port: int | None,
    data: Path,
    url: str | None,
    ready: Callable[[RunningServer], None],
    recover: Callable[[], None],
) -> None:
    """Serve until stopped. Raises `FolderInUse` if another server has the folder.

    `recover` is called first if the database is damaged, with the folder locked.
    """
    with ExitStack() as stack:
        stack.callback(os.umask, os.umask(0o077))  # all that a server writes is private
        stack.enter_context(locked(data))
        # The port behind a public address must not change by itself.
        listener = stack.enter_context(
            _listen(host, DEFAULT_PORT if url and port is None else port)
        )
        if needs_recovery(data):
            recover()
        store = stack.enter_context(closing(Store(data)))
        # Without it a reply's body waits 40 ms after its head. Connections inherit the option.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = int(listener.getsockname()[1])
        local = is_loopback(host) and url is None
        outside = own_address() if host in _LOOPBACK_OF_WILDCARD else host
        address = url or (None if local or not outside else _address(outside, port))
        hosting = Hosting(local, address, url is not None, read_settings(data), Owner.of(data))
        check_notices(hosting, store)
        idle = IdleConnections(hosting.settings.limits.connections, raise_file_limit() // 4)
        config = uvicorn.Config(
            create_app(store, hosting, use_workers=True),
            http=cast(Any, partial(Connection, idle)),
            log_level="warning",
            timeout_graceful_shutdown=2,
            timeout_keep_alive=KEPT_ALIVE_SECONDS,
            ws_ping_interval=PING_SECONDS,
            ws_max_size=LARGEST_FRAME,
            ws_per_message_deflate=False,  # it costs memory, and the messages are one word
        )
        # Beside a long request, an order waits this long to go on after each of its queries.
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # so that full collections skip the imported modules, and pause orders less
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        server = uvicorn.Server(config)
        _stop_on_signals(server)
        local_url = _address(_LOOPBACK_OF_WILDCARD.get(host, host), port)
        running = RunningServer(local_url, address, hosting.owner.token if local else None)
        # The socket already queues connections, so a browser may be sent to it now.
        ready(stack.enter_context(address_published(data, running)))
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _stop_on_signals(server: uvicorn.Server) -> None:
    """Stops cleanly on these signals, which would otherwise leave the database open."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port, the default is used, or any if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT), family=family, dualstack_ipv6=both)
    try:
        return socket.create_server((host, port or 0), family=family, dualstack_ipv6=both)
    except OSError as error:
        params = {"host": host, "port": str(port or DEFAULT_PORT), "why": os_reason(error)}
        raise SangarError(Message("server.cannot-listen", params)) from error


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
