"""One of the six analysers as a gRPC service."""

import io

from PIL import Image, ImageDraw

from slif.assemble.draft import Draft
from slif.images import FigureImage
from slif.records.base import Box
from slif.records.captions import PaperContext
from slif.records.figure import Figure, Panel, Tile
from slif.records.sources import SourceFigure
from slif.stages import STAGES
from slif.store.objects import open_objects
from slif.store.settings import StoreSettings
from slif_services.roles.parts import LazyArtefacts, check_objects
from slif_services.roles.process import Process
from slif_services.rpc.contract import ANALYSE, DESCRIBE, DescribeRequest, Description
from slif_services.rpc.server import Functions, Service


def run(process: Process, name: str) -> None:
    process.settings.check_listener()
    stage = next(stage for stage in STAGES if stage.name == name)
    analyser = stage.load(LazyArtefacts())
    objects = open_objects(StoreSettings())
    # The models load now: a replica that cannot load them is never ready, and no caller waits for them.
    process.patiently(lambda: analyser(stage.prepare(sample_draft())))

    def describe(_: DescribeRequest) -> Description:
        return Description(version=analyser.version)

    def check() -> str:
        check_objects(objects)
        return analyser.version  # This asks the database, if the analyser follows a refitted model.

    process.health.ready = check
    functions: Functions = {ANALYSE[name]: analyser, DESCRIBE[name]: describe}
    process.serve(Service(name, functions, fetch=objects.get, version=lambda: analyser.version))


def sample_draft() -> Draft:
    """A small figure that gives every stage something to do."""
    caption = "(A) LAMP1 (green) in HeLa cells. (B) Uptake over time."
    micrograph, chart = Box(0, 0, 200, 200), Box(210, 0, 420, 200)
    picture = Image.new("RGB", (chart.x1, chart.y1), "white")
    draw = ImageDraw.Draw(picture)
    draw.rectangle(micrograph, "black")
    draw.ellipse(micrograph.grown(-50), "lime")
    draw.line([(240, 10), (240, 160), (410, 160)], "black", 2)
    draw.text((280, 170), "Time (min)", "black", font_size=18)
    picture.save(data := io.BytesIO(), "PNG")
    image = FigureImage.from_bytes(data.getvalue())
    panels = [
        Panel(label="A", box=micrograph, tiles=[Tile(box=micrograph, type="fluorescence")]),
        Panel(label="B", box=chart, tiles=[Tile(box=chart, type="chart")]),
    ]
    figure = Figure(id="sample", caption=caption, width=picture.width, height=picture.height, panels=panels)
    return Draft(SourceFigure(caption=caption, image=image), PaperContext(), image, figure)
