"""Finding and loading models. The built-in ones are the folders beside this file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from anaphor.errors import AnaphorError, ModelError
from anaphor.manifest import MANIFEST, damaged, read_manifest
from anaphor.neural.calls import ADAPTED, EXPORTED
from anaphor.neural.model import NeuralModel
from anaphor.pipeline import Model

_BUILT_IN = Path(__file__).parent


def model_folder(model: str | os.PathLike[str]) -> Path:
    """A built-in name comes before a folder of that name, which "./small" reaches."""
    built_in = sorted(path.parent.name for path in _BUILT_IN.glob(f"*/{MANIFEST}"))
    if model in built_in:
        return _BUILT_IN / model
    if not (isinstance(model, str | os.PathLike) and model and Path(model).is_dir()):
        raise ModelError(
            f"unknown model '{model}': use {', '.join(built_in)} or the folder of a trained model"
        )
    return Path(model).resolve()


def load_model(model: str | os.PathLike[str]) -> Model:
    folder = model_folder(model)
    manifest = read_manifest(folder)
    try:
        if manifest["kind"] in (EXPORTED, ADAPTED):
            return load_neural(folder, manifest)
        if manifest["kind"] == "classic":
            from anaphor.classic.model import ClassicModel  # it imports this module

            return ClassicModel.load(folder, manifest)
    except AnaphorError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise damaged(folder, f"{MANIFEST}: {error!r}") from error
    raise ModelError(f"the model in {folder} is of the kind '{manifest['kind']}': upgrade anaphor")


def load_neural(folder: Path, manifest: Mapping[str, Any]) -> NeuralModel:
    """With its partner. A user's model has none, since an upgrade could then change it."""
    model = NeuralModel.load(folder, manifest)
    if "partner" not in manifest:
        return model
    source = model_folder(manifest["partner"])
    return replace(model, partner=NeuralModel.load(source, read_manifest(source)))


def choose_scheme(model: Model, scheme: str | None) -> str:
    if scheme is not None and scheme not in model.schemes:
        raise ModelError(f"this model has no scheme '{scheme}': use {', '.join(model.schemes)}")
    return model.schemes[0] if scheme is None else scheme
