"""The last layer of the tile-type classifier, which curators' corrections can refit."""

from pathlib import Path

from slif.last_layer import RefittableLayer

MODELS = Path(__file__).parent / "models"
TYPE_LAYER = RefittableLayer("tile-types", MODELS / "types.npz")
