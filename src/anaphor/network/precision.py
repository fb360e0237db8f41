"""The device and the type of number that an encoder multiplies in."""

import torch

# Three times as fast where the processor has it, and far slower where it has not.
FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def best_device() -> str:
    """Where an encoder runs. The heads stay on the CPU, since NumPy works between their calls."""
    return "cuda" if torch.cuda.is_available() else "cpu"


def fast_products(device: str = "cpu") -> torch.autocast:
    fast = torch.cuda.is_bf16_supported(False) if device == "cuda" else FAST_BFLOAT16
    return torch.autocast(device, torch.bfloat16, enabled=fast)
