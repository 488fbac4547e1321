"""Helpers that tests in several folders share."""

import os
import subprocess
import sys
import time
from pathlib import Path

from slif.identity import panel_ids
from slif.pipeline import Analysis
from slif.records.access import OPERATOR
from slif.records.paper import Paper, Reference
from slif.records.sources import Document, SourceFigure
from slif.store.writer import Revision

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
SLIF = [sys.executable, "-m", "slif_services"]


def slif(*arguments, data_dir=None, status=0, env=None):
    """Runs the command as a user would."""
    where = ["--data-dir", data_dir] if data_dir else []
    command = [*SLIF, *map(str, [*where, *arguments])]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | (env or {}), timeout=600)
    assert done.returncode == status, done.stderr
    return done


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def put_paper(
    store, paper_id, figures=(), *, tables=(), images=None, owner=OPERATOR, public=None, body="", **reference
):
    """Stores records as they are, without analysis. `images` has a FigureImage or None for each figure."""
    images = images or [None] * len(figures)
    for figure in figures:
        for panel, panel_id in zip(figure.panels, panel_ids(figure.id, [p.label for p in figure.panels]), strict=True):
            panel.id = panel_id
    public = owner == OPERATOR if public is None else public
    paper = Paper(id=paper_id, reference=Reference(**reference), owner=owner, public=public, body=body)
    sources = [
        SourceFigure(label=f.label, caption=f.caption, image=image) for f, image in zip(figures, images, strict=True)
    ]
    form = Document(form="jats", source="made-up.xml", reference=paper.reference, figures=sources)
    store.holds.put(paper_id, {image.key: image.data for image in images if image})
    revision = Revision(paper, set(), [form], [Analysis(figure=figure) for figure in figures], images, list(tables))
    known = store.writer.load(paper_id)
    store.writer.commit(revision, [known] if known else [])
    return paper
