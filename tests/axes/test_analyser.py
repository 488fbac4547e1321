import numpy as np
import pytest

from slif.analyser import NoArtefacts
from slif.axes.analyser import AxisDetector
from slif.ocr.analyser import TextReader
from slif.records.axes import AxesRequest, TileAxes, TileToPlot
from slif.records.base import Box
from slif.records.ocr import OcrRequest, Text
from tests.lettering import Page

AREA, TILE = Box(90, 30, 350, 250), Box(0, 0, 460, 340)
HOURS, PERCENT = ["0", "12", "24", "36", "48"], ["0", "25", "50", "75", "100"]


@pytest.fixture(scope="module")
def detect():
    detector = AxisDetector(NoArtefacts())

    def detect(page, tiles=(TILE,), scope="", texts=None):
        tiles = [TileToPlot(box=box, scope=scope) for box in tiles]
        return detector(AxesRequest(image=page.image, tiles=tiles, texts=texts or page.texts)).tiles

    return detect


def axes(page, x=(), y=(), area=AREA, inset=0, slant=0):
    page.draw.line([area[:2], (area.x0, area.y1), area[2:]], "black", 2)
    for text, place in zip(x, np.linspace(area.x0 + inset, area.x1 - inset, len(x)), strict=True):
        page.draw.line([place, area.y1, place, area.y1 + 5], "black")
        for row, line in enumerate(text.split("\n")):
            page.write(line, place, area.y1 + 9 + 17 * row, slant, anchor=(1 if slant else 0.5, 0))
    for text, place in zip(y, np.linspace(area.y1, area.y0, len(y)), strict=True):
        page.draw.line([area.x0 - 5, place, area.x0, place], "black")
        page.write(text, area.x0 - 9, place, anchor=(1, 0.5))


def curve(page, area=AREA, rate=3, colour="red"):
    shares = np.linspace(0, 1, 9)
    points = [(area.x0 + s * area.width, area.y1 - 0.7 * area.height * (1 - np.exp(-rate * s))) for s in shares]
    page.draw.line(points, colour, 2)
    for x, y in points:
        page.draw.circle((x, y), 3, colour)


def bars(page, heights):
    for place, height in zip(np.linspace(AREA.x0 + 45, AREA.x1 - 45, len(heights)), heights, strict=True):
        page.draw.rectangle([place - 22, AREA.y1 - height, place + 22, AREA.y1], "grey", "black")


def legend(page, x, y):
    for row, (name, colour) in enumerate([("Control", "red"), ("Mutant", "blue")]):
        page.draw.rectangle([x, y + 22 * row - 5, x + 16, y + 22 * row + 5], colour)
        page.write(name, x + 24, y + 22 * row, anchor=(0, 0.5))


@pytest.fixture
def time_course():
    page = Page(560, 340)
    axes(page, HOURS, PERCENT)
    curve(page)
    curve(page, rate=1, colour="blue")
    page.write("Time (h)", 220, 292)
    page.write("Uptake (%)", 36, 140, 90)
    return page


def test_a_line_plot_from_its_pixels_alone(detect, time_course):
    legend(time_course, 110, 40)
    (found,) = detect(time_course, texts=TextReader(NoArtefacts())(OcrRequest(image=time_course.image)).texts)
    x, y = found.axes.x, found.axes.y
    assert (x.title, x.unit, x.ticks, x.scale, x.content) == ("Time (h)", "h", HOURS, "continuous", "time")
    assert (y.title, y.ticks, y.content) == ("Uptake (%)", PERCENT, "ratio")
    assert (y.minimum, y.maximum, y.logarithmic, found.axes.y2) == (0, 100, False, None)
    assert (found.plot.kind, found.plot.legend) == ("line", ["Control", "Mutant"])
    assert found.plot.area.iou(AREA) > 0.9


def test_a_legend_outside_the_tile(detect, time_course):
    legend(time_course, 390, 100)
    assert detect(time_course, [Box(0, 0, 370, 340)])[0].plot.legend == ["Control", "Mutant"]


