"""What `slif doctor` looks at in a store."""

from collections.abc import Iterator

from sqlalchemy import func, select

from slif.errors import SlifError
from slif.images import content_key
from slif.sources.pmc_check import Check
from slif.store import schema
from slif.store.settings import StoreSettings
from slif.store.store import Store

SHOWN = 5


def check_store(settings: StoreSettings, *, deep: bool, sweep: bool) -> Iterator[Check]:
    if not settings.exists:
        yield Check("store", False, f"there is none in {settings.data_dir}; `slif ingest` makes one")
        return
    try:
        with Store(settings) as store:
            yield _database(store)
            if sweep:
                yield Check("sweep", True, f"{store.holds.sweep()} leftover files deleted")
            yield _images(store, deep=deep)
            yield _jobs(store)
    except SlifError as error:
        yield Check("store", False, str(error))


def _database(store: Store) -> Check:
    with store.database.read() as connection:
        verdict = connection.exec_driver_sql("PRAGMA quick_check").scalar() if store.database.is_local else "ok"
        if verdict != "ok":
            return Check("database", False, f"damaged ({verdict}); `slif restore` a backup into a new folder")
        papers, figures = (
            connection.scalar(select(func.count()).select_from(t)) for t in (schema.papers, schema.figures)
        )
    return Check("database", True, f"{papers} papers and {figures} figures in {store.database.url}")


def _images(store: Store, *, deep: bool) -> Check:
    with store.database.read() as connection:
        needed = connection.execute(select(schema.holds).where(schema.holds.c.holder.in_(select(schema.papers.c.id))))
        holders = {row.key: row.holder for row in needed}
    present = {item.key for item in store.objects if item.key in holders}
    sound = {key for key in present if not deep or content_key(store.objects.get(key)) == key}
    if harmed := sorted({holder for key, holder in holders.items() if key not in sound}):
        names = " ".join(harmed[:SHOWN])
        return Check(
            "images", False, f"missing or damaged in {len(harmed)} papers; remove and ingest them again: {names}"
        )
    return Check("images", True, f"all {len(holders)} are {'intact' if deep else 'present'}")


def _jobs(store: Store) -> Check:
    with store.database.read() as connection:
        rows = connection.execute(select(schema.jobs.c.state, func.count()).group_by(schema.jobs.c.state))
        counts = dict(rows.all())
    if failed := counts.get("failed"):
        return Check("jobs", False, f"{failed} failed; `slif jobs` says why, `slif jobs retry` runs them again")
    return Check("jobs", True, f"{counts.get('queued', 0)} waiting, {counts.get('running', 0)} running")
