"""The network that a run starts from: a trained model's, or a new one on a pretrained encoder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tokenizers import Tokenizer

from anaphor.classic.analysing import closest_scheme
from anaphor.classic.model import analysis_folder
from anaphor.errors import InputError
from anaphor.manifest import read_manifest
from anaphor.models import model_folder
from anaphor.network import Network
from anaphor.network.adapted import (
    Origin,
    encoder_origin,
    load_adapted,
    narrow_fixed_weights,
)
from anaphor.network.adapters import adapt
from anaphor.network.pretrained import WEIGHTS, new_network
from anaphor.neural.calls import ADAPTED, TOKENIZER
from anaphor.neural.model import NeuralModel
from anaphor.training.bridging import fit_bridge
from anaphor.training.data import Split, fingerprint, has_trees
from anaphor.training.export import import_network

_SCHEME_OUTPUTS = ("words.detector.score.", "anaphoricity.score.", "fine.score.")


@dataclass(frozen=True)
class Start:
    network: Network
    tokenizer: Tokenizer
    # The network as it runs, if it is trained. That is a second copy, so it is loaded on demand.
    model: Callable[[], NeuralModel] | None = None
    mark: str = ""  # differs between trained models
    adapted: tuple[Origin, Path] | None = None  # the fixed encoder, if the network has adapters


def from_model(name: str, splits: Mapping[str, Split]) -> Start:
    """The model's network, with an output for each corpus."""
    folder = model_folder(name)
    folder = analysis_folder(folder, read_manifest(folder))
    manifest = read_manifest(folder)
    model = cache(lambda: NeuralModel.load(folder, manifest))
    adapted = (manifest["encoder"], folder / WEIGHTS) if manifest["kind"] == ADAPTED else None
    old = (load_adapted if adapted else import_network)(folder, manifest)
    nearest = [
        scheme if scheme in old.shape.schemes else closest_scheme(split.train, model())
        for scheme, split in splits.items()
    ]
    rows = [old.shape.schemes.index(scheme) for scheme in nearest]
    network = Network(replace(old.shape, schemes=tuple(splits)), old.encoder)
    heads = {
        name: value[rows] if name.startswith(_SCHEME_OUTPUTS) else value
        for name, value in old.head_weights().items()
    }
    network.load_state_dict(heads, strict=False)
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    return Start(network, tokenizer, model, fingerprint(manifest["checksums"]), adapted)


def from_encoder(
    encoder: str, splits: Mapping[str, Split], texts: Sequence[str], base: str | None
) -> Start:
    """With a `base` model, the encoder gets adapters and that model's heads."""
    if not has_trees(splits):
        raise InputError(
            "starting from an encoder needs a corpus with tags and trees, such as GUM: "
            "add one, or leave out --encoder to fine-tune a model"
        )
    if base is None:
        return Start(*new_network(encoder, tuple(splits)))
    return _with_adapters(encoder, from_model(base, splits), texts)


def _with_adapters(encoder: str, base: Start, texts: Sequence[str]) -> Start:
    shape = base.network.shape
    new, tokenizer = new_network(encoder, shape.schemes, bridged_width=shape.encoder.output_width)
    network = _under_heads(new, base.network)
    adapt(network.encoder)
    narrow_fixed_weights(network)
    fit_bridge((network.encoder, tokenizer), (base.network.encoder, base.tokenizer), texts)
    return Start(network, tokenizer, adapted=encoder_origin(encoder))


def taught_by(student: Start, teacher: Start) -> Start:
    """The student learns the teacher's word vectors, so it starts with the teacher's heads."""
    ours, theirs = (one.network.shape.encoder.output_width for one in (student, teacher))
    if ours != theirs:
        raise InputError(
            f"the teacher's word vectors are {theirs} wide and this model's are {ours}: "
            "use a teacher that was trained with --adapters from a model of this width"
        )
    return replace(student, network=_under_heads(student.network, teacher.network))


def _under_heads(body: Network, heads: Network) -> Network:
    network = Network(replace(heads.shape, encoder=body.shape.encoder), body.encoder)
    network.load_state_dict(heads.head_weights(), strict=False)
    return network
