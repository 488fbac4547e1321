import itertools
from contextlib import ExitStack

import pytest

from tests.gateway.sites import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory, pool):
    """Has no keys, so its caller is the operator. Shared: change nothing in it."""
    with serving(tmp_path_factory.mktemp("site"), pool) as site:
        yield site


@pytest.fixture(scope="session")
def keyed(tmp_path_factory, pool):
    """Has keys, so a caller without one is anonymous. Shared: add only keys."""
    with serving(tmp_path_factory.mktemp("keyed"), pool, requests_per_minute=100_000) as site:
        site.key("someone")
        yield site


@pytest.fixture
def start(tmp_path, pool):
    """Starts a site of this test's own, with these settings."""
    numbers = itertools.count()
    with ExitStack() as sites:
        yield lambda **settings: sites.enter_context(serving(tmp_path / str(next(numbers)), pool, **settings))
