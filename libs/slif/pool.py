"""The pool of processes that read files and analyse figures, one a core."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from typing import Any, Self, TypeVar

from pydantic import Field, PositiveFloat, PositiveInt

from slif.isolation import Child, CrashError
from slif.pipeline import Analysers, Analysis, FigureTask, analyze_figure, read_table
from slif.records.paper import Table
from slif.records.sources import SourceTable
from slif.settings import Environment

T = TypeVar("T")
U = TypeVar("U")
AnalysersFactory = Callable[[], Analysers]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class PoolSettings(Environment):
    processes: PositiveInt = Field(default_factory=usable_cores)
    """Figures analysed at once, each in its own process. By default one a core."""
    task_seconds: PositiveFloat = 300
    """Time after which reading one file or analysing one figure is given up."""


class AnalysisPool:
    """Safe to call from many threads. Processes start when they are first needed."""

    def __init__(self, analysers: AnalysersFactory, settings: PoolSettings | None = None) -> None:
        """`analysers` must be picklable: each process calls it once."""
        settings = settings or PoolSettings()
        self.size = settings.processes
        self._analysers = analysers
        self._children = [Child(settings.task_seconds) for _ in range(self.size)]
        self._idle = list(self._children)
        self._dispatcher = ThreadPoolExecutor(self.size, "pool")
        # Bulk work holds back, so that a single call never finds more than one task waiting before it.
        self._bulk_slots = threading.Semaphore(self.size + 1)

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls a picklable function in a child process. Raises CrashError when that dies or hangs."""
        return self._submit(lambda: self._call(function, *arguments)).result()

    def run_all(self, function: Callable[[T], U], items: Iterable[T]) -> Iterator[tuple[T, Future[U]]]:
        return self._in_order(lambda item: self._call(function, item), items)

    def analyze(self, task: FigureTask) -> Analysis:
        """Goes ahead of bulk work."""
        return self._submit(self._analyze, task).result()

    def analyze_all(self, tasks: Iterable[FigureTask]) -> Iterator[tuple[FigureTask, Future[Analysis]]]:
        return self._in_order(self._analyze, tasks)

    def read_table(self, source: SourceTable) -> Table:
        return self._submit(lambda: self._ask(read_table, source)).result()

    def close(self) -> None:
        self._dispatcher.shutdown(cancel_futures=True)
        for child in self._children:
            child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._dispatcher.submit(copy_context().run, function, *arguments)

    def _in_order(self, work: Callable[[T], U], items: Iterable[T]) -> Iterator[tuple[T, Future[U]]]:
        ahead: deque[tuple[T, Future[U]]] = deque()
        for item in items:
            self._bulk_slots.acquire()
            future = self._submit(work, item)
            future.add_done_callback(lambda _: self._bulk_slots.release())
            ahead.append((item, future))
            while ahead and (ahead[0][1].done() or len(ahead) > 4 * self.size):
                yield ahead.popleft()
        yield from ahead

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        child = self._idle.pop()
        try:
            return child.call(function, *arguments)
        finally:
            self._idle.append(child)

    def _ask(self, function: Callable[[T, Analysers], U], argument: T) -> U:
        result: U = self._call(_with_analysers, self._analysers, function, argument)
        return result

    def _analyze(self, task: FigureTask) -> Analysis:
        try:
            return self._ask(analyze_figure, task)
        except CrashError as error:
            problems = [*task.source.problems, f"the image was left out: {error}"]
            task = replace(task, source=task.source.model_copy(update={"image": None, "problems": problems}))
            return self._ask(analyze_figure, task)


_loaded: list[Analysers] = []


def _with_analysers(factory: AnalysersFactory, function: Callable[[T, Analysers], U], argument: T) -> U:
    if not _loaded:
        _loaded.append(factory())
    return function(argument, _loaded[0])
