"""A store with all of its parts."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from slif.errors import SlifError
from slif.store.artefacts import StoredArtefacts
from slif.store.changes import Changes
from slif.store.database import REVISION, Database
from slif.store.holds import Holds
from slif.store.objects import open_objects
from slif.store.papers import Papers
from slif.store.settings import StoreSettings

if TYPE_CHECKING:
    from slif.store.writer import PaperWriter


class Store:
    """Opening one creates or migrates it. Safe to share between threads."""

    def __init__(self, settings: StoreSettings | None = None) -> None:
        self.settings = settings or StoreSettings()
        self.folder = self.settings.sqlite_path.parent
        try:
            # Labs' unpublished figures lie here.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SlifError(f"cannot use {self.folder} as the data folder: {error.strerror}") from error
        self.index_dir = self.folder / "index"
        self.database = Database(self.settings)
        self.objects = open_objects(self.settings)
        self.holds = Holds(self.database, self.objects)
        self.papers = Papers(self.database, self.objects)
        self.changes = Changes(self.database)
        self.artefacts = StoredArtefacts(self.database, self.objects, self.holds)
        try:
            self._bring_up_to_date()
        except BaseException:
            self.close()
            raise

    def _bring_up_to_date(self) -> None:
        if self.database.revision() != REVISION:
            from slif.store.migrate import migrate  # Alembic and DBOS take longer to import than a search takes

            migrate(self.database)

    @cached_property
    def writer(self) -> "PaperWriter":
        from slif.store.writer import PaperWriter  # it brings in the pipeline, which a search does not need

        return PaperWriter(self.database, self.objects, self.holds)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
