import json
from importlib.util import find_spec

import pytest

from anaphor.formats import read_corpus, write_corpus

collect_ignore_glob = [] if find_spec("torch") else ["test_*.py"]

PEOPLE = [("Ada", "She", "her"), ("Ivo", "He", "his"), ("Mira", "She", "her"), ("Tom", "He", "his")]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Eight small documents that have coreference labels and nothing else."""
    path = tmp_path_factory.mktemp("corpus") / "boats.jsonl"
    records = [
        {
            "doc_key": f"{genre}/{name}",
            "genre": genre,
            "sentences": [
                [name, "built", "a", "boat", "."],
                [she, "sold", "it", "to", her, "aunt", "."],
            ],
            "clusters": [[[0, 0], [5, 5], [9, 9]], [[2, 3], [7, 7]]],
        }
        for genre in ("news", "letter")
        for name, she, her in PEOPLE
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="session")
def parsed_corpus(corpus):
    """The same documents with tags and trees."""
    documents = read_corpus(corpus)
    for document in documents:
        document.tags = "NNP VBD DT NN . PRP VBD PRP IN PRP$ NN .".split()
        document.heads = [1, 1, 3, 1, 1, 6, 6, 6, 10, 10, 6, 6]
        document.relations = "nsubj root det obj punct nsubj root obj case det obl punct".split()
    path = corpus.with_suffix(".conllu")
    with path.open("w") as stream:
        write_corpus(documents, stream, "conllu")
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random four-layer BERT, laid out as on Hugging Face."""
    import torch
    from safetensors.torch import save_file

    from anaphor.models import load_model

    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = load_model("small").tokenizer
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "vocab_size": tokenizer.get_vocab_size(),
        "max_position_embeddings": 512,
        "hidden_size": 32,
        "intermediate_size": 48,
        "num_hidden_layers": 4,
        "num_attention_heads": 2,
    }
    (folder / "config.json").write_text(json.dumps(config))
    shapes = {
        "embeddings.word_embeddings": (config["vocab_size"], 32),
        "embeddings.position_embeddings": (512, 32),
        "embeddings.token_type_embeddings": (2, 32),
        "embeddings.LayerNorm": (32,),
    }
    for layer in (f"encoder.layer.{number}" for number in range(4)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            shapes[f"{layer}.attention.{name}"] = (32, 32)
        shapes[f"{layer}.intermediate.dense"] = (48, 32)
        shapes[f"{layer}.output.dense"] = (32, 48)
        for name in ("attention.output", "output"):
            shapes[f"{layer}.{name}.LayerNorm"] = (32,)
    torch.manual_seed(0)
    weights = {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = 0.2 * torch.randn(shape) + (len(shape) == 1)
        weights[f"{name}.bias"] = torch.zeros(shape[0])
    save_file(weights, folder / "model.safetensors")
    return str(folder)
