"""In "Oslo is a city. It ...", the network shares "it" between two phrases for one thing."""

import numpy as np

from anaphor.arrays import Bools, Ints, one_of
from anaphor.features.table import NAME, NOMINAL, PLURAL, PRONOUN, MentionTable
from anaphor.syntax import DENIALS


def to_subjects(table: MentionTable, said_of: Ints, antecedents: Ints) -> Ints:
    """Put the subject in the place of each antecedent that only says what the subject is."""
    subject = said_of[antecedents]
    later = table.starts[:, None] >= table.ends[np.maximum(antecedents, subject)]
    later &= (table.kind != NAME)[:, None]
    return np.where(later & (subject >= 0) & (antecedents >= 0), subject, antecedents)


def just_defined(table: MentionTable, said_of: Ints, antecedents: Ints) -> Bools:
    """[mention, place]: whether a pronoun opens a sentence, and the last said what this thing is.

    After "Maybe is a song from his second album", the network shares "it" among all the nouns.
    """
    says = (said_of >= 0) & (table.head_relations == "root") & (table.analysis.types != "person")
    defined = np.isin(table.phrase_head, table.heads[said_of[says]])
    opens = (table.starts == table.opening) & (table.head_relations != "expl")
    opens &= table.in_family("it", "they")
    fits = (table.number[antecedents] == PLURAL) == (table.number == PLURAL)[:, None]
    follows = table.sentence[antecedents] + 1 == table.sentence[:, None]
    return opens[:, None] & defined[antecedents] & fits & follows


def predicate_subjects(table: MentionTable) -> Ints:
    """[mention]: the mention that it is said of, or -1."""
    governor, relations = table.analysis.heads, table.analysis.relations
    subjects = np.flatnonzero(table.head_relations == "nsubj")
    subjects = subjects[np.argsort(table.analysis.detected[subjects], kind="stable")]
    of_word = np.full(len(governor), -1)
    of_word[governor[table.heads[subjects]]] = subjects  # the likeliest span is written last
    # "Ruiz, who was president"
    by_head = np.full(len(governor), -1)
    by_head[table.heads[~table.coordinated]] = np.flatnonzero(~table.coordinated)
    who = governor[one_of(table.analysis.tags, ("WP", "WDT")) & (relations == "nsubj")]
    relative = who[relations[who] == "acl:relcl"]
    of_word[relative] = by_head[governor[relative]]

    predicative = np.zeros(len(governor), dtype=bool)
    predicative[governor[relations == "cop"]] = True
    denied = np.array([word in DENIALS for word in table.lowered], dtype=bool)
    predicative[governor[(relations == "case") | denied]] = False
    subject = np.where(predicative, of_word, -1)[table.heads]

    # In "the trouble is the engine", it is the predicate that says which thing is meant.
    indefinite = np.array([table.lowered[at] in ("a", "an") for at in table.starts.tolist()], bool)
    kind = table.kind[subject]
    says_what = (kind == NAME) | (indefinite & (kind != PRONOUN))
    follows = table.heads[subject] < table.starts
    said_of = np.where(says_what & follows & (table.kind != PRONOUN), subject, -1)

    # In "my guest is Ana", it is the subject that is said of the name.
    person = table.analysis.types == "person"
    names = (table.kind == NAME) & person & follows & (subject >= 0)
    names &= (kind == NOMINAL) & person[subject] & (table.number == table.number[subject])
    longest_last = np.flatnonzero(names)[::-1]
    said_of[subject[longest_last]] = longest_last
    return said_of
