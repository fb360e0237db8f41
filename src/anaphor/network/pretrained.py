"""BERT and RoBERTa encoders, from Hugging Face or from a folder laid out the same way."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError
from safetensors.torch import load_file
from tokenizers import Regex, Tokenizer, normalizers
from torch import Tensor

from anaphor.errors import ModelError
from anaphor.network import Network, NetworkShape
from anaphor.network.encoder import EncoderShape

WEIGHTS = "model.safetensors"
_LAYER_PARTS = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


def new_network(
    encoder: str, schemes: tuple[str, ...], *, bridged_width: int = 0
) -> tuple[Network, Tokenizer]:
    """With a `bridged_width`, the encoder is shaped for adapters.

    It then loses its top sixth, which serves the pretraining task, and its lowest quarter is fixed.
    """
    config = json.loads(fetch(encoder, "config.json").read_bytes())
    family = config.get("model_type")
    if family not in ("bert", "roberta") or config.get("hidden_act") != "gelu":
        raise ModelError(f"{encoder} is not a BERT or RoBERTa encoder, as training needs")
    layers, adapted = config["num_hidden_layers"], bridged_width > 0
    shape = EncoderShape(
        vocabulary=config["vocab_size"],
        positions=config["max_position_embeddings"] - 2 * (family == "roberta"),
        width=config["hidden_size"],
        inner_width=config["intermediate_size"],
        layers=layers - layers // 6 * adapted,
        attention_heads=config["num_attention_heads"],
        fixed_layers=layers // 4 * adapted,
        bridged_width=bridged_width,
    )
    network = Network(NetworkShape(shape, schemes))
    network.encoder.load_state_dict(encoder_weights(fetch(encoder, WEIGHTS), shape), strict=False)

    tokenizer = Tokenizer.from_file(str(fetch(encoder, "tokenizer.json")))
    if family == "roberta":
        # It reads the space before a word, which all but closing marks and clitics usually have.
        unspaced = normalizers.Replace(Regex(r"^ (?=[-.,;:!?)\]%']|n't$)"), "")
        tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend(" "), unspaced])
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return network, tokenizer


def encoder_weights(path: Path, shape: EncoderShape) -> dict[str, Tensor]:
    """The file's weights, under our encoder's names."""
    theirs = {
        name.removeprefix("bert.")
        .removeprefix("roberta.")
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): value
        for name, value in load_file(path).items()
    }
    # RoBERTa leaves its first positions unused.
    positions = theirs["embeddings.position_embeddings.weight"][-shape.positions :]
    ours = {
        "subwords.weight": theirs["embeddings.word_embeddings.weight"],
        "positions.weight": positions + theirs["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        for layer in range(shape.layers):
            source = f"encoder.layer.{layer}"
            ours[f"layers.{layer}.project.{kind}"] = torch.cat(
                [
                    theirs[f"{source}.attention.self.{part}.{kind}"]
                    for part in ("query", "key", "value")
                ]
            )
            for part, name in _LAYER_PARTS.items():
                ours[f"layers.{layer}.{part}.{kind}"] = theirs[f"{source}.{name}.{kind}"]
    return {name: value.float() for name, value in ours.items()}


def fetch(encoder: str, name: str) -> Path:
    return Path(encoder, name) if Path(encoder).is_dir() else download(encoder, name)


def download(encoder: str, name: str, revision: str | None = None) -> Path:
    """A revision's file that is already in Hugging Face's cache needs no connection."""
    try:
        return Path(hf_hub_download(encoder, name, revision=revision))
    except (HfHubHTTPError, OSError, ValueError) as error:
        raise ModelError(
            f"cannot fetch {name} of the encoder '{encoder}' from Hugging Face: "
            "check the name, the connection and the free disk space"
        ) from error
