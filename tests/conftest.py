import os
from functools import partial

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from slif.pool import AnalysisPool, PoolSettings
from slif.store.analysers import analysers_for
from slif.store.copying import copy_store
from slif.store.settings import StoreSettings
from slif.store.store import Store
from tests.support import EXAMPLES, slif

pytest_plugins = ["tests.servers"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """No test reads or writes the developer's store."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("SLIF_")]:
            patch.delenv(name)
        patch.setenv("SLIF_DATA_DIR", str(tmp_path_factory.mktemp("default-store")))
        yield


@pytest.fixture(params=["one-machine", pytest.param("postgresql-minio", marks=pytest.mark.cluster)])
def store_settings(request, tmp_path):
    if request.param == "one-machine":
        return StoreSettings.in_folder(tmp_path / "store")
    minio = request.getfixturevalue("minio")
    return StoreSettings(
        data_dir=tmp_path / "store",
        database_url=request.getfixturevalue("postgres_url"),
        s3_endpoint=minio.endpoint,
        s3_access_key=minio.access_key,
        s3_secret_key=minio.secret_key,
        s3_bucket=f"test-{os.urandom(6).hex()}",
        s3_tls=False,
    )


@pytest.fixture
def store(store_settings):
    """An empty store, on each kind of database."""
    with Store(store_settings) as store:
        yield store


@pytest.fixture(scope="session")
def examples_folder(tmp_path_factory):
    """A data folder into which the examples were ingested, once for all test processes. Copy it before writing."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "examples-store"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.with_suffix(".done").exists():
            slif("ingest", EXAMPLES, data_dir=folder)
            folder.with_suffix(".done").touch()
    return folder


@pytest.fixture
def examples_store(examples_folder, tmp_path):
    """This test's own copy of the ingested examples."""
    copy = StoreSettings.in_folder(tmp_path / "examples-store")
    copy_store(StoreSettings.in_folder(examples_folder), copy)
    with Store(copy) as store:
        yield store


@pytest.fixture(scope="session")
def pool(tmp_path_factory):
    """The real analysers, with the package's own models."""
    no_store = StoreSettings.in_folder(tmp_path_factory.mktemp("no-store"))
    with AnalysisPool(partial(analysers_for, no_store), PoolSettings(processes=1)) as pool:
        yield pool
