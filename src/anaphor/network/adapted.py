"""The folder of a model such as `large`: what training changed, and where the rest comes from."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from anaphor.errors import ModelError
from anaphor.network import Network, NetworkShape
from anaphor.network.adapters import adapt, merge_adapters
from anaphor.network.calls import torch_calls
from anaphor.network.precision import FAST_BFLOAT16, best_device
from anaphor.network.pretrained import WEIGHTS, download, encoder_weights, fetch
from anaphor.neural.calls import Call

TRAINED = "trained.safetensors"
Origin = Mapping[str, str] | None  # of the encoder; None if the folder holds it


def encoder_origin(encoder: str) -> tuple[Origin, Path]:
    """How a manifest names this encoder, and its weights' file."""
    path = fetch(encoder, WEIGHTS)
    if Path(encoder).is_dir():
        return None, path
    return {"name": encoder, "revision": path.parent.name, "sha256": _sha256(path)}, path


def save_adapted(network: Network, folder: Path, origin: Origin, encoder: Path) -> list[str]:
    """Give the names of the files written."""
    trained = {name: value for name, value in network.named_parameters() if value.requires_grad}
    (folder / TRAINED).write_bytes(save({name: value.half() for name, value in trained.items()}))
    if origin is not None:
        return [TRAINED]
    shutil.copyfile(encoder, folder / WEIGHTS)
    return [TRAINED, WEIGHTS]


def load_adapted(folder: Path, manifest: Mapping[str, Any], *, on_cpu: bool = True) -> Network:
    shape = NetworkShape.from_json(manifest["network"])
    weights = encoder_weights(_encoder_file(folder, manifest["encoder"]), shape.encoder)
    weights = {f"encoder.{name}": value for name, value in weights.items()}
    weights |= {name: value.float() for name, value in load_file(folder / TRAINED).items()}
    with torch.device("meta"):  # which spares the time and the random numbers of initialising
        network = Network(shape)
        adapt(network.encoder)
    network.load_state_dict(weights, assign=True)
    if on_cpu:
        narrow_fixed_weights(network)
    return network


def narrow_fixed_weights(network: Network) -> None:
    """Hold the fixed matrices in the type that they are multiplied in."""
    for value in network.encoder.layers.parameters():
        if FAST_BFLOAT16 and value.ndim == 2 and not value.requires_grad:
            value.data = value.data.bfloat16()


def adapted_calls(folder: Path, manifest: Mapping[str, Any]) -> Mapping[str, Call]:
    on_cpu = best_device() == "cpu"
    network = load_adapted(folder, manifest, on_cpu=on_cpu)
    merge_adapters(network.encoder)
    network.encoder.to(best_device())
    return torch_calls(network, fast=on_cpu)


def _encoder_file(folder: Path, origin: Origin) -> Path:
    if origin is None:
        return folder / WEIGHTS
    path = download(origin["name"], WEIGHTS, origin["revision"])
    if _sha256(path) != origin["sha256"]:
        raise ModelError(
            f"the copy of {origin['name']} is not the one that this model was trained on: "
            f"delete {path.resolve()} to download it again"
        )
    return path


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
