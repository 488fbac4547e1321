"""Made-up pieces of figures, with the exact place of every line of text and of marks that only look like text."""

import random

import cv2
import numpy as np

from slif.ocr.strips import Strip
from training.ocr import phrases
from training.ocr.lettering import Style

SIDE = 384
MARKERS = "●○■□▲△▼◆◇×"
MARKER_FONT = "DejaVuSans"


def colour(darkest=0, lightest=230):
    grey = random.random() < 0.4
    return [random.randint(darkest, lightest)] * 3 if grey else [random.randint(darkest, lightest) for _ in range(3)]


class Scene:
    def __init__(self, pixels):
        self.pixels = pixels
        self.lines = []
        """Strips with their text. The text of a decoy is empty."""
        self._taken = np.zeros(pixels.shape[:2], np.uint8)

    def write(self, text, style, point, anchor=(0, 0), angle=0, ink_colour=(0, 0, 0)):
        """`anchor` is the place in the text, from -1 to 1 along and across it, that goes to `point`."""
        ink = style.ink(text)
        height, width = ink.shape
        strip = Strip(*point, width, height, angle)
        centre = point - np.array([anchor[0] * width / 2, anchor[1] * height / 2]) @ strip.frame
        strip = strip._replace(x=centre[0], y=centre[1])
        if angle % 90 == 0:
            x, y = centre - strip.corners[0] % 1
            strip = strip._replace(x=x, y=y)
        corners = strip.corners
        if corners.min() < 0 or corners.max() > SIDE or not self._claim(strip):
            return None
        self._paint(ink, strip, ink_colour)
        self.lines.append((strip, text))
        return strip

    def _claim(self, strip):
        room = strip._replace(length=strip.length + 0.55 * strip.thickness, thickness=max(1, strip.thickness - 1))
        if room.cut(self._taken, 32, 4).any():
            return False
        cv2.fillConvexPoly(self._taken, (strip.corners - 0.5).round().astype(np.int32), 255)
        return True

    def _paint(self, ink, strip, ink_colour):
        box = strip.box(SIDE, SIDE)
        origin = strip.corners[0] + strip.frame.sum(axis=0) / 2 - 0.5 - box[:2]
        alpha = cv2.warpAffine(ink, np.column_stack([*strip.frame, origin]), (box.width, box.height))
        region = self.pixels[box.slices]
        region[:] = region + (np.array(ink_colour, np.float32) - region) * (alpha[..., None] / np.float32(255))

    def stamp(self, ink, x, y, ink_colour):
        strip = Strip(round(x) + ink.shape[1] % 2 / 2, round(y) + ink.shape[0] % 2 / 2, *ink.shape[::-1], 0)
        if strip.corners.min() >= 0 and strip.corners.max() <= SIDE:
            self._paint(ink, strip, ink_colour)

    def rule(self, start, end, ink_colour=(0, 0, 0), width=1):
        points = [tuple(round(value) for value in point) for point in (start, end)]
        straight = points[0][0] == points[1][0] or points[0][1] == points[1][1]
        cv2.line(self.pixels, *points, ink_colour, width, cv2.LINE_8 if straight else cv2.LINE_AA)

    def clear(self, region):
        if not self._taken[region].any():
            self.pixels[region] = self.pixels[0, 0]

    def decoy(self, x, y, length, thickness):
        strip = Strip(x, y, length, thickness, 0)
        if not strip.cut(self._taken, 8, 8).any():
            self.lines.append((strip, ""))


def _text_size():
    return float(np.clip(random.lognormvariate(2.6, 0.3), 8, 30))


def _marker(size):
    style = Style(MARKER_FONT, MARKER_FONT, max(5, round(size * random.uniform(0.5, 1.1))), 2, True, 1, "-")
    return style.ink(random.choice(MARKERS))


def _error_bar(scene, x, y, size, ink_colour, both):
    reach, cap = random.uniform(0.3, 1.5) * size, random.uniform(0.2, 0.6) * size
    ends = (y - reach, y + reach * both)
    scene.rule((x, ends[0]), (x, ends[1]), ink_colour)
    for end in ends[: 1 + both]:
        scene.rule((x - cap, end), (x + cap, end), ink_colour)
    if random.random() < 0.25:
        scene.decoy(x, sum(ends) / 2, 2 * cap + 1, ends[1] - ends[0] + 1)


