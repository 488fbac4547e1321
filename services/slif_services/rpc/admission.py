"""Who is served next. The lines are bounded, so overload costs no memory; urgent calls go first."""

import heapq
import itertools
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

from slif.errors import OverloadedError

Ticket = tuple[bool, int]
"""Urgent ones sort first, then earlier ones."""


class Admission:
    def __init__(self, at_once: int, queue: int) -> None:
        self._at_once = at_once
        self._places = at_once + queue
        self._taken: Counter[bool] = Counter()
        self._line: list[Ticket] = []
        self._started: dict[Ticket, float] = {}
        self._numbers = itertools.count()
        self._changed = Condition()

    @property
    def capacity(self) -> int:
        return 2 * self._places

    @property
    def waiting(self) -> int:
        return len(self._line)

    @property
    def longest_running(self) -> float:
        """Seconds."""
        with self._changed:
            now = time.monotonic()
            return now - min(self._started.values(), default=now)

    @contextmanager
    def place(self, urgent: bool) -> Iterator[None]:
        """Urgent calls have places of their own, so that bulk work cannot crowd them out."""
        with self._changed:
            if self._taken[urgent] >= self._places:
                raise OverloadedError("The service is busy. Try again shortly.")
            self._taken[urgent] += 1
        try:
            yield
        finally:
            with self._changed:
                self._taken[urgent] -= 1

    @contextmanager
    def turn(self, urgent: bool) -> Iterator[None]:
        with self._changed:
            ticket = (not urgent, next(self._numbers))
            heapq.heappush(self._line, ticket)
            self._changed.wait_for(lambda: len(self._started) < self._at_once and self._line[0] == ticket)
            self._started[heapq.heappop(self._line)] = time.monotonic()
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                del self._started[ticket]
                self._changed.notify_all()
