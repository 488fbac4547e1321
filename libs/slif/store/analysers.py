"""The local analysers, following the models and lexicons that a store has made active."""

from slif.analyser import NoArtefacts
from slif.pipeline import Analysers, local_analysers
from slif.store.settings import StoreSettings


def analysers_for(settings: StoreSettings) -> Analysers:
    """Creates no store where there is none. For a pool: `AnalysisPool(partial(analysers_for, settings))`."""
    if not settings.exists:
        return local_analysers(NoArtefacts())
    from slif.store.store import Store  # SQLAlchemy is slow to import

    return local_analysers(Store(settings).artefacts)
