"""A head start for a new encoder: a trained model's heads, and a bridge that makes them fit."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from anaphor.network.encoder import Encoder
from anaphor.network.precision import fast_products
from anaphor.neural.windows import Subwords, Window
from anaphor.words import find_words

_SAMPLE_TEXTS, _SAMPLE_SUBWORDS = 130, 200
_RIDGE = 0.02


@torch.no_grad()
def fit_bridge(
    new: tuple[Encoder, Tokenizer], trained: tuple[Encoder, Tokenizer], texts: Sequence[str]
) -> None:
    """Regress the trained encoder's word vectors on the new one's, in a window of some texts."""
    encoder, tokenizer = new
    bridge, encoder.bridge = encoder.bridge, nn.Identity()
    assert isinstance(bridge, nn.Linear)
    ours, theirs = [], []
    for text in texts[:: len(texts) // _SAMPLE_TEXTS + 1]:
        words = find_words(text)
        subwords = Subwords(words, tokenizer)
        cuts = subwords.cut(_SAMPLE_SUBWORDS)
        bounds = cuts[len(cuts) // 2]
        ours.append(_word_vectors(encoder, subwords.window(*bounds)))
        theirs.append(_word_vectors(trained[0], Subwords(words, trained[1]).window(*bounds)))
    inputs, targets = torch.cat(ours), torch.cat(theirs)
    # A middle layer's output has a few huge channels, which would drown the rest in training.
    mean, spread = inputs.mean(0), 2 * inputs.std(0).clamp(min=1e-3)
    weight, bias = encoder.layers[-1].get_submodule("output_norm").parameters()
    weight.div_(spread)
    bias.copy_((bias - mean) / spread)
    inputs = (inputs - mean) / spread
    gram = inputs.T @ inputs + _RIDGE * len(inputs) * torch.eye(len(mean))
    bridge.weight.copy_(torch.linalg.solve(gram, inputs.T @ targets).T)
    bridge.bias.copy_(targets.mean(0))
    encoder.bridge = bridge


def _word_vectors(encoder: Encoder, window: Window) -> Tensor:
    with fast_products():
        states = encoder.eval()(torch.from_numpy(window.subwords), torch.from_numpy(window.marks))
    return torch.from_numpy(window.pooling) @ states.float()
