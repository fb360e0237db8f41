"""The corpora that `anaphor train` is given, each split into training and dev documents."""

import re
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.formats import read_corpus
from anaphor.splits import draw, require_links, split_folders, without

_DEV_EVERY = 8
_NAMED = re.compile(r"([\w-]+)=(.+)")


class Split(NamedTuple):
    train: list[AnnotatedDocument]
    dev: list[AnnotatedDocument]


def read_splits(
    arguments: Sequence[str], *, without_genres: Sequence[str], seed: int, **reading: Any
) -> dict[str, Split]:
    """Each argument is a path, or SCHEME=path. A scheme is otherwise named for its path."""
    splits = {}
    for argument in arguments:
        named = None if Path(argument).exists() else _NAMED.fullmatch(argument)
        path = Path(named[2] if named else argument)
        scheme = named[1] if named else path.resolve().stem
        if scheme in splits:
            raise InputError(f"two corpora are named '{scheme}': name one with SCHEME={path}")
        splits[scheme] = _read_parts(path, reading)
    genres = {d.genre for split in splits.values() for d in split.train + split.dev if d.genre}
    if unknown := [genre for genre in without_genres if genre not in genres]:
        known = ", ".join(sorted(genres)) or "none"
        raise InputError(f"no document has the genre '{unknown[0]}' (genres found: {known})")
    for scheme, split in splits.items():
        train, dev = ([d for d in part if d.genre not in without_genres] for part in split)
        if not dev:
            if len(train) < 2:
                raise InputError(f"{scheme} has too few documents to split: give at least 2")
            dev = draw(train, _DEV_EVERY, seed)
            train = without(train, dev)
        require_links(train, f"the training part of {scheme}")
        require_links(dev, f"the dev part of {scheme}")
        splits[scheme] = Split(train, dev)
    return splits


def describe(splits: Mapping[str, Split]) -> dict[str, Any]:
    """What a manifest says of the data, and a checkpoint is matched against."""
    return {
        scheme: {
            "documents": len(train),
            "tokens": sum(len(document.tokens) for document in train),
            "dev_documents": len(dev),
            "fingerprint": fingerprint(
                [
                    (d.tokens, [[(s.start, s.end) for s in chain] for chain in d.chains])
                    for d in train
                ]
            ),
        }
        for scheme, (train, dev) in splits.items()
    }


def fingerprint(data: object) -> str:
    return f"{zlib.crc32(ascii(data).encode()):08x}"


def _read_parts(path: Path, reading: Mapping[str, Any]) -> Split:
    """A test subfolder is never read."""
    parts = split_folders(path)
    if "train" not in parts and parts.keys() & {"dev", "test"}:
        raise InputError(f"{path} has a dev or test folder but none named train")
    dev = read_corpus(parts["dev"], **reading) if "dev" in parts else []
    return Split(read_corpus(parts.get("train", path), **reading), dev)


def has_trees(splits: Mapping[str, Split]) -> bool:
    """Whether the training documents can teach tagging and parsing."""
    return any(one.tags and one.heads for split in splits.values() for one in split.train)
