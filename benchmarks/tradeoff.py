"""Plot accuracy against speed on OntoGUM dev, for each model and for other window sizes.

python benchmarks/tradeoff.py CORPORA FASTCOREF_WORDS_PER_SECOND docs/tradeoff.svg

It needs matplotlib.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from matplotlib import pyplot

import anaphor
from anaphor.corpus import AnnotatedDocument
from anaphor.evaluation import corpus_request, document_chains, score_answers
from anaphor.formats import read_corpus

WINDOWS = (48, 80, 128, 200, 320)


def measure(resolver: anaphor.Resolver, keys: list[AnnotatedDocument]) -> tuple[float, float]:
    requests = list(map(corpus_request, keys))
    start = time.perf_counter()
    documents = [one for one in resolver.resolve_many(requests) if one.resolved]
    speed = sum(len(one.text.split()) for one in requests) / (time.perf_counter() - start)
    return speed, 100 * score_answers(keys, map(document_chains, documents))["conll"].f1


def main(corpora: str, peer_speed: str, output: str) -> None:
    keys = read_corpus(Path(corpora, "ontogum/dev"))
    points = {"classic": measure(anaphor.Resolver("classic"), keys)}
    resolver = anaphor.Resolver()
    shipped = resolver.model
    for window in WINDOWS:
        resolver.model = replace(shipped, window=window)
        points["small" if window == shipped.window else str(window)] = measure(resolver, keys)

    figure, axes = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
    for label, point in points.items():
        print(f"{label}: {point[0]:,.0f} words/s, CoNLL F1 {point[1]:.1f}")
        axes.scatter(*point, color="C0" if label.isalpha() else "silver")
        axes.annotate(label, point, xytext=(0, -13), textcoords="offset points", ha="center")
    axes.axvline(float(peer_speed), color="C1", label="fastcoref's speed")
    axes.scatter([], [], color="silver", label="small, with windows of other sizes")
    axes.set(xlabel="Words per second", ylabel="CoNLL F1 on OntoGUM dev", xlim=0)
    axes.margins(y=0.15)
    axes.legend(loc="center", frameon=False)
    pyplot.rcParams["svg.fonttype"] = "none"
    figure.savefig(output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
