import numpy as np

from anaphor.analysis import RELATIONS
from anaphor.neural.spans import mend_lists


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
