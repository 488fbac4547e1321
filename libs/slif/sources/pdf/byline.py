"""The authors' names under a title."""

import re

from slif.sources.pdf.geometry import x_overlap
from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import Page, same_size

NAME = re.compile(r"[^\W\d_a-z][\w'’.-]* (?:[\w'’.-]+ ){0,3}[^\W\d_a-z][\w'’-]+")
BETWEEN_NAMES = re.compile(r"[,;|·•*†‡§¶#&\d]|\b(?:and|AND|MD|PhD|MSc|MPH|DVM|Prof|Dr)\b")
INSTITUTION = re.compile(r"Universit|Department|Institut|School|College|Hospital|Laborator|Cent(?:er|re)\b|Faculty")
LINES_BEFORE_BYLINE = 6


def authors_under(title: list[Line], page: Page) -> list[str]:
    if not title:
        return []
    lines = (line for line in page.lines if line.style.turn == page.turn and line.baseline > title[-1].baseline)
    below = sorted((line for line in lines if x_overlap(line.box, title[0].box) > 0), key=lambda line: line.baseline)
    start = next((number for number, line in enumerate(below[:LINES_BEFORE_BYLINE]) if _has_names(line)), None)
    if start is None:
        return []
    first = below[start]
    byline = [first]
    for line in below[start + 1 :]:
        ends_a_name = len(line.text.split()) < 3 and not line.text.startswith("Abstract")
        if same_size(line.size, first.size) and (_has_names(line) or ends_a_name):
            byline.append(line)
        elif line.size > 0.8 * first.size and x_overlap(line.box, first.box) > 0:
            break
    return [part for part in _parts(byline) if NAME.fullmatch(part)]


def _has_names(line: Line) -> bool:
    """A name may be cut at either end of the line."""
    parts = _parts([line])
    names = sum(bool(NAME.fullmatch(part)) for part in parts)
    return names >= max(1, len(parts) - 2) and not INSTITUTION.search(line.text)


def _parts(lines: list[Line]) -> list[str]:
    """The small marks of affiliation part the names as commas do."""
    marks = {run for line in lines for run in line.runs if line.is_raised(run) or run.style.size < 0.6 * line.size}
    text = "".join("," if run in marks else " " * run.spaced + run.text for line in lines for run in line.runs)
    parts = (part.strip(" .") for part in BETWEEN_NAMES.split(text))
    return [part.title() if part.isupper() else part for part in parts if part]
