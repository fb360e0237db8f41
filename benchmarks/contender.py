"""One system's side of throughput.py, in a process and an environment of its own.

    python contender.py SYSTEM TASK [TEXTS.json]

prints the task's seconds and the process's peak memory as JSON.
"""

import json
import os
import resource
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

SENTENCE = "Marta oiled her bicycle before Tobias phoned her."
PEER_FOLDER = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "anaphor-peer")
PEER_BATCHES = (512, 1024, 2048, 4096, 10_000)  # subwords; the last is its default

Run = Callable[[list[str]], object]


def open_anaphor(model: str) -> list[Run]:
    import anaphor

    resolver = anaphor.Resolver(model)

    def run(texts: list[str]) -> object:
        if len(texts) == 1:
            return resolver.resolve(texts[0]).resolved
        return [document.resolved for document in resolver.resolve_many(texts)]

    return [run]


def open_fastcoref() -> list[Run]:
    """One way to run it for each batch size."""
    import spacy
    from fastcoref import FCoref

    model = FCoref(str(PEER_FOLDER), device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    return [
        lambda texts, size=size: model.predict(texts, max_tokens_in_batch=size)
        for size in PEER_BATCHES
    ]


def build_fastcoref() -> None:
    """F-COREF's network with an untrained head, which takes the same time as the trained one."""
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from transformers import AutoConfig, AutoTokenizer

    encoder = "distilbert/distilroberta-base"
    config = AutoConfig.from_pretrained(encoder)
    config.coref_head = {
        "ffnn_size": 1024,
        "top_lambda": 0.25,
        "max_span_length": 30,
        "max_segment_len": 512,
        "dropout_prob": 0.3,
    }
    FCorefModel.from_pretrained(encoder, config=config).save_pretrained(PEER_FOLDER)
    AutoTokenizer.from_pretrained(encoder, add_prefix_space=True).save_pretrained(PEER_FOLDER)


def seconds(run: Run, texts: list[str]) -> float:
    start = time.perf_counter()
    run(texts)
    return time.perf_counter() - start


def measure(runs: list[Run], task: str, texts: list[str]) -> float:
    runs[-1]([SENTENCE])
    if task == "start":
        return 0.0
    if task == "sentence":
        return statistics.median(seconds(runs[-1], [SENTENCE]) for _ in range(50))
    if task == "best":  # the quickest batch size, chosen on a sample
        runs = [min(runs, key=lambda run: seconds(run, texts[::16]))] if len(runs) > 1 else runs
    return seconds(runs[-1], texts)


def main(system: str, task: str, path: str | None = None) -> None:
    if task == "build":
        if not PEER_FOLDER.exists():
            build_fastcoref()
        return
    texts = json.loads(Path(path).read_bytes()) if path else []
    taken = measure(
        open_fastcoref() if system == "fastcoref" else open_anaphor(system), task, texts
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"seconds": taken, "mebibytes": peak}))


if __name__ == "__main__":
    main(*sys.argv[1:])
