"""Pages as blocks of lines, with their running heads set aside."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT, distance, turned, x_overlap
from slif.sources.pdf.glyphs import Run, Style
from slif.sources.pdf.headings import PAGE_TURN_NOTE, opening_of
from slif.sources.pdf.line_numbers import line_numbers
from slif.sources.pdf.lines import Line, commonest_style, make_lines

MARGIN_SHARE = 0.11
LONG_LINE = 35
SINGLE_SPACING = 1.55
WRAP_STEP = 8  # font sizes
SIZE_TOLERANCE = 4
LOWER_CASE_WORD = re.compile(r"\b[a-z]{2,}\b")
SENTENCE_END = re.compile(r"[.!?:][)\]”\"]?$")


@dataclass(eq=False)
class Block:
    """Lines of one size that follow each other."""

    lines: list[Line]
    turn: int

    @cached_property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)

    @cached_property
    def style(self) -> Style:
        return commonest_style(run for line in self.lines for run in line.runs)

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def is_wordy(self) -> bool:
        """Whether it reads as sentences, and not as labels, numbers or a sequence."""
        longest = max(len(line.text) for line in self.lines)
        return longest >= LONG_LINE and len(LOWER_CASE_WORD.findall(self.text)) >= max(4, 0.25 * self.text.count(" "))

    @cached_property
    def outline(self) -> list[Box]:
        """One box for each stretch of lines of a width, since text may wrap round a figure."""
        boxes = [self.lines[0].box]
        for line in self.lines[1:]:
            last = boxes[-1]
            if max(abs(line.box.x0 - last.x0), abs(line.box.x1 - last.x1)) < WRAP_STEP * line.size:
                boxes[-1] = Box.around([last, line.box])
            else:
                boxes.append(line.box)
        return boxes

    def box_in(self, turn: int) -> Box:
        return turned(self.box, turn - self.turn)

    def outline_in(self, turn: int) -> list[Box]:
        return [turned(box, turn - self.turn) for box in self.outline]


@dataclass(eq=False)
class Page:
    index: int
    box: Box
    turn: int
    lines: list[Line]
    watermarks: list[int] = field(default_factory=list)
    line_numbers: list[Box] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    furniture: list[Block] = field(default_factory=list)
    """Running heads, page numbers and stamps."""

    @classmethod
    def of_runs(cls, index: int, box: Box, rotation: int, runs: list[Run], watermarks: list[int]) -> "Page":
        """The page's turn is that of its long lines, or else the file's own `rotation`."""
        page = cls(index, box, rotation, [], watermarks)
        weights = Counter({rotation: LONG_LINE})
        for turn in range(4):
            paper = turned(box, turn)
            shown = [run for run in runs if run.style.turn == turn and run.text and distance(paper, run.box) < 0]
            numbers = line_numbers(shown)
            lines = make_lines([run for run in shown if run not in numbers])
            page.lines += lines
            page.line_numbers += [turned(run.box, -turn) for run in numbers]
            weights[turn] += sum(len(line.text) for line in lines if len(line.text) > LONG_LINE)
        page.turn = weights.most_common(1)[0][0]
        return page

    @classmethod
    def unreadable(cls, index: int) -> "Page":
        return cls(index, Box(0, 0, 0, 0), 0, [])


@dataclass(frozen=True)
class Body:
    """How the paper's running text is set."""

    font: str = ""
    size: int = 0
    spacing: float = 1.2
    """From baseline to baseline, in font sizes."""

    @property
    def is_manuscript(self) -> bool:
        return self.spacing > 1.4 and self.size >= 10 * POINT

    def sets(self, style: Style) -> bool:
        return style.font == self.font and same_size(style.size, self.size)


def same_size(one: int, other: int) -> bool:
    return abs(one - other) <= SIZE_TOLERANCE


def same_type(one: Style, other: Style) -> bool:
    return one.font == other.font and same_size(one.size, other.size)


def lay_out(pages: list[Page]) -> Body:
    """Fills in each page's blocks and furniture."""
    _set_furniture_aside(pages)
    body = _body(pages)
    for page in pages:
        page.blocks = _blocks(page.lines, max(SINGLE_SPACING, 1.15 * body.spacing))
    return body


