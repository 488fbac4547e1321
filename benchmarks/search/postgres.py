"""The same word queries in PostgreSQL's full-text search: `python -m benchmarks.search.postgres FOLDER`.

PostgreSQL holds the same panels in one table with a GIN index, all in memory, and is asked for the best 20, the total
and four facets. SLIF answers through REST with twelve facets and marked hits. Both times are CPU time.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import click
import numpy as np
import psycopg

from benchmarks.search.corpus import PAPER
from benchmarks.search.speed import WORD_QUERIES, fillings, milliseconds, serving
from tests.servers import POSTGRES_USER, Postgres, scratch_folder

SETTINGS = (
    "shared_buffers=3GB",
    "work_mem=256MB",
    "maintenance_work_mem=1GB",
    "max_parallel_workers=0",
    "autovacuum=off",
    "jit=off",
    "random_page_cost=1.1",
)
SEARCH = """
    WITH found AS MATERIALIZED (
        SELECT id, type, journal, year, license, ts_rank(words, query) AS score
        FROM panels, websearch_to_tsquery('english', %s) AS query WHERE words @@ query
    )
    SELECT (SELECT array_agg(id) FROM (SELECT id FROM found ORDER BY score DESC LIMIT 20) AS best),
           type, journal, year, license, count(*)
    FROM found GROUP BY GROUPING SETS ((), (type), (journal), (year), (license))
"""


def rows_of(folder: Path) -> Iterator[tuple[object, ...]]:
    for line in (folder / "papers.jsonl").read_bytes().split(b"\n"):
        stored = PAPER.validate_json(line)
        reference = stored.paper.reference
        for figure in stored.figures:
            for panel in figure.panels:
                lines = [figure.texts[text.index].text for tile in panel.tiles for text in tile.texts]
                text = " ".join([figure.text_of(figure.scope_of(panel).spans), *lines])
                yield panel.id, panel.tiles[0].type, reference.journal, reference.year, reference.license, text


def load(connection: psycopg.Connection, folder: Path, panels: int) -> int:
    columns = "id text, type text, journal text, year int, license text"
    connection.execute(f"CREATE UNLOGGED TABLE base ({columns}, text text)")
    with connection.cursor().copy("COPY base FROM STDIN") as copy:
        count = sum(copy.write_row(row) is None for row in rows_of(folder))
    copies = round(panels / count)
    connection.execute(
        f"""CREATE UNLOGGED TABLE panels AS
        WITH parsed AS MATERIALIZED (SELECT *, to_tsvector('english', text) AS words FROM base)
        SELECT id || copy AS id, type, journal, year, license, words
        FROM generate_series(1, {copies}) AS copy, parsed"""
    )
    connection.execute("CREATE INDEX ON panels USING gin (words)")
    connection.execute("VACUUM ANALYZE panels")
    return count * copies


def backend_milliseconds(connection: psycopg.Connection, query: str) -> float:
    def spent() -> int:
        return int(Path(f"/proc/{connection.info.backend_pid}/schedstat").read_text().split()[0])

    start = spent()
    connection.execute(SEARCH, [query], prepare=False).fetchall()
    return (spent() - start) / 1e6


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--queries", "count", default=60, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(folder: Path, count: int, seed: int) -> None:
    pairs = zip(cycle(WORD_QUERIES), islice(fillings(folder, seed), count + len(WORD_QUERIES)))
    queries = [template.format(**filling) for template, filling in pairs]
    with serving(folder) as ask:
        panels = ask("/v1/search", {})["total"]
        ours = [milliseconds(ask, "/v1/search", {"q": query}) for query in queries][-count:]
    with (
        scratch_folder(POSTGRES_USER) as scratch,
        Postgres(scratch, *SETTINGS) as server,
        psycopg.connect(server.create_database(), autocommit=True) as connection,
    ):
        print(f"{load(connection, folder, panels):,} panels in PostgreSQL")
        theirs = [backend_milliseconds(connection, query) for query in queries][-count:]
    for name, measure in (("mean", np.mean), ("median", np.median), ("p95", lambda times: np.percentile(times, 95))):
        ratio = measure(theirs) / measure(ours)
        print(f"{name}: PostgreSQL {measure(theirs):.0f} ms, SLIF {measure(ours):.1f} ms, {ratio:.1f} times")


if __name__ == "__main__":
    main()
