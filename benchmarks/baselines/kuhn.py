"""The five-step detector of axis diagrams by Kuhn, Luong and Krauthammer (2012), without their SVM.

Their second step is a segmenter of their own that the paper does not spell out. Here the segments are the boxes of
connected ink and of the OCR's lines.
"""

import math

import cv2
import numpy as np

from slif.records.base import Box

INK_CONTRAST = 40
MIN_CENTRE_SHARE, MAX_ASPECT = 0.01, 4
BAND_OUTSIDE, BAND_INSIDE = 0.25, 0.13
MAX_LABEL_SHARE = 0.1
MIN_LABELS, MIN_LABEL_SHARE, MIN_CHARACTERS = 5, 0.02, 4


def find_diagrams(pixels, texts):
    """The box around each diagram's centre and labels."""
    segments = [(box, "") for box in _inked(pixels, texts)] + [(text.box, text.text) for text in texts]
    centres = _centres([box for box, _ in segments], pixels.shape[0] * pixels.shape[1])
    labelled = [(centre, _labels(centre, segments)) for centre in centres]
    return [Box.around([centre, *(box for box, _ in labels)]) for centre, labels in labelled if _enough(centre, labels)]


def _inked(pixels, texts):
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ink = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > INK_CONTRAST).astype(np.uint8)
    for text in texts:
        ink[text.box.grown(1).slices] = 0
    stats = cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
    return [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats]


def _centres(boxes, image_area):
    """Step 3. Two that overlap give way to their intersection."""
    centres = []
    for box in boxes:
        if box.area >= MIN_CENTRE_SHARE * image_area and 1 / MAX_ASPECT <= box.width / box.height <= MAX_ASPECT:
            while other := next((centre for centre in centres if centre.intersection(box).area), None):
                centres.remove(other)
                box = box.intersection(other)
            centres.append(box)
    return centres


def _labels(centre, segments):
    """Step 4: the small segments in a band along the centre's border."""
    size = math.sqrt(centre.area)
    outer, inner = centre.grown(round(BAND_OUTSIDE * size)), centre.grown(-round(BAND_INSIDE * size))
    return [
        (box, text)
        for box, text in segments
        if box.share_inside(outer) == 1
        and not box.intersection(inner).area
        and box.area < MAX_LABEL_SHARE * centre.area
    ]


def _enough(centre, labels):
    """Step 5."""
    area, characters = sum(box.area for box, _ in labels), sum(len(text) for _, text in labels)
    return len(labels) >= MIN_LABELS and area >= MIN_LABEL_SHARE * centre.area and characters >= MIN_CHARACTERS
