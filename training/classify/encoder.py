"""The first blocks of DINOv2-small, frozen, as the encoder of a tile's look."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from slif.classify.heads import SIDE
from training.layout.export import export

WIDTH, HEADS, PATCH, BLOCKS = 384, 6, 14, 9
MEAN, SPREAD = (123.7, 116.3, 103.5), (58.4, 57.1, 57.4)


def _layer(layer: nn.Module, weight: Tensor, bias: Tensor) -> nn.Module:
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


class Block(nn.Module):
    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()

        def norm(name: str) -> nn.Module:
            return _layer(nn.LayerNorm(WIDTH, 1e-6), weights[f"{name}.weight"], weights[f"{name}.bias"])

        def linear(*names: str, scale: Tensor | float = 1.0) -> nn.Module:
            weight, bias = (torch.cat([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias"))
            return _layer(nn.Linear(*weight.shape[::-1]), (weight.T * scale).T, bias * scale)

        parts = [f"attention.attention.{part}" for part in ("query", "key", "value")]
        self.project = nn.Sequential(norm("norm1"), linear(*parts))
        self.merge = linear("attention.output.dense", scale=weights["layer_scale1.lambda1"])
        shrink = linear("mlp.fc2", scale=weights["layer_scale2.lambda1"])
        self.mix = nn.Sequential(norm("norm2"), linear("mlp.fc1"), nn.GELU(), shrink)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.project(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        attention = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5).softmax(3)
        x = x + self.merge((attention @ value).transpose(1, 2).flatten(2))
        return x + self.mix(x)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        weights = load_file(hf_hub_download("facebook/dinov2-small", "model.safetensors"))

        def under(prefix: str) -> dict[str, Tensor]:
            return {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}

        self.patches = _layer(nn.Conv2d(3, WIDTH, PATCH, PATCH), **under("embeddings.patch_embeddings.projection."))
        places = weights["embeddings.position_embeddings"]
        grid = places[:, 1:].unflatten(1, (37, 37)).permute(0, 3, 1, 2)
        self.places = functional.interpolate(grid, SIDE // PATCH, mode="bicubic")
        self.summary = weights["embeddings.cls_token"] + places[:, :1]
        self.blocks = nn.Sequential(*(Block(under(f"encoder.layer.{number}.")) for number in range(BLOCKS)))

    def forward(self, pixels: Tensor) -> Tensor:
        """From one RGB image in 0 to 255: the class token and the mean patch."""
        pixels = (pixels - torch.tensor(MEAN).view(3, 1, 1)) / torch.tensor(SPREAD).view(3, 1, 1)
        x = torch.cat([self.summary, (self.patches(pixels) + self.places).flatten(2).transpose(1, 2)], 1)
        x = functional.layer_norm(self.blocks(x), [WIDTH])
        return torch.cat([x[:, 0], x[:, 1:].mean(1)], 1)


def write_encoder(path: Path) -> None:
    export(Encoder(), torch.zeros(1, 3, SIDE, SIDE), [], path, integer_products=True)
