import pytest

from slif.records.paper import Mention, Row, Table
from slif.search.engine import Engine
from slif.store.settings import StoreSettings
from slif.store.store import Store
from tests.search.making import chart, figure, gel, image, micrograph, tile
from tests.support import put_paper

TIME, DOSE = ("Days after treatment", "time"), ("Dose (µM)", "concentration")
ALIVE, VOLUME = ("Survival (%)", "ratio"), ("Tumor volume", "amount")


@pytest.fixture
def local_store(tmp_path):
    with Store(StoreSettings.in_folder(tmp_path / "store")) as store:
        yield store


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """An engine over three made-up papers. Tests only read it."""
    with Store(StoreSettings.in_folder(tmp_path_factory.mktemp("library"))) as store:
        _put_lysosomes(store)
        _put_tumours(store)
        put_paper(store, "bare", [figure("bare-1", "IL-2 and NF-κB act on Cdc42/Rac1 and α-tubulin in the CAN locus.")])
        yield Engine(store)


def _put_lysosomes(store):
    first = figure(
        "lys-1",
        "Starvation changes actin in HeLa cells.",
        ("LAMP1 and fibrillarin.", micrograph(2.0), micrograph(0.1, LAMP1="vesicles", fibrillarin="nucleolus")),
        ("Western blot of lysates.", gel("p53", "GAPDH")),
        ("Loading control.", gel("β-actin")),
        ("Cortex and lysates.", micrograph(0.5, actin="actin"), gel("LC3")),
        mentions=[Mention(text="Lysosomes gathered at the centrosome (Fig. 1A).", labels=["A"])],
        tags=["gel"],
    )
    second = figure("lys-2", "Nuclear translocation.", ("Cells lacking LAMP1.", micrograph(Trp53="nucleus")))
    rows = [Row(cells=["Antibody", "Dilution"], header=True), Row(cells=["LAMP-1", "1:200"])]
    put_paper(
        store,
        "lys",
        [first, second],
        images=[image("lys-1"), image("lys-2")],
        tables=[Table(id="lys-t1", label="Table 1", caption="Reagents.", rows=rows)],
        body="Filler words. " * 400 + "We grew cells with rapamycin overnight.",
        title="Where lysosomes go",
        authors=["Ada Müller"],
        journal="Cell",
        year=2020,
        license="CC BY",
        doi="10.5555/lys",
    )


def _put_tumours(store):
    first = figure(
        "akt-1",
        "AKT drives tumours in mice.",
        ("Outcome after starvation.", chart(TIME, ALIVE)),
        ("Growth and response.", chart(TIME, VOLUME), chart(DOSE, ALIVE, "scatter")),
        ("Translocation of nuclear factors.", tile("illustration", "Rab7")),
        tags=["time", "pathway"],
    )
    put_paper(store, "akt", [first], images=[image("akt-1")], journal="Cell Reports", year=2012, license="CC BY-NC")
