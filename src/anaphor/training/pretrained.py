"""A new network, on a BERT encoder from Hugging Face or from a folder laid out the same way."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError
from safetensors.torch import load_file
from tokenizers import Tokenizer

from anaphor.errors import ModelError
from anaphor.training.encoder import EncoderShape
from anaphor.training.network import Network, NetworkShape

_LAYER_PARTS = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


def new_network(encoder: str, schemes: tuple[str, ...]) -> tuple[Network, Tokenizer]:
    config = json.loads(_fetch(encoder, "config.json").read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ModelError(f"{encoder} is not a BERT encoder, the only kind that can be trained")
    shape = EncoderShape(
        vocabulary=config["vocab_size"],
        positions=config["max_position_embeddings"],
        width=config["hidden_size"],
        inner_width=config["intermediate_size"],
        layers=config["num_hidden_layers"],
        attention_heads=config["num_attention_heads"],
    )
    stored = load_file(_fetch(encoder, "model.safetensors"))
    theirs = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): value
        for name, value in stored.items()
    }
    ours = {
        "subwords.weight": theirs["embeddings.word_embeddings.weight"],
        "positions.weight": theirs["embeddings.position_embeddings.weight"]
        + theirs["embeddings.token_type_embeddings.weight"][0],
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
    network = Network(NetworkShape(shape, schemes))
    network.encoder.load_state_dict(network.encoder.state_dict() | ours)

    tokenizer = Tokenizer.from_file(str(_fetch(encoder, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return network, tokenizer


def _fetch(encoder: str, name: str) -> Path:
    if Path(encoder).is_dir():
        return Path(encoder, name)
    try:
        return Path(hf_hub_download(encoder, name))
    except (HfHubHTTPError, OSError, ValueError) as error:
        raise ModelError(
            f"cannot fetch {name} of the encoder '{encoder}' from Hugging Face: "
            "check the name and the connection, or give a folder that holds it"
        ) from error