def _set_furniture_aside(pages: list[Page]) -> None:
    def place(line: Line) -> tuple[str, int | None]:
        return re.sub(r"[\d\s]", "", line.text), line.style.turn

    marginal = {line: page for page in pages for line in page.lines if _in_margin(line, page)}
    heights: dict[tuple[str, int | None], list[tuple[int, int]]] = defaultdict(list)
    for line, page in marginal.items():
        heights[place(line)].append((line.baseline, page.index))
    repeats = {key: _pages_at_each_height(found) for key, found in heights.items()}
    repeated = {
        line
        for line in marginal
        if repeats[place(line)][line.baseline // (3 * POINT)]
        >= (2 if len(pages) < 8 or len(line.text) > LONG_LINE else 0.3 * len(pages))
    }
    top, bottom = _type_area(pages, repeated)
    for page in pages:
        aside = [n for n in page.lines if n in repeated and (n.style.turn or not top < n.box.centre[1] < bottom)]
        page.furniture = [Block([line], line.style.turn or 0) for line in aside]
        page.lines = [line for line in page.lines if line not in repeated or line not in aside]


def _type_area(pages: list[Page], repeated: set[Line]) -> tuple[float, float]:
    """Where text starts and ends on a typical page. A figure's label may repeat too, but inside these."""
    texts = ([n.box for n in page.lines if n not in repeated and not n.style.turn] for page in pages)
    areas = [Box.around(boxes) for boxes in texts if boxes]
    return (median(area.y0 for area in areas), median(area.y1 for area in areas)) if areas else (0, 0)


def _pages_at_each_height(found: list[tuple[int, int]]) -> Counter[int]:
    near = {(baseline // (3 * POINT) + step, index) for baseline, index in found for step in (-1, 0, 1)}
    return Counter(height for height, _ in near)


def _in_margin(line: Line, page: Page) -> bool:
    if opening_of(line.text) or PAGE_TURN_NOTE.fullmatch(line.text):
        return False
    box = turned(page.box, line.style.turn or 0)
    if line.style.turn != page.turn and len(line.text) < 15:
        return False
    return min(line.box.y1 - box.y0, box.y1 - line.box.y0) < MARGIN_SHARE * box.height


def _body(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines if len(LOWER_CASE_WORD.findall(line.text)) >= 5]
    if not lines:
        return Body()
    style = commonest_style(run for line in lines for run in line.runs)
    own = [line for line in lines if line.style == style]
    steps = Counter(round((below.baseline - above.baseline) / style.size, 1) for above, below in pairwise(own))
    spacing = next((step for step, _ in steps.most_common() if 0.9 <= step <= 3), 1.2)
    return Body(style.font, style.size, spacing)


def _blocks(lines: list[Line], spacing: float) -> list[Block]:
    """In the file's order, which is nearly always the order of reading."""
    order = {line: number for number, line in enumerate(lines)}
    groups: list[list[Line]] = []
    open_groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.style.turn, line.baseline, line.box.x0)):
        open_groups = [group for group in open_groups[-100:] if _is_near(group[-1], line, spacing)]
        above = [group for group in open_groups if _is_before(group[-1], line)]
        group = max(above, key=lambda group: group[-1].baseline, default=None)
        if group and _carries_on(group, line):
            group.append(line)
        else:
            groups.append([line])
            open_groups = [*(other for other in open_groups if other is not group), groups[-1]]
    groups.sort(key=lambda group: order[group[0]])
    return [Block(group, group[0].style.turn or 0) for group in groups]


def _is_near(above: Line, line: Line, spacing: float) -> bool:
    return above.style.turn == line.style.turn and line.baseline - above.baseline <= spacing * above.size


def _is_before(last: Line, line: Line) -> bool:
    if line.baseline - last.baseline > 0.5 * last.size:
        return x_overlap(last.box, line.box) > 0
    opening = opening_of(last.text)  # A tab may part a label from its caption.
    return bool(opening and opening.length == len(last.text) and 0 < line.box.x0 - last.box.x1 < 5 * last.size)


def _carries_on(group: list[Line], line: Line) -> bool:
    last = group[-1]
    if line.baseline - last.baseline <= 0.5 * last.size:
        return True
    if not same_size(last.size, line.size) or PAGE_TURN_NOTE.fullmatch(line.text):
        return False
    if len(group) > 2 and line.baseline - last.baseline > 1.25 * (last.baseline - group[-2].baseline) > last.size:
        return False
    is_heading = line.bold and not last.bold and len(line.text) < LONG_LINE and line.text[-1].isalpha()
    return not (is_heading and SENTENCE_END.search(last.text)) and not _opens_caption(group, line)


def _opens_caption(group: list[Line], line: Line) -> bool:
    """A sentence that cites a figure may also wrap just before "Figure 2"."""
    if not (opening := opening_of(line.text)):
        return False
    last = group[-1]
    short = last.box.x1 < max(line.box.x1, *(above.box.x1 for above in group[-4:])) - 6 * line.size
    stands_out = opening.punctuated or line.runs[0].style != line.style
    return opening.continued or short or (stands_out and (last.bold or bool(SENTENCE_END.search(last.text))))
