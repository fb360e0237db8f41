"""The corpora of a study, each split into training, held-out and test texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.formats import read_corpus
from anaphor.splits import draw, require_pairable, split_folders, without

Documents = list[AnnotatedDocument]
_HELD_OUT_EVERY, _TEST_EVERY = 3, 5


@dataclass(frozen=True)
class Corpus:
    name: str
    training: Documents
    held_out: Documents  # a third of `training`
    test: Documents

    def __post_init__(self) -> None:
        if not self.test or not self.held_out or len(self.training) < _HELD_OUT_EVERY:
            raise InputError(
                f"{self.name} has too few documents to split ({len(self.training)} for training, "
                f"{len(self.test)} for testing): a study needs at least 3 and 1"
            )
        parts = {"training": self.fitting, "held-out": self.held_out, "test": self.test}
        for part, documents in parts.items():
            require_pairable(documents, f"the {part} part of {self.name}")

    @property
    def fitting(self) -> Documents:
        """The two thirds on which global optimisation trains its classifiers."""
        return without(self.training, self.held_out)


def read_corpora(
    path: Path,
    *,
    name: str,
    genres: Sequence[str] = (),
    by_genre: bool = False,
    encoding: str = "utf-8",
    seed: int = 0,
) -> list[Corpus]:
    """The whole corpus, or the named genres of it, or with `by_genre` the whole and every genre.

    Subfolders named train and test give the split. Otherwise a fifth is drawn for testing.
    """
    parts = split_folders(path)
    if "train" in parts and "test" in parts:
        training, test = (read_corpus(parts[part], encoding=encoding) for part in ("train", "test"))
        seen = {(document.id, *document.tokens) for document in training}
        if leaked := [document for document in test if (document.id, *document.tokens) in seen]:
            raise InputError(f"{leaked[0].id} is in both train and test of {name}: remove one")
    else:
        documents = read_corpus(path, encoding=encoding)
        test = draw(documents, _TEST_EVERY, seed)
        training = without(documents, test)
    held_out = draw(training, _HELD_OUT_EVERY, seed)

    known = sorted({document.genre for document in training + test if document.genre})
    if (genres or by_genre) and not known:
        raise InputError(f"{name} marks no genres")
    if unknown := [genre for genre in genres if genre not in known]:
        raise InputError(f"{name} has no genre {unknown[0]!r}: use one of {', '.join(known)}")
    corpora = [] if genres else [Corpus(name, training, held_out, test)]
    for genre in dict.fromkeys(genres or (known if by_genre else ())):
        split = ([d for d in part if d.genre == genre] for part in (training, held_out, test))
        corpora.append(Corpus(f"{name} {genre}", *split))
    return corpora
