"""Limits on how often one address may make a kind of request."""

import threading
from collections import OrderedDict
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from time import monotonic

from starlette.requests import HTTPConnection

from sangar.server.errors import OverLimit

ADDRESSES_KEPT = 10_000


def address_of(connection: HTTPConnection) -> str:
    """The visitor's address. Behind a trusted proxy, uvicorn has already put it in `client`."""
    return network_of(connection.client.host if connection.client else "")


@lru_cache(maxsize=1024)
def network_of(host: str) -> str:
    """An IPv6 subscriber has a whole /64, which counts as one address."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


class RateLimiter:
    """A token bucket for each address: `most` in each `period`, holding `burst` periods' worth."""

    def __init__(self, code: str, most: int, period: float, burst: int = 1) -> None:
        self._refusal = code, most
        self._rate = most / period
        self._full = most * burst
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.RLock()

    def spend(self, connection: HTTPConnection, amount: float = 1) -> None:
        with self._lock:
            if refusal := self.refusal(connection, amount):
                raise refusal
            self.charge(connection, amount)

    def refusal(self, connection: HTTPConnection, amount: float = 1) -> OverLimit | None:
        """What `spend` would raise."""
        short = self._left_to(address_of(connection), monotonic()) < amount
        return OverLimit(*self._refusal) if short else None

    def charge(self, connection: HTTPConnection, amount: float) -> None:
        address, now = address_of(connection), monotonic()
        with self._lock:
            self._left[address] = self._left_to(address, now) - amount, now
            self._left.move_to_end(address)
            if len(self._left) > ADDRESSES_KEPT:
                self._left.popitem(last=False)

    def _left_to(self, address: str, now: float) -> float:
        left, then = self._left.get(address, (self._full, now))
        return min(self._full, left + (now - then) * self._rate)
