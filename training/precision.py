"""The number format of training."""

import torch


def fastest() -> torch.autocast:
    """bfloat16 is several times faster than float32 where the processor has it, and ten times slower elsewhere."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
