"""What the gateway stands on."""

from dataclasses import dataclass

from slif.jobs.queue import JobQueue
from slif.pool import AnalysisPool
from slif.search.api import QueryApi
from slif.store.store import Store


@dataclass(frozen=True)
class Backend:
    """Whoever builds it also closes its parts."""

    store: Store
    jobs: JobQueue
    pool: AnalysisPool
    query: QueryApi
