"""The type of number that an encoder multiplies in."""

import torch

# Three times as fast where the processor has it, and far slower where it has not.
FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def fast_products() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=FAST_BFLOAT16)
