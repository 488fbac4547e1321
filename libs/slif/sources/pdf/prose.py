"""Lines back into running text."""

import re
from collections.abc import Iterable

from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import SENTENCE_END, Block, Page
from slif.sources.styled import SUPERSCRIPTS, StyledText

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
REFERENCES = re.compile(
    r"(?:\d+\.? )?(?:(?:Notes and )?References(?: and notes)?|Literature cited|Bibliography)\b", re.IGNORECASE
)
ENDING = re.compile(r"(?:ing|ed|ly|tions?|ments?|al|ers?|ness|able|ity|ive|ally)$")


class Typesetter:
    """Undoes line breaks. The paper's own words tell a broken word from a hyphenated one."""

    def __init__(self, pages: list[Page]) -> None:
        whole = (word for page in pages for line in page.lines for word in line.text.lower().split()[1:])
        self.words = {part for word in set(whole) if not word.endswith("-") for part in WORD.findall(word)}

    def join(self, lines: Iterable[Line], skip: int = 0) -> StyledText:
        """`skip` characters are left out at the start."""
        lines, text = list(lines), StyledText()
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            for run in line.runs:
                space = " " if run.spaced and run is not line.runs[0] else ""
                piece, skip = (space + run.text)[skip:], max(0, skip - len(space + run.text))
                if line.is_raised(run) and re.fullmatch(r"[-−–]?\d+", piece) and text.last_character.isdigit():
                    piece = piece.translate(SUPERSCRIPTS)
                if run is line.runs[-1] and following and self._is_broken(line.text, following.text):
                    piece = piece[:-1]
                text.add(piece, run.style.bold)
            skip = max(0, skip - 1)
            text.add("" if re.search(r"\S[-‐–/]$", line.text[-2:]) else " ")
        return text

    def paragraphs(self, blocks: Iterable[Block]) -> list[str]:
        """A paragraph runs on across columns and pages until a sentence ends."""
        groups: list[list[Line]] = []
        for block in blocks:
            last = groups[-1][-1] if groups else None
            if not last or SENTENCE_END.search(last.text) or last.bold or last.size != block.lines[0].size:
                groups.append([])
            groups[-1] += block.lines
        return [str(self.join(group)) for group in groups]

    def _is_broken(self, line: str, following: str) -> bool:
        head, tail = re.search(r"(?<!\w)([^\W\d_]{2,40})[-‐]$", line[-50:]), re.match(r"[a-z]{2,}", following)
        if not (head and tail):
            return False
        first, second = head[1].lower(), tail[0]
        if first + second in self.words or f"{first}-{second}" in self.words:
            return first + second in self.words
        both_words = first in self.words and second in self.words and len(first) > 2 and not ENDING.fullmatch(second)
        return head[1][1:].islower() and not both_words


def letters_of(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def split_at_references(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks before the reference list's heading, and those from there on."""
    starts = (n for n, block in enumerate(blocks) if any(REFERENCES.fullmatch(line.text) for line in block.lines))
    start = next(starts, len(blocks))
    return blocks[:start], blocks[start:]
