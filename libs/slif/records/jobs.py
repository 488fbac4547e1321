"""A job and what came of it."""

from typing import Literal

from slif.records.base import Record

JobKind = Literal["document", "upload", "reanalysis"]
Change = Literal["added", "updated", "skipped"]
JobState = Literal["queued", "running", "done", "failed"]


class Outcome(Record):
    """What happened to one paper."""

    paper_id: str
    change: Change
    reason: str = ""
    figures: int = 0
    warnings: list[str] = []


class Job(Record):
    id: str
    name: str
    """The file or paper that it is about."""
    state: JobState
    figures_done: int = 0
    figures_total: int = 0
    outcomes: list[Outcome] = []
    error: str | None = None
    """Why it failed or, while it runs, what it is waiting for."""

    @property
    def finished(self) -> bool:
        return self.state in ("done", "failed")