def _bars(scene, places, top, bottom, style):
    fill, half = colour(lightest=255), random.uniform(0.15, 0.45) * (places[1] - places[0])
    errors, values = random.random() < 0.5, random.random() < 0.35
    for x in places[1:]:
        y = random.uniform(top, bottom)
        corners = (round(x - half), round(y)), (round(x + half), round(bottom))
        cv2.rectangle(scene.pixels, *corners, fill, -1)
        cv2.rectangle(scene.pixels, *corners, (0, 0, 0) if errors else fill)
        if values:
            inside = random.random() < 0.4 and half > style.size
            ink_colour = (255, 255, 255) if inside and sum(fill) < 380 else (0, 0, 0)
            scene.write(
                phrases.number(), style, (x, y + (4 if inside else -3)), (0, -1 if inside else 1), 0, ink_colour
            )
        elif errors:
            _error_bar(scene, x, y, style.size, (0, 0, 0), both=False)


def _series(scene, places, top, bottom, style):
    for _ in range(random.randint(1, 3)):
        marker, ink_colour, joined = _marker(style.size), colour(lightest=180), random.random() < 0.5
        xs = places if joined else np.random.uniform(places[0], places[-1], random.choice([6, 15, 50]))
        ys = np.random.normal(random.uniform(top, bottom), random.uniform(5, 40), len(xs)).clip(top, bottom)
        errors = joined and random.random() < 0.6
        for index, (x, y) in enumerate(zip(xs, ys, strict=True)):
            if joined and index:
                scene.rule((xs[index - 1], ys[index - 1]), (x, y), ink_colour)
            if errors:
                _error_bar(scene, x, y, style.size, ink_colour, both=True)
            scene.stamp(marker, x, y, ink_colour)
        scene.decoy(xs[0], ys[0], marker.shape[1] * random.uniform(1, 2.5), max(5, marker.shape[0]))


def _whiskers(scene, places, top, bottom, style):
    """A box plot's dashes look like the digit 1, and its outliers like 0 and 8."""
    dash, ring = random.randint(3, 9), Style(MARKER_FONT, MARKER_FONT, random.randint(6, 13), 2, True, 1, "-").ink("○")
    for x in places[1:]:
        high, upper, lower = np.sort(np.random.uniform(top + 40, bottom, 3))
        for y in np.arange(high, upper - dash, 1.8 * dash):
            scene.rule((x, y), (x, y + dash))
        scene.decoy(x, high + dash / 2, 3, dash + 1)
        cv2.rectangle(scene.pixels, (round(x - 9), round(upper)), (round(x + 9), round(lower)), (0, 0, 0))
        outliers = np.random.uniform(top, high - 8, random.randint(1, 4))
        for y in [*outliers, outliers[0] + random.uniform(0, 1) * len(ring)]:
            scene.stamp(ring, x, y, (0, 0, 0))
        scene.decoy(x, outliers[0] + 0.25 * len(ring), ring.shape[1], 1.5 * len(ring))
        scene.decoy(x, outliers[-1], ring.shape[1], len(ring))


def _legend(scene, words, x, y, style):
    count, pitch, lined = random.randint(2, 4), style.size * random.uniform(1.05, 1.7), random.random() < 0.5
    scene.clear(np.s_[round(y - pitch / 2) : round(y + count * pitch), round(x - 2 * style.size) :])
    for row in range(count):
        ink_colour, level = colour(lightest=190), y + row * pitch
        text_colour = ink_colour if random.random() < 0.2 else (0, 0, 0)
        if scene.write(words.label(), style, (x, level), (-1, 0), 0, text_colour):
            marker = _marker(style.size * 1.2)
            middle = x - marker.shape[1] / 2 - style.size * (random.uniform(0.3, 0.6) + 0.5 * lined)
            if lined:
                scene.rule((middle - 0.8 * style.size, level), (middle + 0.8 * style.size, level), ink_colour)
            scene.stamp(marker, middle, level, ink_colour)
            if row == 0:
                scene.decoy(middle, level, 1.6 * style.size if lined else marker.shape[1], max(5, marker.shape[0]))


