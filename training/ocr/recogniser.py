"""PP-OCRv6's small recogniser in PyTorch, cut down to the characters of biomedical figures."""

import string

import onnx
import torch
from torch import nn
from torch.nn import functional

from training.ocr import teacher

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
GREEK = "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΣΦΨΩ"
SIGNS = "°±×·≤≥→′†‰Åäéöü"
ALPHABET = " " + string.digits + string.ascii_letters + "!\"#$%&'()*+,-./:;<=>?@[]^_{|}~" + GREEK + SIGNS + SUPERSCRIPTS
"""Class 0 is the CTC blank, so a character's class is its place here plus one."""

# Input and output channels, the stride down the line's height, and whether the block has a squeeze-and-excite gate.
BLOCKS = (
    [(96, 96, 1, True), (96, 96, 1, False), (96, 96, 1, False), (96, 192, 2, False)]
    + [(192, 192, 1, True), (192, 192, 1, False)] * 3
    + [(192, 384, 2, False), (384, 384, 1, True), (384, 384, 1, False)]
)
WIDTH, HEADS = 120, 8


class Stem(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Conv2d(3, 48, 3, 2, 1)
        self.narrow, self.widen = nn.Conv2d(48, 24, 2), nn.Conv2d(24, 48, 2)
        self.halve, self.last = nn.Conv2d(96, 48, 3, 2, 1), nn.Conv2d(48, 96, 1)

    def forward(self, x):
        x = functional.pad(self.first(x).relu(), (0, 1, 0, 1))
        detail = self.widen(functional.pad(self.narrow(x).relu(), (0, 1, 0, 1))).relu()
        return self.last(self.halve(torch.cat([functional.max_pool2d(x, 2, 1), detail], 1)).relu()).relu()


class Block(nn.Module):
    def __init__(self, inputs, outputs, stride, gated):
        super().__init__()
        self.spatial = nn.Conv2d(inputs, inputs, 3, (stride, 1), 1, groups=inputs)
        squeezed = inputs // 4
        gate = [nn.Conv2d(inputs, squeezed, 1), nn.ReLU(), nn.Conv2d(squeezed, inputs, 1), nn.Hardsigmoid()]
        self.gate = nn.Sequential(*gate) if gated else None
        self.expand, self.project = nn.Conv2d(inputs, 2 * inputs, 1), nn.Conv2d(2 * inputs, outputs, 1)
        self.residual = inputs == outputs

    def forward(self, x):
        x = self.spatial(x)
        if self.gate:
            x = x * self.gate(x.mean((2, 3), keepdim=True))
        mixed = self.project(functional.gelu(self.expand(x)))
        return x + mixed if self.residual else mixed


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.before, self.between = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.heads, self.join = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.expand, self.project = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, x):
        lines = x.shape[0]
        query, key, value = (
            self.heads(self.before(x)).reshape(lines, -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        )
        weights = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5).softmax(-1)
        x = x + self.join((weights @ value).transpose(1, 2).reshape(lines, -1, WIDTH))
        return x + self.project(functional.silu(self.expand(self.between(x))))


class Recogniser(nn.Module):
    """Takes RGB lines of shape (lines, height, width, 3), and gives logits for every 8 pixels of their width."""

    def __init__(
        self,
    ):
        super().__init__()
        self.stem = Stem()
        self.blocks = nn.Sequential(*(Block(*block) for block in BLOCKS))
        self.skip, self.reduce = nn.Conv2d(384, WIDTH, 1), nn.Conv2d(384, WIDTH, 1)
        self.local = nn.Conv2d(WIDTH, WIDTH, (1, 7), padding=(0, 3), groups=WIDTH)
        self.attention = nn.Sequential(Attention(), Attention(), nn.LayerNorm(WIDTH, eps=1e-6))
        self.classify = nn.Linear(WIDTH, 1 + len(ALPHABET))

    def forward(self, lines):
        x = self.blocks(self.stem(lines.permute(0, 3, 1, 2).float() / 127.5 - 1))
        x = functional.avg_pool2d(x.mean(2, keepdim=True), (1, 2))
        skip, x = functional.silu(self.skip(x)), functional.silu(self.reduce(x))
        x = x + functional.silu(self.local(x))
        return self.classify(self.attention(x.flatten(2).transpose(1, 2)) + skip.flatten(2).transpose(1, 2))


def pretrained():
    """The layers above are declared in the order in which the wheel's graph runs them."""
    source = onnx.load(teacher.RECOGNISER)
    layers = _layers(source.graph)
    known = ["", *source.metadata_props[0].value.split("\n"), " "]
    rows = [0, *map(known.index, ALPHABET)]
    layers["MatMul"][-1] = [part[rows] for part in layers["MatMul"][-1]]
    layers["Conv"][0][0] = layers["Conv"][0][0].flip(1)  # It was trained on BGR.
    model = Recogniser()
    for kind, module_type in (("Conv", nn.Conv2d), ("MatMul", nn.Linear), ("Mul", nn.LayerNorm)):
        modules = [module for module in model.modules() if isinstance(module, module_type)]
        for module, (weight, bias) in zip(modules, layers[kind], strict=True):
            module.load_state_dict({"weight": weight, "bias": bias})
    return model


def _layers(graph):
    """The weight and bias of each convolution, linear layer and layer norm, with batch norms folded in."""
    arrays = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    layers, last = {"Conv": [], "MatMul": [], "Mul": []}, None
    for node in graph.node:
        given = [arrays[name] for name in node.input if name in arrays and arrays[name].numel() > 1]
        if given and node.op_type in layers:
            last = [given[0].T if node.op_type == "MatMul" else given[0], None]
            layers[node.op_type].append(last)
        elif given and node.op_type == "Add":
            last[1] = given[0].flatten()
        elif node.op_type == "BatchNormalization":
            scale, shift, mean, variance = given
            gain = scale / (variance + 1e-5).sqrt()
            last[:] = last[0] * gain[:, None, None, None], shift - mean * gain
    return layers