def test_a_second_axis_that_is_logarithmic(detect, time_course):
    time_course.draw.line([AREA.x1, AREA.y0, AREA.x1, AREA.y1], "black", 2)
    for text, place in zip(["10^-1", "10^0", "10^1", "10^2"], np.linspace(AREA.y1, AREA.y0, 4), strict=True):
        time_course.write(text, AREA.x1 + 9, place, anchor=(0, 0.5))
    time_course.write("Insulin (nM)", 420, 140, -90)
    second = detect(time_course)[0].axes.y2
    assert (second.title, second.content, second.logarithmic) == ("Insulin (nM)", "concentration", True)
    assert (second.minimum, second.maximum) == (0.1, 100)


@pytest.mark.parametrize(
    ("names", "slant"), [(["Wild\ntype", "Knockout", "Rescued\nmutant"], 0), (["Liver", "Spleen", "Kidney"], 45)]
)
def test_bars_with_long_names(detect, names, slant):
    page = Page(*TILE[2:])
    axes(page, names, PERCENT, inset=45, slant=slant)
    bars(page, [180, 60, 130])
    (found,) = detect(page)
    assert found.axes.x.ticks == [name.replace("\n", " ") for name in names]
    assert (found.plot.kind, found.axes.x.scale, found.axes.x.title) == ("bar", "nominal", None)


def test_a_survival_curve(detect):
    page = Page(*TILE[2:])
    axes(page, HOURS, PERCENT)
    for colour, step in (("black", 38), ("red", 22)):
        deaths = [AREA.x0 + step * count + count * count for count in range(7)]
        page.draw.line([(x, AREA.y0 + 33 * dead) for dead in range(6) for x in deaths[dead : dead + 2]], colour, 2)
    page.write("Months", 220, 292)
    page.write("Percent survival", 36, 140, 90)
    assert detect(page)[0].plot.kind == "survival"


def test_an_array_shares_its_axes(detect):
    page = Page(560, 440)
    areas = [Box(x, y, x + 200, y + 150) for y in (20, 210) for x in (90, 330)]
    for index, area in enumerate(areas):
        axes(page, HOURS if index > 1 else (), () if index % 2 else PERCENT, area)
        curve(page, area, index + 1)
    page.write("Time (h)", 310, 410)
    page.write("Uptake (%)", 25, 190, 90)
    tiles = [
        Box(a.x0 - (10 if i % 2 else 45), a.y0 - 10, a.x1 + 12, a.y1 + (25 if i > 1 else 8))
        for i, a in enumerate(areas)
    ]
    found = [tile.axes for tile in detect(page, tiles)]
    assert [(it.x.title, it.x.ticks, it.y.title, it.y.ticks) for it in found] == [
        ("Time (h)", HOURS, "Uptake (%)", PERCENT)
    ] * 4
    assert found[1].x.shared and found[1].y.shared


def test_a_pie_and_tiles_too_small_or_off_the_page_have_no_axes(detect):
    page = Page(*TILE[2:])
    for start, end, colour in ((0, 100, "red"), (100, 250, "teal"), (250, 360, "orange")):
        page.draw.pieslice([80, 20, 380, 320], start, end, colour)
    assert detect(page, [TILE, Box(0, 0, 3, 300), Box(900, 900, 999, 999)]) == [TileAxes()] * 3


@pytest.mark.parametrize("seed", range(12))
def test_stray_texts_never_move_the_area_out_of_its_tile(detect, time_course, seed):
    random = np.random.default_rng(seed)
    texts = [
        Text(
            box=Box(x, y, x + width, y + height),
            text=random.choice(["0", "5", "10^2", "WT", "a b", "1 2"]),
            angle=angle,
        )
        for x, y, width, height, angle in random.integers([0, 0, 0, 0, -90], [460, 340, 60, 20, 91], (60, 5)).tolist()
    ]
    area = detect(time_course, texts=[text.model_copy(update={"angle": text.angle * (seed % 2)}) for text in texts])[
        0
    ].plot.area
    assert area.area > 0 and area.share_inside(TILE) == 1