def _vertical_axis(scene, words, frame, style, ink_colour, nominal):
    left, top, right, bottom = frame
    count = max(2, min(10, int((bottom - top) / style.size / random.uniform(1.0, 3.5))))
    labels = words.categories(count) if nominal else phrases.ticks(count)
    tick, gap = random.choice([0, 2, 3, 4, 6]), random.uniform(0.08, 0.6) * style.size
    sideways, grid, edge = not nominal and random.random() < 0.12, random.random() < 0.2, left
    for y, label in zip(np.linspace(bottom, top, count), labels, strict=True):
        scene.rule((left - tick, y), (right if grid else left, y), (150, 150, 150) if grid else ink_colour)
        anchor, angle = ((0, 1), 90) if sideways else ((1, 0), 0)
        if strip := scene.write(label, style, (left - tick - gap, y), anchor, angle, ink_colour):
            edge = min(edge, strip.corners[:, 0].min())
    title_style = Style.random(style.size * random.uniform(1, 1.3)) if random.random() < 0.5 else style
    for _ in range(random.choice([1, 1, 2])):
        point = (edge - random.uniform(0.15, 0.8) * style.size, (top + bottom) / 2)
        if strip := scene.write(words.title(), title_style, point, (0, 1), random.choice([90] * 9 + [-90])):
            edge = strip.corners[:, 0].min()


def _horizontal_axis(scene, words, places, bottom, style, ink_colour, angle):
    nominal = random.random() < (0.75 if angle else 0.3)
    labels = words.categories(len(places)) if nominal else phrases.ticks(len(places))
    tick, gap, edge = random.choice([0, 2, 3, 5]), random.uniform(0.15, 0.7) * style.size, bottom
    for x, label in zip(places, labels, strict=True):
        scene.rule((x, bottom), (x, bottom + tick), ink_colour)
        point = (x, bottom + tick + gap + (0.3 * style.size if angle % 90 else 0))
        if strip := scene.write(label, style, point, (np.sign(angle), 0 if angle else -1), angle, ink_colour):
            edge = max(edge, strip.corners[:, 1].max())
    scene.write(words.title(), style, (places.mean(), edge + random.uniform(0.2, 1) * style.size), (0, -1))


def chart(words):
    scene = Scene(np.full((SIDE, SIDE, 3), 255 if random.random() < 0.85 else colour(215, 255), np.uint8))
    style, nominal = Style.random(_text_size()), random.random() < 0.25
    ink_colour = (0, 0, 0) if random.random() < 0.7 else [random.randint(20, 130)] * 3
    angle = random.choice([0, 0, 0, 0, 0, 45, 45, 90, 90, random.randint(15, 75), random.randint(25, 65), -45, -90])
    left, top = random.randint(150, 200) if nominal else random.randint(65, 120), random.randint(15, 60)
    right, bottom = SIDE - random.randint(10, 50), SIDE - random.randint(*((90, 150) if angle else (45, 80)))
    if random.random() < 0.12:
        scene.pixels[top:bottom, left:right] = colour(190, 245)
    pitch = style.size * (
        random.uniform(1.1, 2.6) / abs(np.sin(np.radians(angle))) if angle else random.uniform(1.3, 5)
    )
    places = np.linspace(left + random.choice([0, pitch / 2]), right, min(14, max(2, int((right - left) / pitch))))
    random.choice([_bars, _bars, _series, _series, _whiskers])(scene, places, top, bottom, style)
    for start, end in [((left, top), (left, bottom)), ((left, bottom), (right, bottom))]:
        scene.rule(start, end, ink_colour, random.choice([1, 1, 2]))
    if random.random() < 0.6:
        _legend(scene, words, random.uniform(left + 2.5 * style.size, right + 40 - 4 * style.size), top + 20, style)
    _vertical_axis(scene, words, (left, top, right, bottom), style, ink_colour, nominal)
    _horizontal_axis(scene, words, places, bottom, style, ink_colour, angle)
    scene.write(random.choice("ABCDEFGHIJKLabcdefghij"), Style.random(random.uniform(14, 50)), (3, 3), (-1, -1))
    return scene


def picture(words, background):
    """Labels over a micrograph, a blot or a photograph."""
    scene = Scene(cv2.resize(background, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    for _ in range(random.randint(6, 16)):
        x, y = np.random.randint(10, SIDE - 10, 2)
        dark = scene.pixels[y - 8 : y + 8, max(0, x - 30) : x + 30].mean() < 125
        bright = random.choice([(255, 255, 255)] * 4 + [(0, 255, 0), (255, 40, 40), (255, 255, 0), (90, 140, 255)])
        style = Style.random(_text_size() * random.choice([1, 1, 1.3, 2.5]))
        angle = random.choice([0] * 8 + [90, random.randint(-80, 80)])
        scene.write(words.label(), style, (x, y), (0, 0), angle, bright if dark else colour(lightest=40))
    return scene


def printed(pixels):
    """What resampling and compression do to a published figure."""
    if random.random() < 0.45:
        pixels = cv2.GaussianBlur(pixels, (3, 3), random.uniform(0.35, 0.75))
    if random.random() < 0.75:
        quality = (cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95))
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    return pixels
