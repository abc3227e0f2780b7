"""How often one address may do a thing."""

import threading
from collections import OrderedDict
from time import monotonic

from starlette.requests import HTTPConnection

from sangar.server.errors import OverLimit

ADDRESSES_KEPT = 10_000


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Allowance:
    """`most` in each `period`, made good little by little. `saved` periods can be used at once."""

    def __init__(self, code: str, most: int, period: float, saved: int = 1) -> None:
        self._refusal = code, most
        self._rate = most / period
        self._full = most * saved
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, connection: HTTPConnection) -> None:
        address, now = address_of(connection), monotonic()
        with self._lock:
            left, then = self._left.get(address, (self._full, now))
            left = min(self._full, left + (now - then) * self._rate)
            if left < 1:
                raise OverLimit(*self._refusal)
            self._left[address] = left - 1, now
            self._left.move_to_end(address)
            if len(self._left) > ADDRESSES_KEPT:
                self._left.popitem(last=False)
