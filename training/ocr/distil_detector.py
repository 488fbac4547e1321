"""Trains the detector on the teacher's lines in real figures, and on made-up scenes."""

import math
import random

import cv2
import numpy as np
import torch
from torch.nn import functional

from slif.ocr.detection import CORE_END, CORE_SHARE, MIN_CORE, STRIDE, USUAL_THICKNESS
from slif.ocr.strips import Strip
from training import precision
from training.ocr import schedule
from training.ocr.scenes import printed

CROP, BATCH = 192, 10
CELLS = CROP // STRIDE
REAL_SHARE = 0.6


def _view(page):
    """A square of the page: mostly around a line, at a size that makes the line a likely one."""
    height, width = page.pixels.shape[:2]
    x, y, zoom = random.uniform(0, width), random.uniform(0, height), random.lognormvariate(0, 0.25)
    if page.lines and random.random() < 0.8:
        strip, _ = random.choice(page.lines)
        zoom = min(max(zoom, 6.5 / strip.thickness), 70 / strip.thickness, 2.2)
        x, y = np.random.uniform(-0.4, 0.4, 2) * CROP / zoom + (strip.x, strip.y)
    angle = random.choice([0] * 20 + [-90, random.uniform(-60, -20)])
    return Strip(x, y, CROP / zoom, CROP / zoom, angle)


def _seen_from(view, strips):
    table, zoom = np.array(strips).reshape(-1, 5), CROP / view.length
    table[:, :2] = (table[:, :2] - view.corners[0]) @ view.frame.T
    table = table * (zoom, zoom, zoom, zoom, 1) - (0, 0, 0, 0, view.angle)
    near = np.abs(table[:, :2] - CROP / 2).max(axis=1) < (CROP + table[:, 2] + table[:, 3]) / 2
    return map(Strip._make, table[near].tolist())


def _coverage(strip, length, thickness):
    """How much of each cell a rectangle at the strip's place covers, and the cells that it is given for."""
    corners = strip._replace(length=length + 4, thickness=thickness + 4).corners / STRIDE
    (x0, y0), (x1, y1) = np.clip([corners.min(axis=0), corners.max(axis=0) + 1], 0, CELLS).astype(int)
    x, y = (np.arange(x0, x1) + 0.5) * STRIDE - strip.x, (np.arange(y0, y1)[:, None] + 0.5) * STRIDE - strip.y
    along, across = (np.abs(x * axis[0] + y * axis[1]) for axis in strip.frame)
    cover = (0.5 + (length / 2 - along) / STRIDE).clip(0, 1) * (0.5 + (thickness / 2 - across) / STRIDE).clip(0, 1)
    return cover, np.s_[y0:y1, x0:x1]


def _targets(page, view):
    """Planes of the core, the loss's weight, the weight of the line's shape, and that shape's three numbers."""
    planes = np.zeros((6, CELLS, CELLS), np.float32)
    core, weight, shape_weight = planes[:3]
    weight += 1
    for strip in _seen_from(view, page.unsure):
        cover, cells = _coverage(strip, strip.length + 2, strip.thickness + 2)
        weight[cells] *= 1 - cover
    for strip in _seen_from(view, [strip for strip, text in page.lines if text]):
        length = max(MIN_CORE, strip.length - 2 * CORE_END * strip.thickness)
        cover, cells = _coverage(strip, length, max(MIN_CORE, CORE_SHARE * strip.thickness))
        core[cells] = np.maximum(core[cells], cover)
        # A lone digit matters as much as a long title, but has few cells.
        emphasis = np.clip(math.sqrt(60 / (1 + cover.sum())), 0.6, 3)
        weight[cells] = np.maximum(weight[cells], emphasis * (cover > 0))
        shape_weight[cells] = np.maximum(shape_weight[cells], emphasis * cover)
        doubled = math.radians(2 * strip.angle)
        shape = math.log(strip.thickness / USUAL_THICKNESS), math.cos(doubled), math.sin(doubled)
        for plane, value in zip(planes[3:], shape, strict=True):
            plane[cells][cover > 0] = value
    return planes


def example(page):
    view = _view(page)
    pixels = view.cut(page.pixels, CROP, CROP)
    planes = _targets(page, view)
    # Beyond the page its edge is smeared, so that part is made paper.
    outline = np.array([(0, 0), (page.pixels.shape[1], 0), page.pixels.shape[1::-1], (0, page.pixels.shape[0])])
    outline = ((outline - view.corners[0]) @ view.frame.T * CROP / view.length).round().astype(np.int32)
    pixels = cv2.copyTo(
        pixels, cv2.fillConvexPoly(np.zeros((CROP, CROP), np.uint8), outline, 1), np.full_like(pixels, 255)
    )
    if random.random() < 0.07:
        pixels = 255 - pixels
    if random.random() < 0.15:
        pixels = cv2.convertScaleAbs(
            pixels[..., ::-1], alpha=(contrast := random.uniform(0.5, 1)), beta=255 * (1 - contrast)
        )
    return printed(pixels) if random.random() < 0.2 else pixels, planes


def _loss(output, planes):
    core, weight = planes[:, 0], planes[:, 1]
    logits = functional.pixel_shuffle(output[:, :4], 2)[:, 0]
    entropy = (functional.binary_cross_entropy_with_logits(logits, core, reduction="none") * weight).mean()
    chances = logits.sigmoid()
    dice = ((chances - core).square() * weight).sum() / (((chances.square() + core.square()) * weight).sum() + 1)
    shape_weight = functional.avg_pool2d(planes[:, 2:3], 2)
    shape = functional.avg_pool2d(planes[:, 3:] * planes[:, 2:3], 2) / shape_weight.clamp(min=1e-4)
    error = functional.smooth_l1_loss(output[:, 4:], shape, reduction="none", beta=0.05) * shape_weight
    return 8 * entropy + dice + (error[:, 0].sum() + 0.4 * error[:, 1:].sum()) / (shape_weight.sum() + 1)


def distil(model, made_up, real, seconds, rate=0.008):
    model.to(memory_format=torch.channels_last).train()
    kernels = [weights for weights in model.parameters() if weights.ndim == 4][1:-1]
    others = [weights for weights in model.parameters() if all(weights is not kernel for kernel in kernels)]
    # Muon learns much faster than Adam here, but takes only matrices: these share their memory with the kernels.
    matrices = [kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in kernels]
    muon = torch.optim.Muon(matrices, rate, weight_decay=0.03, momentum=0.9, ns_steps=4)
    adam = torch.optim.Adam(others, rate / 2, fused=True)
    shares = [math.sqrt(5 + len(page.lines)) for page in real]

    def step():
        count = round(REAL_SHARE * BATCH)
        pages = random.choices(real, shares, k=count) + random.choices(made_up, k=BATCH - count)
        pixels, planes = (torch.from_numpy(np.stack(part)) for part in zip(*map(example, pages), strict=True))
        model.zero_grad()
        with precision.fastest():
            output = model(pixels)
        loss = _loss(output.float(), planes)
        loss.backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        return loss.item()

    schedule.train(step, [muon, adam], seconds)
    return model
