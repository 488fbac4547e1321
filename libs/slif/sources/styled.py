"""Text built piece by piece, with single spaces and the spans that are bold."""

import re

from slif.records.base import Span

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060-\u2064\ufeff\ufffe\uffff\ud800-\udfff]")
SUPERSCRIPTS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


class StyledText:
    def __init__(self) -> None:
        self.length = 0
        self.bold: list[Span] = []
        self._pieces: list[str] = []
        self._space_due = False

    def __str__(self) -> str:
        return "".join(self._pieces)

    @property
    def last_character(self) -> str:
        return " " if self._space_due or not self._pieces else self._pieces[-1][-1]

    def add(self, text: str | None, bold: bool = False) -> None:
        if not (text := text and INVISIBLE.sub("", text)):
            return
        if words := " ".join(text.split()):
            if self.length and (self._space_due or text[0].isspace()):
                # A bold phrase is one span, but a panel's letter stays apart from the title before it.
                self._append(" ", bold and self._ends_in_bold_word() and len(words.strip("().,")) > 1)
            self._append(words, bold)
        self._space_due = text[-1].isspace()

    def extend(self, other: "StyledText") -> None:
        """After a space."""
        self.add(f" {other}")
        start = self.length - other.length
        self.bold += [Span(start + span.start, start + span.end) for span in other.bold]

    def _ends_in_bold_word(self) -> bool:
        last = self.bold[-1] if self.bold else Span(0, 0)
        return last.end == self.length and last.end - last.start > 1 and self._pieces[-1][-1].isalnum()

    def _append(self, piece: str, bold: bool) -> None:
        start = self.length
        self._pieces.append(piece)
        self.length += len(piece)
        if bold:
            joins = self.bold and self.bold[-1].end == start
            self.bold.append(Span(self.bold.pop().start if joins else start, self.length))
