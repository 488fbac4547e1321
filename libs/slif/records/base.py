"""The base of all records, and the two coordinate types."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True
    )


class Span(NamedTuple):
    """Code points of a text, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Box(NamedTuple):
    """Pixels of the full-size image from the top left, ends exclusive."""

    x0: int
    y0: int
    x1: int
    y1: int

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return cls(min(x0), min(y0), max(x1), max(y1))

    @property
    def width(self) -> int:
        return max(0, self.x1 - self.x0)

    @property
    def height(self) -> int:
        return max(0, self.y1 - self.y0)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """For `pixels[box.slices]`."""
        return slice(max(0, self.y0), max(0, self.y1)), slice(max(0, self.x0), max(0, self.x1))

    def intersection(self, other: "Box") -> "Box":
        """Its area is 0 when the two are apart."""
        return Box(max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1))

    def share_inside(self, other: "Box") -> float:
        return self.intersection(other).area / max(1, self.area)

    def iou(self, other: "Box") -> float:
        shared = self.intersection(other).area
        return shared / max(1, self.area + other.area - shared)

    def gap(self, other: "Box") -> tuple[int, int]:
        """Horizontal and vertical distance between the edges; 0 where they overlap."""
        shared = self.intersection(other)
        return max(0, shared.x0 - shared.x1), max(0, shared.y0 - shared.y1)

    def grown(self, margin: int) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)
