"""What happens to a micrograph on its way into a figure: cropping, contrast, marks and compression."""

import cv2
import numpy as np

from slif.fluorescence.planes import Plane
from training.fluorescence.fields import chance, log_uniform, rng, uniform


def crop(planes: list[Plane], least_share: float, side: int) -> list[Plane]:
    """The same turned, nearly square part of each plane: of two tries, the one with more signal."""
    height, width = planes[0].shape
    shortest = min(height, width) * log_uniform(least_share, 1.0)
    tall, wide = (int(min(limit, max(8, shortest * uniform(1, 1.3)))) for limit in (height, width))
    corners = [(rng.integers(height - tall + 1), rng.integers(width - wide + 1)) for _ in range(2)]
    window = max((np.s_[y : y + tall, x : x + wide] for y, x in corners), key=lambda part: planes[0][part].mean())
    turns, flip = rng.integers(4), rng.choice([1, -1])
    method = cv2.INTER_AREA if shortest > 1.3 * side else cv2.INTER_LINEAR
    parts = [cv2.resize(plane[window], (side, side), interpolation=method) for plane in planes]
    return [np.ascontiguousarray(np.rot90(part, turns)[::flip]) for part in parts]


def adjust(plane: Plane, least_gain: float = 0.35) -> Plane:
    """Authors clip the background and burn out the highlights."""
    levels = np.arange(256) / max(40, plane.max())
    floor = uniform(0, 0.12) * chance(0.35)
    gain = log_uniform(1.2, 3) if chance(0.28) else log_uniform(least_gain, 1.2)
    table = 255 * gain * (levels - floor).clip(0) ** log_uniform(0.7, 1.35)
    return cv2.LUT(plane, table.clip(0, 255).astype(np.uint8))


def scribble(image: Plane, ink: tuple[int, ...]) -> None:
    """Marks that masking may miss."""
    side = len(image)
    x, y = (int(value) for value in rng.integers(0, side * 0.85, 2))
    kind = rng.integers(6)
    if kind == 0:
        dx, dy = (int(value) for value in rng.normal(0, side / 14, 2))
        for px, py in rng.integers(0, side, (rng.integers(1, 5), 2)).tolist():
            cv2.arrowedLine(image, (px, py), (px + dx, py + dy), ink, int(rng.integers(1, 3)), cv2.LINE_AA, 0, 0.4)
    elif kind == 1:
        word = "".join(rng.choice(list("ABCDEGFPWTabcde0125m"), rng.integers(1, 6)))
        corner = (x, int(side * rng.choice([0.13, 0.96])))
        cv2.putText(image, word, corner, cv2.FONT_HERSHEY_SIMPLEX, side / uniform(220, 420), ink, 1, cv2.LINE_AA)
    elif kind == 2:
        cv2.rectangle(image, (x, y), (x + side // 6, y + side // 6), ink)
    elif kind == 3:
        cv2.rectangle(
            image, (x, side - 6), (x + int(side * uniform(0.08, 0.3)), side - int(rng.integers(4, 7))), ink, -1
        )
    elif kind == 4:
        centre, radii = (
            rng.integers(side // 3, 2 * side // 3, 2).tolist(),
            rng.integers(side // 6, side // 2, 2).tolist(),
        )
        outline = cv2.ellipse2Poly(centre, radii, x, 0, 360, int(uniform(5, 14)))
        dashes = outline[: len(outline) // 2 * 2].reshape(-1, 2, 2)[:, : rng.integers(1, 3)].repeat(2, axis=1)
        cv2.polylines(image, list(dashes), False, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    else:
        image[:, : rng.integers(1, 3)] = ink


def compress(image: Plane) -> Plane:
    _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(uniform(45, 96))])
    return cv2.imdecode(data, cv2.IMREAD_UNCHANGED)
