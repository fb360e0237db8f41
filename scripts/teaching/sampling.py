"""Thousands of texts at a time from a language model of Llama's design.

`transformers` copies its whole cache for each token, which takes most of the time at this size.
"""

import json
from math import log

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from anaphor.network.precision import FAST_BFLOAT16, best_device
from anaphor.network.pretrained import WEIGHTS, fetch

TEMPERATURE, LEAST_SHARE_OF_BEST = 0.95, 0.03


class Writer:
    def __init__(self, name: str) -> None:
        self.config = json.loads(fetch(name, "config.json").read_bytes())
        self.tokenizer = Tokenizer.from_file(str(fetch(name, "tokenizer.json")))
        self.width = self.config["hidden_size"] // self.config["num_attention_heads"]
        self.weights = load_file(fetch(name, WEIGHTS), best_device())
        if best_device() == "cpu" and not FAST_BFLOAT16:
            self.weights = {name: value.float() for name, value in self.weights.items()}

    @torch.no_grad()
    def write(self, openings: list[str], length: int) -> list[str]:
        """Each opening, continued until it has `length` tokens or the model ends it."""
        end = self.config["eos_token_id"]
        rows = [
            ([end, *one.ids] + [-1] * length)[:length]
            for one in map(self.tokenizer.encode, openings)
        ]
        tokens = torch.tensor(rows, device=best_device())
        config = self.config
        shape = config["num_hidden_layers"], 2, len(rows), config["num_key_value_heads"], length
        cache = self.weights["model.norm.weight"].new_empty(*shape, self.width)
        for place in range(length - 1):
            with sdpa_kernel([SDPBackend.FLASH_ATTENTION]):
                scores = self._next(tokens[:, place], cache[..., : place + 1, :]).float()
            scores = (scores - scores.amax(1, keepdim=True)) / TEMPERATURE
            scores.masked_fill_(scores < log(LEAST_SHARE_OF_BEST), -torch.inf)
            drawn = torch.multinomial(scores.exp_(), 1)[:, 0]
            tokens[:, place + 1] = tokens[:, place + 1].where(tokens[:, place + 1] >= 0, drawn)
        return self.tokenizer.decode_batch(
            [row[1 : [*row, end].index(end, 1)] for row in tokens.tolist()]
        )

    def _next(self, tokens: Tensor, cache: Tensor) -> Tensor:
        def linear(name: str, inputs: Tensor) -> Tensor:
            return inputs @ self.weights[f"model.{name}.weight"].T

        def norm(name: str, inputs: Tensor) -> Tensor:
            weight = self.weights[f"model.{name}.weight"]
            return functional.rms_norm(inputs, weight.shape, weight, self.config["rms_norm_eps"])

        def rotate(heads: Tensor) -> Tensor:
            return heads * cosines + heads.roll(self.width // 2, -1) * sines

        steps = torch.arange(0, self.width, 2) / self.width
        angles = (cache.shape[4] - 1) * self.config["rope_theta"] ** -steps
        cosines = angles.cos().repeat(2).to(cache)
        sines = torch.cat([-angles.sin(), angles.sin()]).to(cache)
        states = self.weights["model.embed_tokens.weight"][tokens]
        for number, (keys, values) in enumerate(cache):
            layer = f"layers.{number}"
            inputs = norm(f"{layer}.input_layernorm", states)
            # The heads that share a key stand where a longer query's tokens would.
            query, key, value = (
                linear(f"{layer}.self_attn.{part}_proj", inputs).view(
                    *keys.shape[:2], -1, self.width
                )
                for part in "qkv"
            )
            keys[:, :, -1:], values[:, :, -1:] = rotate(key), value
            attended = functional.scaled_dot_product_attention(rotate(query), keys, values)
            states = states + linear(f"{layer}.self_attn.o_proj", attended.flatten(1))
            inputs = norm(f"{layer}.post_attention_layernorm", states)
            gate, wide = (linear(f"{layer}.mlp.{part}_proj", inputs) for part in ("gate", "up"))
            states = states + linear(f"{layer}.mlp.down_proj", functional.silu(gate) * wide)
        return linear("embed_tokens", norm("norm", states))
