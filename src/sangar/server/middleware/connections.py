"""Limits on connections that have no request under way, which the application never sees."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sangar.server.services.rate_limiter import network_of

TIMEOUT_SECONDS = 10
KEPT_ALIVE_SECONDS = 60
"""How long a connection waits for a further request, while its player thinks."""
SLOWEST_BYTES_A_SECOND = 20_000
LARGEST_HEAD = 65_536
MOST_HEADERS = 200
MOST_PIPELINED = 16
WANTED_FILES = (65_536, 10_240)
"""macOS may refuse more than the second, whatever its hard limit says."""


def seconds_to_send(size: int) -> float:
    return TIMEOUT_SECONDS + size / SLOWEST_BYTES_A_SECOND


def raise_file_limit() -> int:
    """Raises the limit on open files, since each open page holds a socket. Returns the limit."""
    if sys.platform == "win32":
        return WANTED_FILES[-1]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= limit:
            return limit
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
    return soft


class IdleConnections:
    """Closes an address's oldest idle connection when it has too many, so none is refused."""

    def __init__(self, most: int, most_for_a_proxy: int) -> None:
        self._most = most
        self._most_for_a_proxy = most_for_a_proxy
        self._by_address: dict[str, dict[Connection, None]] = {}

    def add(self, connection: "Connection") -> None:
        idle = self._by_address.setdefault(connection.address, {})
        idle[connection] = None
        # A proxy connects for all visitors, so its limit is higher.
        if len(idle) > self._most and (
            len(idle) > self._most_for_a_proxy or not connection.is_from_a_proxy()
        ):
            oldest = next(iter(idle))
            del idle[oldest]
            oldest.transport.abort()

    def discard(self, connection: "Connection") -> None:
        idle = self._by_address.get(connection.address, {})
        idle.pop(connection, None)
        if not idle:
            self._by_address.pop(connection.address, None)


class Connection(HttpToolsProtocol):
    """Uvicorn's HTTP protocol, with the timeouts and limits on headers that it lacks."""

    def __init__(self, idle: IdleConnections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.address = ""
        self._idle = idle
        self._is_idle = False
        self._is_kept_alive = False
        self._timeout: asyncio.TimerHandle | None = None
        self._head_size: int | None = None

    def is_from_a_proxy(self) -> bool:
        proxies = ProxyHeadersMiddleware(self.app, self.config.forwarded_allow_ips).trusted_hosts
        return self.client is not None and self.client[0] in proxies

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.address = network_of(self.client[0] if self.client else "")
        self._set_idle(idle=True)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._set_idle(idle=False)

    def data_received(self, data: bytes) -> None:
        if self._head_size is not None:
            self._head_size += len(data)
        if self._is_kept_alive:  # from now on it has no longer than a new connection
            self._is_kept_alive = False
            self._set_timeout(on=True)
        super().data_received(data)
        if (self._head_size or 0) > LARGEST_HEAD:
            self.transport.abort()

    def on_message_begin(self) -> None:
        if len(self.pipeline) > MOST_PIPELINED:
            raise ValueError("too many requests at once")  # uvicorn answers 400, and closes
        self._head_size = 0
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) > MOST_HEADERS:
            raise ValueError("too many headers")
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head_size = None
        self._set_idle(idle=False)
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline and self in self.connections:
            self._is_kept_alive = self._head_size is None
            self._set_idle(idle=True)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._set_timeout(on=True)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._set_timeout(on=self._is_idle)

    def _set_idle(self, *, idle: bool) -> None:
        self._is_idle = idle
        self._set_timeout(on=idle or self.flow.write_paused)
        if idle:
            self._idle.add(self)
        else:
            self._idle.discard(self)

    def _set_timeout(self, *, on: bool) -> None:
        if self._timeout:
            self._timeout.cancel()
        if on and self in self.connections:
            unsent = self.transport.get_write_buffer_size()
            waits = self._is_kept_alive and not unsent
            seconds = KEPT_ALIVE_SECONDS if waits else seconds_to_send(unsent)
            self._timeout = self.loop.call_later(seconds, self.transport.abort)
