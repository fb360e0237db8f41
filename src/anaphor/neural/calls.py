"""The network's calls, as ONNX graphs. Each maps arrays to arrays."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnxruntime

from anaphor.manifest import damaged

Call = Callable[..., list[Any]]
CALLS = ("words", "mentions", "anaphoricity", "coarse", "fine")
TOKENIZER = "tokenizer.json"
FILES = [TOKENIZER, *(f"{name}.onnx" for name in CALLS)]


def open_calls(folder: Path) -> Mapping[str, Call]:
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
