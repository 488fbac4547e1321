"""Limits on how often and how much at once."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from slif_services.gateway.refusals import too_busy

MAX_CLIENTS = 100_000


class RateLimiter:
    """A token bucket for each client. It holds a minute's allowance, and refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def charge(self, client: str, cost: float = 1) -> None:
        per_minute, per_second = self._per_minute, self._per_minute / 60
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop(client, (per_minute, now))
            tokens = min(per_minute, tokens + (now - then) * per_second)
            self._buckets[client] = (tokens - cost if tokens >= cost else tokens, now)
            if len(self._buckets) > MAX_CLIENTS:
                self._buckets.popitem(last=False)
        if tokens < cost:
            seconds = math.ceil((cost - tokens) / per_second)
            raise too_busy(f"more than {per_minute:,} requests a minute; try again in {seconds} s", seconds)


class Slots:
    """Refuses what does not fit rather than queueing it, so that memory stays flat under overload."""

    def __init__(self, count: int, what: str) -> None:
        self._free = threading.Semaphore(count)
        self._what = what

    @contextmanager
    def hold(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise too_busy(f"too many {self._what} at once; try again shortly")
        try:
            yield
        finally:
            self._free.release()
