"""The open corpora: where each file comes from, and its hash."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files

from anaphor.errors import InputError


@dataclass(frozen=True, slots=True)
class Corpus:
    repository: str  # on GitHub
    commit: str
    licence: str
    folders: dict[str, str] = field(default_factory=dict)  # ours to the repository's


@dataclass(frozen=True, slots=True)
class RemoteFile:
    path: str  # under the download folder
    source: str  # owner/repository/commit/path
    sha256: str


def _splits(folder: str) -> dict[str, str]:
    return dict.fromkeys(("train", "dev", "test"), folder)


_GUM = "amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316"
_GUM_LICENCE = "annotations CC BY 4.0; the texts' licences vary by genre, some non-commercial"
CORPORA = {
    "gum": Corpus(*_GUM, _GUM_LICENCE, _splits("dep")),
    "ontogum": Corpus(*_GUM, _GUM_LICENCE, _splits("coref/ontogum/conllu")),
    "litbank": Corpus(
        "dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        "CC BY 4.0",
        _splits("coref/conll") | {"types": "coref/tsv"},
    ),
    "gap": Corpus(
        "google-research-datasets/gap-coreference",
        "da30315e77bfda9095cdb8b03203d58abeef90b2",
        "Apache 2.0",
    ),
}


def list_files(names: Iterable[str]) -> list[RemoteFile]:
    names = list(names)
    if unknown := [name for name in names if name not in CORPORA]:
        raise InputError(f"unknown corpus {unknown[0]!r}: choose from {', '.join(CORPORA)}")
    found = []
    for line in (files("anaphor.download") / "hashes.txt").read_text("utf-8").splitlines():
        sha256, path = line.split()
        name, *folders, file_name = path.split("/")
        if name in names:
            corpus = CORPORA[name]
            inside = [corpus.folders[folder] for folder in folders]
            source = "/".join([corpus.repository, corpus.commit, *inside, file_name])
            found.append(RemoteFile(path, source, sha256))
    return found
