"""CorefUD: CoNLL-U with coreference in the Entity item of the last column."""

from anaphor.formats.conllu.reader import read
from anaphor.formats.conllu.writer import write

__all__ = ["read", "write"]
