"""Time anaphor beside fastcoref, in one run on the same cores. docs/benchmarks.md has the method.

python benchmarks/throughput.py CORPORA PEER_PYTHON
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from anaphor.formats import read_corpus
from anaphor.formats.gap import read_gap
from anaphor.rawtext import raw_text
from anaphor.scoring.report import format_table

CONTENDER = Path(__file__).with_name("contender.py")
STARTS = 3


def call(python: str, *arguments: str) -> dict[str, float]:
    """Every system gets a fresh process, so that memory and start-up are its own."""
    start = time.perf_counter()
    done = subprocess.run([python, CONTENDER, *arguments], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout or "{}") | {"whole": time.perf_counter() - start}


def measure(python: str, system: str, files: dict[str, tuple[str, int]]) -> dict[str, float]:
    figures = {
        f"{name}, words/s": words / call(python, system, "best", path)["seconds"]
        for name, (path, words) in files.items()
    }
    return figures | {
        "Peak on GUM dev, MiB": call(python, system, "default", files["GUM dev"][0])["mebibytes"],
        "Start, s": min(call(python, system, "start")["whole"] for _ in range(STARTS)),
        "One sentence, ms": 1000 * call(python, system, "sentence")["seconds"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that anaphor download filled")
    parser.add_argument("peer", help="the python of an environment that has fastcoref")
    parser.add_argument("--models", nargs="+", default=["small", "classic"])
    args = parser.parse_args()
    sets = {
        "GUM dev": [raw_text(one).text for one in read_corpus(args.corpora / "gum/dev")],
        "GAP test": [item.text for item in read_gap(args.corpora / "gap/gap-test.tsv")],
    }
    call(args.peer, "fastcoref", "build")
    with tempfile.TemporaryDirectory() as folder:
        files = {}
        for name, texts in sets.items():
            path = Path(folder, name)
            path.write_text(json.dumps(texts), "utf-8")
            files[name] = str(path), sum(len(text.split()) for text in texts)
        results = {model: measure(sys.executable, model, files) for model in args.models}
        results["fastcoref"] = peer = measure(args.peer, "fastcoref", files)
    rows = [
        [
            label,
            *(f"{own[label]:,.1f} ({own[label] / peer[label]:.2f}x)" for own in results.values()),
        ]
        for label in peer
    ]
    print(format_table([["", *results], *rows]))


if __name__ == "__main__":
    main()
