"""The pattern classifier's last layer, with one row for each of `slif.fluorescence.classes.CLASSES`."""

from pathlib import Path

from slif.last_layer import RefittableLayer

PATTERN_LAYER = RefittableLayer("patterns", Path(__file__).with_name("head.npz"))
