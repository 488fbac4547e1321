"""The detector: a MobileNetV4 under a small U-Net, in which every cell of 8 pixels votes for its tile and its panel."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.layout.corpus import TYPES

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
STRIDE = 8
WIDE, MIDDLE, FINE = 128, 96, 64


def _conv(inputs: int, outputs: int, size: int = 1, stride: int = 1, dilation: int = 1) -> nn.Module:
    conv = nn.Conv2d(inputs, outputs, size, stride, dilation * ((size - 1) // 2), dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Subsampled(nn.Module):
    """A depthwise convolution of stride 2, whose own backward pass is very slow on a CPU."""

    def __init__(self, conv: nn.Conv2d) -> None:
        super().__init__()
        self.conv = conv

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return self.conv(x)
        dense = functional.conv2d(x, self.conv.weight, padding=self.conv.padding, groups=self.conv.groups)
        return functional.max_pool2d(dense, 1, 2)


class Strips(nn.Module):
    """Tells each cell what runs along its row and its column: gutters and aligned tiles reach far."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.rows = nn.Conv2d(width, width, (3, 1), padding=(1, 0))
        self.columns = nn.Conv2d(width, width, (1, 3), padding=(0, 1))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.rows(x.mean(3, keepdim=True)) + self.columns(x.mean(2, keepdim=True))


class Attention(nn.Module):
    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__()
        self.heads, self.norm = heads, nn.LayerNorm(width)
        self.project, self.merge = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mix = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.project(self.norm(x)).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(2, 3) * (WIDE // self.heads) ** -0.5).softmax(3)
        x = x + self.merge((weights @ value).transpose(1, 2).flatten(2))
        return x + self.mix(x)


def _waves(x: Tensor) -> Tensor:
    """Each cell's place in the image, as 24 sines and cosines."""
    ones, rates = torch.ones_like(x[:1, :1], dtype=torch.float32), 0.1 * 1.8 ** torch.arange(6).view(1, 6, 1, 1)
    angles = torch.cat([ones.cumsum(2) * rates, ones.cumsum(3) * rates], 1)
    return torch.cat([angles.sin(), angles.cos()], 1)


class Detector(nn.Module):
    def __init__(self, pretrained: bool = True) -> None:
        super().__init__()
        body = timm.create_model(BACKBONE, pretrained=pretrained)
        self.stem = nn.Sequential(body.conv_stem, body.bn1, body.blocks[0]).requires_grad_(False)
        self.early = nn.ModuleList([body.blocks[1], body.blocks[2][0]]).requires_grad_(False)
        self.body = nn.ModuleList([body.blocks[2][1:], body.blocks[3]])
        shrinking = body.blocks[3][0].dw_mid
        shrinking.conv = Subsampled(shrinking.conv)
        for module in self.body.modules():
            # On a CPU, the gradient of depthwise weights costs more than the rest of the backbone.
            if isinstance(module, nn.Conv2d) and module.groups > 1:
                module.requires_grad_(False)
        self.place, self.top = nn.Conv2d(24, WIDE, 1), nn.Conv2d(128, WIDE, 1)
        self.attend = nn.Sequential(Attention(WIDE), Attention(WIDE), Attention(WIDE), nn.LayerNorm(WIDE))
        self.middle = nn.Sequential(_conv(WIDE + 96, MIDDLE), Strips(MIDDLE))
        self.middle_steps = nn.ModuleList(_conv(MIDDLE, MIDDLE, 3, dilation=step) for step in (1, 2, 4))
        self.detail = _conv(32, 32, 2, stride=2)
        self.fine = nn.Sequential(_conv(MIDDLE + 64 + 32, FINE), Strips(FINE))
        self.fine_steps = nn.ModuleList(_conv(FINE, FINE, 3, dilation=step) for step in (1, 2))
        self.votes, self.coarse_votes = nn.Conv2d(FINE, 11, 1), nn.Conv2d(MIDDLE, 11, 1)
        self.types = nn.Sequential(_conv(WIDE + 96 + MIDDLE, WIDE), nn.Conv2d(WIDE, len(TYPES), 1))
        for layer in (self.votes, self.coarse_votes):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.register_buffer("prior", torch.tensor([0, 1.5, 1.5, 1.5, 1.5, 0, 2, 2, 2, 2, -5]).view(1, 11, 1, 1))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB in 0 to 255, votes at 1/8 of the size and type logits at 1/16.

        A vote is a logit and the logarithms of four distances in cells (left, up, right, down) for the tile, the
        same for the panel, and a logit for a panel letter.
        """
        by4 = self.stem.eval()((pixels - 114) / 58)
        by8 = self.early.eval()[0](by4)
        by16 = self.body[0](self.early[1](by8))
        by32 = self.top(self.body[1](by16))
        by32 = by32 + self.place(_waves(by32))
        top = self.attend(by32.flatten(2).transpose(1, 2)).transpose(1, 2).reshape(by32.shape).to(by16.dtype)
        seen = torch.cat([_doubled(top.contiguous(memory_format=torch.channels_last)), by16], 1)
        middle = self.middle(seen)
        for step in self.middle_steps:
            middle = middle + step(middle)
        fine = self.fine(torch.cat([_doubled(middle), by8, self.detail(by4)], 1))
        for step in self.fine_steps:
            fine = fine + step(fine)
        votes = self.votes(fine).float() + _doubled(self.coarse_votes(middle)).float() + self.prior
        return votes, self.types(torch.cat([seen, middle], 1)).float()


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)
