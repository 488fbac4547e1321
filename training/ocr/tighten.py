"""From the teacher's loose quadrilaterals to strips that are tight around the ink."""

import math

import cv2
import numpy as np

from slif.ocr.strips import Strip

ZOOM = 2
WIDE_GAP = 1.0
"""A gap of this many line thicknesses parts two labels."""


def strip_of(corners):
    """Along the longer side, pointing to the right or upwards."""
    corners = np.array(corners, float)
    sides = sorted((corners[1] - corners[0], corners[3] - corners[0]), key=np.linalg.norm)
    angle = (math.degrees(math.atan2(-sides[1][1], sides[1][0])) + 80) % 180 - 80
    thickness, length = (float(np.linalg.norm(side)) for side in sides)
    nearest = 90 * round(angle / 90)
    # The rectangle around a short word is often askew although the word is not.
    askew = abs(angle - nearest) > (6 if length > 3 * thickness else 15)
    return Strip(*(corners.mean(axis=0) + 0.5).tolist(), length, thickness, angle if askew else nearest)


def ink_of(grey, strip):
    """An upright mask of the marks that lie within the strip, and the wider strip that the mask covers."""
    margin = round(0.3 * min(strip.thickness, strip.length)) + 1
    wide = strip._replace(length=round(strip.length) + 2 * margin, thickness=round(strip.thickness) + 2 * margin)
    patch = wide.cut(grey, wide.length * ZOOM, wide.thickness * ZOOM)
    inner = (slice(margin * ZOOM, -margin * ZOOM),) * 2
    contrast = patch.astype(np.float32) - np.median(patch[inner])
    dark, light = np.percentile(contrast[inner], (2, 98))
    ink = (contrast < 0.38 * dark) if -dark > light else (contrast > 0.38 * light)
    count, marks, stats, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    within = np.bincount(marks[inner].ravel(), minlength=count) > 0.85 * stats[:, cv2.CC_STAT_AREA]
    middle = len(marks) // 2
    reach = max(1, round(strip.thickness * ZOOM * 0.3))
    within &= np.isin(np.arange(count), marks[middle - reach : middle + reach])
    within[0] = False
    return within[marks], wide


def tight(grey, strip):
    """None where the ink cannot be told from what lies behind it."""
    ink, wide = ink_of(grey, strip)
    x, y, width, height = (value / ZOOM for value in cv2.boundingRect(ink.astype(np.uint8)))
    if height < max(3, 0.3 * strip.thickness) or width < strip.length - 1.3 * strip.thickness:
        return None
    centre = wide.corners[0] + np.array([x + width / 2, y + height / 2]) @ wide.frame
    return Strip(*centre.tolist(), width, height, strip.angle)


def split(grey, strip, gap=WIDE_GAP):
    """The labels that the teacher joined into one line."""
    ink, wide = ink_of(grey, strip._replace(length=strip.length + 2, thickness=strip.thickness + 2))
    columns = np.flatnonzero(ink.any(axis=0)) / ZOOM
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > gap * strip.thickness) + 1)
    if len(runs) == 1:
        return [strip]
    parts = [wide.part(run[0] - 1, run[-1] + 1.5)._replace(thickness=strip.thickness + 2) for run in runs]
    return [tight(grey, part) or part for part in parts]
