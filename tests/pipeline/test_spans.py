import numpy as np

from anaphor.analysis import RELATIONS, TAGS
from anaphor.models import load_model
from anaphor.neural.spans import detect_lost_names, joins_mentions, mend_lists
from anaphor.neural.windows import Subwords
from anaphor.words import find_words


def mended(heads, relations, spans):
    heads, numbers = np.array(heads), np.array([RELATIONS.index(one) for one in relations.split()])
    mend_lists(heads, numbers, *np.array(spans).T)
    return heads.tolist(), " ".join(RELATIONS[number] for number in numbers)


def test_a_list_of_mentions_becomes_a_list_in_the_tree():
    spans = [(0, 3), (0, 1), (2, 3)]  # "Ana and Bo left"
    right = [3, 2, 0, 3], "nsubj cc conj root"
    assert mended([3, 2, 2, 3], "nsubj cc flat root", spans) == right
    assert mended([2, 2, 3, 3], "compound cc nsubj root", spans) == right


def test_a_name_with_and_in_it_is_no_list():
    parsed = [2, 2, 3, 3], "compound cc nsubj root"
    assert mended(*parsed, [(0, 3), (0, 1)]) == parsed


def test_a_list_that_the_parser_found_elsewhere_stays():
    parsed = [0, 2, 0, 4, 2], "root case nmod cc conj"  # "friends of Ana and Bo"
    assert mended(*parsed, [(0, 5), (0, 3), (4, 5)]) == parsed


def test_a_clause_is_not_taken_for_a_list():
    words = find_words("Winners were Ana and Bo")
    window = Subwords(words, load_model("small").tokenizer).window(0, len(words))
    spans = list(zip(window.span_starts.tolist(), window.span_ends.tolist(), strict=True))
    likely = np.array([span in ((0, 1), (2, 3), (4, 5)) for span in spans], dtype=float)
    relations = np.array([RELATIONS.index(one) for one in "nsubj cop root cc conj".split()])
    assert [spans[at] for at in np.flatnonzero(joins_mentions(window, likely, relations))] == [
        (2, 5)
    ]


def test_a_name_that_opens_a_sentence_is_found_unless_a_mention_holds_it():
    window = Subwords(find_words("Raj met Li"), load_model("small").tokenizer).window(0, 3)
    tags = np.array([TAGS.index(tag) for tag in ("NNP", "VBD", "NNP")])
    spans = list(zip(window.span_starts.tolist(), window.span_ends.tolist(), strict=True))

    def found(*likely):
        probabilities = np.array([0.9 * (span in likely) for span in spans])
        detect_lost_names(window, tags, probabilities)
        return [span for span, chance in zip(spans, probabilities, strict=True) if chance > 0.5]

    assert found() == [(0, 1)]
    assert found((0, 2)) == [(0, 2)]
