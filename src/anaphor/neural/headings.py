"""Under a heading that is a name, a pronoun seldom means whoever the last section was about."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import is_common_noun
from anaphor.features.table import NAME, NEUTER, PLURAL, MentionTable
from anaphor.words import opens_run

_HEADING, _BEYOND = 1.0, -4.0  # in nats
_LONGEST_HEADING = 12  # words
_CREDITS = frozenset(("/", "©", "photo", "photograph", "image"))
_LEADS = frozenset("name: about meet whatis whois".split())


def find_headings(table: MentionTable, gender: Ints) -> Ints:
    """[mention]: for a pronoun, the name in its paragraph's heading, if it suits; or -1."""
    if not table.paragraph.any():
        return np.full(len(table), -1)
    names = _names_in_headings(table)
    heading = np.maximum.accumulate(np.where(names, np.arange(len(table)), -1))
    person = table.analysis.types[heading] == "person"
    agrees = (gender[heading] == 0) | (gender[heading] == gender)
    suits = person & table.in_family("he", "she") & agrees
    suits |= ~person & table.in_family("it") & (table.head_relations != "expl")
    suits &= (heading >= 0) & (table.paragraph == table.paragraph[heading] + 1)
    for pronoun in np.flatnonzero(suits).tolist():
        # Under "Picasso", "he first saw Picasso's work" is about somebody else.
        later = table.head_word[table.rest_of_sentence(pronoun)]
        suits[pronoun] = table.head_word[heading[pronoun]] not in later
    return np.where(suits, heading, -1)


def heading_hints(table: MentionTable, heading: Ints, antecedents: Ints, scores: Floats) -> Floats:
    """[mention, place]"""
    hints = np.zeros_like(scores)
    if (heading < 0).all():
        return hints
    rows = np.flatnonzero(_in_series(table, heading, antecedents, scores))
    candidates, name = antecedents[rows], heading[rows, None]
    hints[rows] = _BEYOND * (table.paragraph[candidates] < table.paragraph[name])
    hints[rows] += _HEADING * (table.starts == table.opening)[rows, None] * (candidates == name)
    return hints


def _in_series(table: MentionTable, heading: Ints, antecedents: Ints, scores: Floats) -> Bools:
    """Mark the pronouns after a like section that was about its heading.

    A lone name can be a caption or a signature, and "Linux" only says where "it" installs.
    """
    headed = np.flatnonzero(heading >= 0)
    since: dict[bool, int] = {}  # by whether it is of things: where the series starts
    for pronoun in headed[opens_run(heading[headed])].tolist():
        best = scores[pronoun].argmax()
        own = table.heads[antecedents[pronoun, best]] == table.heads[heading[pronoun]]
        if own or scores[pronoun, best] < 0:
            since.setdefault(table.marked_gender[pronoun] == NEUTER, heading[pronoun])
    start = [since.get(thing, len(table)) for thing in (False, True)]
    return heading > np.take(start, table.marked_gender == NEUTER)


def _names_in_headings(table: MentionTable) -> Bools:
    """Mark the names that open a short block without a verb, as "2. Ana Ruiz, editor" is."""
    words, tags = table.words, table.analysis.tags
    bounds = np.append(np.flatnonzero(opens_run(words.paragraph)), len(words))
    block = np.searchsorted(bounds, table.starts, side="right")
    starts, ends = bounds[block - 1], bounds[block]
    names = (table.kind == NAME) & (table.number != PLURAL) & (table.quotation == 0)
    names &= (ends - starts <= _LONGEST_HEADING) & (ends < len(words))
    names &= ~words.label[table.starts]
    for name in np.flatnonzero(names).tolist():
        before = "".join(table.lowered[starts[name] : table.starts[name]])
        opens = before in _LEADS or not any(map(str.isalpha, before))
        verbless = not any(tag.startswith("VB") for tag in tags[table.starts[name] : ends[name]])
        called = table.lowered[ends[name] - 1] in ("!", "?", ",", ":") and before not in _LEADS
        credited = not _CREDITS.isdisjoint(table.lowered[starts[name] : ends[name]])
        if called or credited or not (opens and verbless):
            names[name] = False
        elif table.analysis.types[name] != "person" or len(table.names[name]) < 2:
            # A tagger takes "History" for a name in a heading.
            names[name] = not is_common_noun(table.lowered[table.heads[name]])
    return names
