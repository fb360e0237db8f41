"""Compare C4.5 and RIPPER with Weka's J48 and JRip on a study's own instances.

    python benchmarks/learners.py corpora/gum [--genre news]

Needs Debian's weka and a JDK. Each learner has its defaults, trains on two thirds of the training
texts, and is tested on the other third.
"""

import argparse
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from anaphor.classic.analysing import analyse_documents, closest_scheme
from anaphor.classic.configuration import Configuration
from anaphor.classic.experiment import Experiment
from anaphor.classic.sample import Sample
from anaphor.learners import Instances, RuleList, Tree
from anaphor.models import load_model
from anaphor.study.corpora import read_corpora

PEERS = {Tree: "weka.classifiers.trees.J48", RuleList: "weka.classifiers.rules.JRip"}


def write_arff(instances: Instances, path: Path) -> None:
    with path.open("w") as stream:
        stream.write("@relation instances\n")
        for feature in instances.features:
            places = ",".join(map(str, range(len(feature.values))))
            stream.write(f"@attribute {feature.name} {f'{{{places}}}' if places else 'numeric'}\n")
        stream.write("@attribute class {0,1}\n@data\n")
        columns = [instances.columns[feature.name] for feature in instances.features]
        np.savetxt(stream, np.column_stack([*columns, instances.labels]), "%d", ",")


def compare(task: str, training: Instances, test: Instances, jar: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "training.arff"), Path(folder, "test.arff")
        write_arff(training, files[0])
        write_arff(test, files[1])
        for learner, peer in PEERS.items():
            start = time.process_time()
            classifier = learner.train(replace(training))  # a copy has nothing cached
            seconds = time.process_time() - start
            accuracy = (classifier.decisions(test.columns) == test.labels).mean()
            command = ["java", "-cp", jar, Path(__file__).with_name("TimeWeka.java"), peer, *files]
            peer_seconds, peer_accuracy = map(float, subprocess.check_output(command).split())
            print(
                f"{task}, {len(training):,} instances: {learner.learner} {accuracy:.2%} in "
                f"{seconds:.2f} CPU seconds; {peer.rpartition('.')[2]} {peer_accuracy:.2%} in "
                f"{peer_seconds:.2f}, {peer_seconds / seconds:.1f} times as long",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--genre", action="append", default=[])
    parser.add_argument("--jar", type=Path, default=Path("/usr/share/java/weka.jar"))
    args = parser.parse_args()
    corpora = read_corpora(args.corpus, name=args.corpus.name, genres=args.genre)
    fitting = [document for corpus in corpora for document in corpus.fitting]
    held_out = [document for corpus in corpora for document in corpus.held_out]
    model = load_model("small")
    scheme = closest_scheme(fitting, model)
    parts = [
        Experiment(Sample(analyse_documents(part, model, scheme))) for part in (fitting, held_out)
    ]
    compare("anaphoricity", *(part.anaphoricity_instances for part in parts), args.jar)
    pairs = (part.coreference_instances(Configuration("c45")) for part in parts)
    compare("coreference", *pairs, args.jar)


if __name__ == "__main__":
    main()
