"""A place where a name might be written, and the checks that hold for every such place."""

from dataclasses import dataclass
from typing import NamedTuple

from anaphor.analysis import SUBJECTS
from anaphor.entities import Chain, Name
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import MentionTable
from anaphor.syntax import Syntax

_JOINERS = frozenset("-/\\._@=#$%&+:|~")
# Further from where it was said, "his mother" would be read as someone else's.
_REACH_IN_SENTENCES = 3


class Change(NamedTuple):
    start: int  # offsets into the text
    end: int
    replacement: str
    kind: str


@dataclass(frozen=True, slots=True)
class Site:
    table: MentionTable
    syntax: Syntax
    chain: Chain
    name: Name
    mention: int
    heads: set[int]  # of the chain's mentions

    def can_edit(self, start: int, end: int) -> bool:
        """Whether these words are prose of their own, and the name would mean the same here."""
        syntax = self.syntax
        if any(syntax.verbatim[start:end]):
            return False
        if self._is_joined(start - 1, start - 2) or self._is_joined(end, end + 1):
            return False
        return self._name_carries_over()

    def _is_joined(self, mark: int, beyond: int) -> bool:
        """As in "she-wolf", "he/she", "it.txt" and "@her"."""
        syntax = self.syntax
        inner, outer = (mark + 1, mark) if beyond < mark else (mark, beyond)
        if not syntax.is_glued(inner):
            return False
        form = syntax.forms[mark]
        if form in ("/", "\\", "@", "=") or (beyond < mark and form in ("#", "$")):
            return True
        if form == "." and syntax.forms[mark - 1].islower() and syntax.forms[mark + 1].istitle():
            return False  # "Tom left.He was tired."
        return form in _JOINERS and syntax.is_glued(outer) and syntax.forms[beyond].isalnum()

    def _name_carries_over(self) -> bool:
        table, here, there = self.table, self.mention, self.name.mention
        if not self.name.pronouns:
            return True
        if self.name.pronouns & {"i", "we", "you"}:
            # "My sister" is another person in another mouth.
            voices = table.quotation, table.speaker
            if any(voice[here] != voice[there] for voice in voices):
                return False
        if self.name.pronouns.intersection(THIRD_PERSON_FAMILIES):
            return bool(abs(table.sentence[here] - table.sentence[there]) <= _REACH_IN_SENTENCES)
        return True

    def is_equated(self, head: int) -> bool:
        """Whether the clause says who this is, as "we call him Tom" and "his name is Tom" do."""
        syntax = self.syntax
        governor = syntax.heads[head]
        others = syntax.children(head, "appos")
        if syntax.relations[head] in SUBJECTS:
            # "Tom was elected mayor" reads well, unless "the mayor" is what would be written.
            said = governor, *syntax.children(governor, "xcomp", "conj")
            written = self.name.text.lower() if self.table.family[self.mention] else None
            others += [at for at in said if written is None or syntax.lowered[at] in written]
        elif syntax.relations[head] in ("obj", "iobj"):
            others += syntax.children(governor, "xcomp", "obj")
        elif syntax.relations[head] == "nmod:poss" and syntax.lowered[governor] == "name":
            others.append(syntax.heads[governor])
        if syntax.children(head, "cop"):
            others += syntax.children(head, *SUBJECTS)
        nouns = (other for other in others if other != head and syntax.tags[other] != "PRP")
        return not self.heads.isdisjoint(nouns)

    def change(self, start: int, end: int, replacement: str, kind: str) -> Change:
        """Replace a range of words."""
        syntax = self.syntax
        if replacement.endswith(".") and syntax.forms[end] == ".":
            replacement = replacement[:-1]
        return Change(syntax.starts[start], syntax.ends[end - 1], replacement, kind)
