"""A small U-shaped network that marks the core of every line of text, with its thickness and direction."""

import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval


def layer(inputs, outputs, stride=1, kernel=3):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Detector(nn.Module):
    """Takes RGB of shape (images, height, width, 3), with sides that are multiples of 32.

    For each cell of 4 x 4 pixels it gives the core's logit in each quarter, the logarithm of the line's thickness,
    and the cosine and sine of twice its angle.
    """

    def __init__(self):
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), layer(32, 32)),
                nn.Sequential(layer(32, 48, 2), layer(48, 48), layer(48, 48)),
                nn.Sequential(layer(48, 80, 2), layer(80, 80), layer(80, 80)),
                nn.Sequential(layer(80, 96, 2), layer(96, 96)),
            ]
        )
        self.narrow = nn.ModuleList([layer(96, 80, kernel=1), layer(80, 48, kernel=1), layer(48, 32, kernel=1)])
        self.up = nn.ModuleList([layer(80, 80, kernel=1), layer(48, 48), layer(32, 32)])
        self.head = nn.Conv2d(32, 7, 1)
        self.head.bias.data = torch.tensor([-3.0] * 4 + [0, 1, 0])

    def forward(self, pixels):
        # White is zero, so that the convolutions' padding looks like paper.
        x, levels = 1 - pixels.permute(0, 3, 1, 2).float() / 255, []
        for stage in self.down:
            x = stage(x)
            levels.append(x)
        for level, narrow, up in zip(levels[-2::-1], self.narrow, self.up, strict=True):
            x = up(level + functional.interpolate(narrow(x), scale_factor=2.0))
        return self.head(x)

    def fused(self):
        for module in list(self.eval().modules()):
            if isinstance(module, nn.Sequential) and isinstance(module[1], nn.BatchNorm2d):
                module[0], module[1] = fuse_conv_bn_eval(module[0], module[1]), nn.Identity()
        return self
