"""CPU time and memory of servers, their child processes included."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
IDLE_SECONDS = 20


def parts(installation):
    return installation.pods | {"postgresql": installation.postgres, "minio": installation.minio}


class Meter:
    """What each server spent during a block, above what it spends idle: that grows with the wait, not with the work."""

    def __init__(self, servers):
        self._servers = servers

    def __enter__(self):
        self._began, self._before = time.monotonic(), self._cpu_seconds()
        return self

    def __exit__(self, *_):
        elapsed, after = time.monotonic() - self._began, self._cpu_seconds()
        time.sleep(IDLE_SECONDS)
        self.idle = {name: (seconds - after[name]) / IDLE_SECONDS for name, seconds in self._cpu_seconds().items()}
        self.above_idle = {name: after[name] - self._before[name] - self.idle[name] * elapsed for name in after}
        self.megabytes = {name: megabytes(server) for name, server in self._servers.items()}

    def _cpu_seconds(self):
        return {name: sum(map(_seconds, _read(server.process.pid, "stat"))) for name, server in self._servers.items()}


def _seconds(stat):
    """A process's user and system time, and that of its children that have ended."""
    return sum(map(int, stat.rpartition(")")[2].split()[11:15])) / TICKS_A_SECOND


def megabytes(server, field="VmHWM"):
    """The peak resident size; with "VmRSS", the present one."""
    sizes = re.findall(rf"{field}:\s+(\d+)", "".join(_read(server.process.pid, "status")))
    return sum(map(int, sizes)) / 1024


def _read(pid, name):
    with suppress(FileNotFoundError, ProcessLookupError):
        yield Path(f"/proc/{pid}/{name}").read_text()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _read(child, name)
