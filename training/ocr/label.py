"""Has the teacher find and read the lines of real figures."""

import cv2

from training.ocr import tighten

UPRIGHT_ASPECT = 3.5
"""A vertical strip that is stubbier than this may be one upright character."""


def _loose(strip):
    """What the teacher's margins usually leave of a strip."""
    trim = 0.3 * min(strip.thickness, strip.length)
    return strip._replace(length=strip.length - trim, thickness=strip.thickness - trim)


def _directions(strip):
    if abs(strip.angle) < 70:
        return [strip]
    upright = [strip.turned(-90)] if strip.length < UPRIGHT_ASPECT * strip.thickness else []
    return [*upright, strip, strip.turned(180)] if abs(strip.angle - 90) < 20 else [strip]


def _merit(reading):
    """Upright text is the most common, and one sideways character is rare."""
    angle = reading.strip.angle
    return (
        reading.confidence
        - (0 if abs(angle) < 70 else 0.03 if angle > 0 else 0.08)
        - 0.3 * (abs(angle) >= 70 and len(reading.text) < 2)
    )


def _read(pixels, grey, strip, reader):
    best = None
    for direction in _directions(strip):
        tight = tighten.tight(grey, direction)
        (reading,) = reader.read_as_given(pixels, [tight or _loose(direction)])
        if best is None or _merit(reading) > _merit(best[0]):
            best = reading, tight is not None
        if _merit(best[0]) > 0.95:
            break
    return best


def lines_of(pixels, found, reader):
    """Records of the lines in `found`, which holds the teacher detector's corners and scores."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    for corners, score in found:
        whole, is_tight = _read(pixels, grey, tighten.strip_of(corners), reader)
        parts = tighten.split(grey, whole.strip) if is_tight and len(whole.text) > 1 else []
        for strip, text, confidence in reader.read_as_given(pixels, parts) if len(parts) > 1 else [whole]:
            yield {"strip": strip, "text": text, "confidence": confidence, "score": score, "tight": is_tight}
