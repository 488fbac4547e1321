"""Captions to their areas, on their own page or another."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from slif.records.base import Box
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.pages import Body, Page
from slif.sources.pdf.regions import claim_figures, uncaptioned_figure
from slif.sources.pdf.sheet import Sheet
from slif.sources.pdf.tables import TableArea, claim_table

TOP_SHARE = 0.15


class Area(NamedTuple):
    sheet: Sheet
    box: Box


@dataclass(eq=False)
class Float:
    """A figure or table, which may run over several pages."""

    captions: list[Caption]
    areas: list[Area] = field(default_factory=list)
    tables: list[TableArea] = field(default_factory=list)

    @property
    def legend(self) -> Caption:
        return next((caption for caption in self.captions if not caption.is_bare), self.captions[0])


class Pairing:
    def __init__(self, file: PdfFile, pages: list[Page], captions: list[Caption], body: Body) -> None:
        self.file, self.pages, self.body = file, pages, body
        self.sheets: dict[tuple[int, int], Sheet] = {}
        self.unpaired: list[Area] = []
        """Figures that have no caption."""
        self._on_page: dict[int, list[Caption]] = defaultdict(list)
        for caption in captions:
            for step in range(3 if caption.overflow else 1):
                self._on_page[caption.page.index + step].append(caption)
        parts = [part for page in pages for part in self._on_own_page(page)]
        floats = _merged(parts)
        tables = (one for one in floats if one.legend.opening.is_table)
        self.tables = [table for table in tables if table.areas or _is_main_legend(table.legend)]
        self.figures = [one for one in floats if not one.legend.opening.is_table]
        self._pair_across_pages()
        self.figures = [figure for figure in self.figures if figure.areas or _is_main_legend(figure.legend)]

    def _sheet(self, page: Page, turn: int) -> Sheet:
        if (page.index, turn) not in self.sheets:
            self.sheets[page.index, turn] = Sheet(self.file, page, turn, self._on_page[page.index], self.body)
        return self.sheets[page.index, turn]

    def _on_own_page(self, page: Page) -> list[Float]:
        parts = {caption: Float([caption]) for caption in self._on_page[page.index] if caption.page is page}
        for turn in sorted({caption.turn for caption in parts}):
            sheet = self._sheet(page, turn)
            for caption in sheet.captions:
                if caption.opening.is_table and (table := claim_table(sheet, caption)):
                    parts[caption].tables.append(table)
                    parts[caption].areas.append(Area(sheet, table.box))
            figures = [caption for caption in sheet.captions if not caption.opening.is_table]
            for stands_out in (True, False):  # What may be a sentence of the body takes only what is left.
                for caption, box in claim_figures(sheet, [c for c in figures if c.stands_out == stands_out]).items():
                    parts[caption].areas.append(self._preceding(caption, Area(sheet, box)) or Area(sheet, box))
        return list(parts.values())

    def _preceding(self, caption: Caption, claimed: Area) -> Area | None:
        """A legend may end the figure of the page before, although the next figure starts just below it."""
        sheet, box = claimed
        opens_page = caption.box.y0 < sheet.box.y0 + TOP_SHARE * sheet.box.height and box.y0 >= caption.box.y1
        if not opens_page or caption.is_bare or caption.page.index < 2:
            return None
        if area := self._uncaptioned(self.pages[caption.page.index - 1]):
            sheet.claimed.remove(box)
        return area

    def _pair_across_pages(self) -> None:
        """A lone legend has its figure on the page before or after; a list of legends has them in its order."""
        waiting = [figure for figure in self.figures if not figure.areas and _is_legend(figure.legend)]
        listed = [figure for figure in waiting if self._is_listed(figure, waiting)]
        for figure in waiting:
            index = figure.legend.page.index
            for other in () if figure in listed else (index - 1, index + 1):
                if not figure.areas and 0 <= other < len(self.pages) and (area := self._uncaptioned(self.pages[other])):
                    figure.areas.append(area)
        waiting = [figure for figure in waiting if not figure.areas]
        if waiting or not self.figures:
            after_title = self.pages[1:] if len(self.pages) > 1 and self.pages[0].blocks else self.pages
            plates = [area for page in after_title if _is_plate(page) and (area := self._uncaptioned(page))]
            if len(plates) == len(waiting):
                for figure, plate in zip(waiting, plates, strict=True):
                    figure.areas.append(plate)
            else:
                self.unpaired = plates

    def _is_listed(self, figure: Float, waiting: list[Float]) -> bool:
        index, reach = figure.legend.page.index, 1 if self.body.is_manuscript else 0
        return any(other is not figure and abs(other.legend.page.index - index) <= reach for other in waiting)

    def _uncaptioned(self, page: Page) -> Area | None:
        sheet = self._sheet(page, page.turn)
        if not (box := uncaptioned_figure(sheet)):
            return None
        sheet.claimed.append(box)
        return Area(sheet, box)


def _is_plate(page: Page) -> bool:
    return sum(len(block.lines) for block in page.blocks if block.is_wordy) < 6


def _is_legend(caption: Caption) -> bool:
    return not caption.is_bare and (caption.stands_out or caption.opening.punctuated)


def _is_main_legend(caption: Caption) -> bool:
    """Worth keeping by itself; supplements are often only listed."""
    kind, _, number = caption.opening.key.partition("-")
    return kind in ("figure", "table") and number.isdigit() and caption.stands_out and not caption.is_bare


def _merged(parts: list[Float]) -> list[Float]:
    by_label: dict[str, list[Float]] = defaultdict(list)
    for part in parts:
        by_label[part.legend.opening.key].append(part)
    return [one for same in by_label.values() for one in _joined(same)]


def _joined(parts: list[Float]) -> list[Float]:
    """Parts with one label. Of several whole captions the likeliest counts, with the continuations and bare labels."""
    rivals = [part for part in parts if not (part.legend.is_bare or part.legend.opening.continued)]
    best = max(rivals, key=lambda one: (bool(one.areas), one.legend.stands_out, len(one.legend.lines)), default=None)
    whole = Float([])
    for part in parts:
        is_stray_label = best and best.areas and part.legend.is_bare and not part.legend.opening.continued
        if part is best or not (part in rivals or is_stray_label):
            whole.captions += part.captions
            whole.areas += part.areas
            whole.tables += part.tables
    return [whole, *(part for part in rivals if best and part is not best and _is_another(part, best))]


def _is_another(part: Float, best: Float) -> bool:
    """An appendix may number its figures from 1 again."""
    return bool(part.areas) and (part.legend.stands_out or not best.legend.stands_out)
