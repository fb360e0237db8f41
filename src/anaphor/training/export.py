"""Between the network and a model folder's ONNX graphs, in both directions."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnx_ir.passes.common as passes
import torch
from onnxscript import optimizer
from tokenizers import Tokenizer

from anaphor.network import Network, NetworkShape
from anaphor.network.calls import CallModule, Signature, signatures
from anaphor.neural.calls import CALLS
from anaphor.neural.model import NeuralModel
from anaphor.neural.windows import Subwords
from anaphor.training.quantise import quantised, restored_weights
from anaphor.words import find_words

_OPSET, _IR_VERSION = 20, 10
_SAMPLE_TEXTS = 100


def export_graphs(
    network: Network, tokenizer: Tokenizer, folder: Path, texts: Sequence[str]
) -> list[str]:
    """Give the names of the files written. `texts` show what values the encoder meets."""
    samples = []
    for text in texts[:: len(texts) // _SAMPLE_TEXTS + 1]:
        subwords = Subwords(find_words(text), tokenizer)
        samples.append(subwords.window(*subwords.cut(NeuralModel.window)[0]))
    exported = quantised(network, samples)
    for name, signature in signatures(network).items():
        _export(CallModule(exported, signature).eval(), signature, folder / f"{name}.onnx")
    return [f"{name}.onnx" for name in CALLS]


def import_network(folder: Path, manifest: Mapping[str, Any]) -> Network:
    network = Network(NetworkShape.from_json(manifest["network"]))
    stored = {
        tensor.name: torch.from_numpy(onnx.numpy_helper.to_array(tensor, str(folder)).copy())
        for name in CALLS
        for tensor in onnx.load(folder / f"{name}.onnx", load_external_data=False).graph.initializer
    }
    weights = restored_weights(stored)
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network


def _export(module: CallModule, signature: Signature, path: Path) -> None:
    lengths: dict[str | int, int] = {}
    samples, shapes = [], []
    for dtype, axes in signature.inputs.values():
        # Axes of equal length would be taken for one axis.
        size = [lengths.setdefault(a, 5 + len(lengths) if isinstance(a, str) else a) for a in axes]
        samples.append(torch.ones(size, dtype=dtype))
        shapes.append({at: axis for at, axis in enumerate(axes) if isinstance(axis, str)})
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            tuple(samples),
            input_names=list(signature.inputs),
            dynamic_shapes=(tuple(shapes),),
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model = program.model
    # Folding or merging the weights would lose their names, which training reads them back by.
    names = set(module.state_dict())
    optimizer.fold_constants(
        model,
        should_fold=lambda node: (
            False
            if any(value is not None and value.name in names for value in node.inputs)
            else None
        ),
    )
    passes.RemoveUnusedNodesPass()(model)
    passes.CommonSubexpressionEliminationPass()(model)
    # The notes on each node hold paths of the machine that exported it.
    passes.ClearMetadataAndDocStringPass()(model)
    model.ir_version = _IR_VERSION
    program.save(path, external_data=False)
