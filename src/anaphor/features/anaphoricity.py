"""The 37 anaphoricity features in Table 1 of Ng and Cardie (2002), in its order."""

from collections.abc import Callable

import numpy as np

from anaphor.arrays import Bools, Ints, one_of
from anaphor.features.index import previous_equal
from anaphor.features.meaning import PhraseTable
from anaphor.features.table import PLURAL, SINGULAR
from anaphor.learners import Columns, Feature

NO_YES = ("N", "Y")
_VALUES = {
    "ARTICLE": ("INDEFINITE", "QUANTIFIED", "DEFINITE"),
    "NUMBER": ("UNKNOWN", "SINGULAR", "PLURAL"),
}


def _uppercase(table: PhraseTable) -> Bools:
    return np.array(["".join(table.words.forms[words]).isupper() for words in table.ranges], bool)


def _possessive(table: PhraseTable) -> Bools:
    tags = table.analysis.tags
    preceded = (table.starts > 0) & one_of(tags[table.starts - 1], ("PRP$", "POS"))
    return (tags[table.starts] == "PRP$") | table.has_dependent("nmod:poss") | preceded


def _special_nouns(table: PhraseTable) -> Bools:
    comparative = one_of(table.head_tags, ("JJR", "RBR")) | table.headed_by({"former", "latter"})
    return comparative | table.has_tag(("JJS", "RBS"), table.heads)


def _holds_name(table: PhraseTable) -> Bools:
    return table.has_tag(("NNP", "NNPS"), table.ends)


def _opens_body(table: PhraseTable, unit: Ints) -> Bools:
    """Whether the phrase is in the first sentence, or paragraph, after the header."""
    first = unit[table.body_start : table.body_start + 1]
    return np.isin(unit[table.starts], first) & (table.starts >= table.body_start)


_COMPUTE: dict[str, Callable[[PhraseTable], Bools | Ints]] = {
    # Lexical
    "STR_MATCH": lambda table: previous_equal(table.string) >= 0,
    "HEAD_MATCH": lambda table: previous_equal(table.head_word) >= 0,
    "UPPERCASE": _uppercase,
    "CONJ": lambda table: table.coordinated,
    # The type of phrase
    "DEFINITE": lambda table: table.definite,
    "DEMONSTRATIVE": lambda table: table.demonstrative,
    "INDEFINITE": lambda table: table.indefinite,
    "QUANTIFIED": lambda table: table.quantified,
    "ARTICLE": lambda table: 2 * table.definite + table.quantified,
    "PRONOUN": lambda table: table.pronoun,
    "PROPER_NOUN": lambda table: table.proper,
    "POSSESSIVE": _possessive,
    "BARE_SINGULAR": lambda table: (table.number == SINGULAR) & ~table.definite & ~table.indefinite,
    "BARE_PLURAL": lambda table: (table.number == PLURAL) & ~table.definite & ~table.indefinite,
    "EMBEDDED": lambda table: table.embedded,
    # Properties and relations
    "APPOSITIVE": lambda table: np.isin(table.heads, table.appositive_host),
    "PREDNOM": lambda table: table.predicate >= 0,
    "NUMBER": lambda table: table.number,
    "MODIFIER": lambda table: table.premodified,
    "POSTMODIFIED": lambda table: table.has_dependent("acl:relcl"),
    "CONTAINS_PN": lambda table: _holds_name(table) & ~table.proper,
    "SPECIAL_NOUNS": _special_nouns,
    # Syntactic patterns
    "THE_N": lambda table: table.is_the_then("n"),
    "THE_2N": lambda table: table.is_the_then("nn"),
    "THE_PN": lambda table: table.is_the_then("p+"),
    "THE_PN_N": lambda table: table.is_the_then("p+n"),
    "THE_ADJ_N": lambda table: table.is_the_then("an"),
    "THE_NUM_N": lambda table: table.is_the_then("cn"),
    "THE_NE": lambda table: table.is_the_then("[-acp]*p") & table.proper,
    "THE_SING_N": lambda table: table.definite & (table.number == SINGULAR) & ~_holds_name(table),
    # Semantic
    "ALIAS": lambda table: table.earlier_alias >= 0,
    "POST": lambda table: table.post,
    "SUBCLASS": lambda table: table.kinship.has_earlier,
    "TITLE": lambda table: table.title,
    # Positional
    "FIRST_SENT": lambda table: _opens_body(table, table.words.sentence),
    "FIRST_PARA": lambda table: _opens_body(table, table.words.paragraph),
    "HEADER": lambda table: table.starts < table.body_start,
}
ANAPHORICITY_FEATURES = tuple(Feature(name, _VALUES.get(name, NO_YES)) for name in _COMPUTE)


def anaphoricity_columns(table: PhraseTable) -> Columns:
    """A row for each phrase."""
    return Columns(len(table), lambda name: _COMPUTE[name](table).astype(np.uint8))
