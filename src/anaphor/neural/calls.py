"""The network's calls, each of which maps arrays to arrays: ONNX graphs, or PyTorch's."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnxruntime

from anaphor.errors import require_extra
from anaphor.manifest import damaged

Call = Callable[..., list[Any]]
CALLS = ("words", "mentions", "anaphoricity", "coarse", "fine")
# The kinds of neural model: whole in ONNX graphs, or adapters and heads on a public encoder.
EXPORTED, ADAPTED = "neural", "adapted"
TORCH_MODULES = ("torch", "safetensors", "huggingface_hub", "threadpoolctl")
TOKENIZER = "tokenizer.json"


def open_calls(folder: Path, manifest: Mapping[str, Any]) -> Mapping[str, Call]:
    if manifest["kind"] == ADAPTED:
        require_extra("large", *TORCH_MODULES)
        from anaphor.network.adapted import adapted_calls

        return adapted_calls(folder, manifest)
    return {name: _open(folder / f"{name}.onnx") for name in CALLS}


def _open(path: Path) -> Call:
    options = onnxruntime.SessionOptions()
    # Cores get a window each. That scales better than sharing one, and keeps sums in one order.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        raise damaged(path.parent, f"{path.name} cannot be loaded") from error
    names = [item.name for item in session.get_inputs()]
    return lambda *arrays: session.run(None, dict(zip(names, arrays, strict=True)))
