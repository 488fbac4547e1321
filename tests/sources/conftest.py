import threading

import pytest

from tests.sources.pmc_server import PmcServer


@pytest.fixture
def pmc(monkeypatch, tmp_path):
    """A local stand-in for PubMed Central's bucket and Europe PMC's search, which the settings point to."""
    with PmcServer() as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        monkeypatch.setenv("SLIF_PMC_URL", server.url)
        monkeypatch.setenv("SLIF_EUROPEPMC_URL", f"{server.url}/search")
        monkeypatch.setenv("SLIF_DOWNLOAD_DIR", str(tmp_path / "downloads"))
        monkeypatch.setenv("SLIF_DOWNLOAD_RETRY_SECONDS", "0.01")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()
        thread.join()
