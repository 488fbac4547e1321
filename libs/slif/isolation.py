"""Calls in child processes, so that a file which crashes or hangs a decoder fails alone."""

import faulthandler
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from slif import tracing
from slif.errors import InputError

T = TypeVar("T")

# A process can also be killed from outside, through no fault of its input.
TRIES = 2


class CrashError(InputError):
    """The child process died or ran out of time."""


class Child:
    """One child process for one caller at a time. It starts at the first call, and again after it has died."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._executor: ProcessPoolExecutor | None = None

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        for _ in range(TRIES):
            context = multiprocessing.get_context("spawn")
            self._executor = self._executor or ProcessPoolExecutor(1, context, initializer=_follow_parent)
            started = time.monotonic()
            try:
                return self._executor.submit(_within, self._seconds, tracing.current(), function, *arguments).result()
            except BrokenProcessPool:
                self.close()
            if time.monotonic() - started >= self._seconds:
                raise CrashError(f"gave up after {self._seconds:g} seconds (SLIF_TASK_SECONDS)")
        raise CrashError("it crashed the process that was working on it, or took all of the memory")

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown()
            self._executor = None


def _within(seconds: float, trace: str, function: Callable[..., T], *arguments: Any) -> T:
    # faulthandler's watchdog needs no interpreter lock, so it also ends a hang inside a C library.
    with open(os.devnull, "w") as nowhere, tracing.resumed(trace):  # noqa: PTH123
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return function(*arguments)
        finally:
            faulthandler.cancel_dump_traceback_later()


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and exits when the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
