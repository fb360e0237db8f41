import numpy as np
import pytest
from annotated import chains_over, document, documents
from hypothesis import given
from hypothesis import strategies as st

from anaphor import InputError, Resolver
from anaphor.corpus import Span, with_heads
from anaphor.evaluation import (
    GIVEN,
    Place,
    corpus_request,
    document_chains,
    linked_chains,
    score_answers,
)
from anaphor.formats import read_corpus
from anaphor.pipeline import find_mentions
from anaphor.rawtext import raw_text
from anaphor.scoring import MATCHES, score


def as_places(key, chains):
    offsets = raw_text(key).offsets
    return [
        [Place(offsets[s.start][0], offsets[s.end - 1][1], offsets[s.head][0]) for s in chain]
        for chain in chains
    ]


def test_each_level_adds_to_what_is_given():
    key = document([[0, 3]], words="Ada won . She left", speakers=["Bo"] * 3 + [None] * 2)
    key.sentence_starts = [0, 3]
    text, tokens, mentions = (corpus_request(key, level) for level in GIVEN)
    assert text.text == "Ada won. She left"
    assert text.tokens is text.sentence_starts is text.speakers is text.mentions is None
    assert tokens.tokens == [(0, 3), (4, 7), (7, 8), (9, 12), (13, 17)]
    assert (tokens.sentence_starts, tokens.mentions, tokens.speakers) == ([0, 9], None, None)
    assert (mentions.tokens, mentions.mentions) == (tokens.tokens, [(0, 3), (9, 12)])
    assert corpus_request(key, speakers=True).speakers == [(0, 8, "Bo")]
    with pytest.raises(InputError, match="text, tokens, mentions"):
        corpus_request(key, "trees")


@pytest.mark.parametrize(
    ("marked", "exact", "head"),
    [
        ("[a:Oslo-based] firms like [a:it]", 1, 1),
        ("[a:Oslo]-based firms like [a:it]", 0, 1),
        ("Oslo-[a:based] firms like [a:it]", 0, 1),
        ("[b:Oslo]-based [b:firms] like it", 0, 0),
    ],
)
def test_an_edge_inside_a_token_is_not_moved(answer, marked, exact, head):
    key = document([[0, 3]], words="Oslo-based firms like it")
    chains = [document_chains(answer(marked))]
    assert score_answers([key], chains)["muc"].f1 == exact
    assert score_answers([key], chains, match="head")["muc"].f1 == head


def test_two_mentions_inside_one_token_stay_two(answer):
    key = document([[0, 2]], words="Ada/Bo and them")
    chains = document_chains(answer("[a:Ada]/[a:Bo] and [a:them]"))
    assert score_answers([key], [chains]).totals["muc"].tolist() == [0, 1, 0, 2]


def test_min_and_optional_mentions_outlast_a_cut(answer):
    boat = Span(1, 4, 3, minimal=((3, 4),))
    key = document([[boat, 4, Span(5, 6, optional=True)]], words="so-so a red boat it that")
    chains = document_chains(answer("[b:so]-so a red [a:boat] [a:it] that"))
    assert score_answers([key], [chains], match="min")["conll"].f1 == 1


@given(documents(), st.data(), st.sampled_from(MATCHES), st.booleans())
def test_whole_tokens_score_as_they_do_in_a_file(key, data, match, singletons):
    response = document([], name=key.id, words=len(key.tokens))
    response.chains = data.draw(chains_over(len(key.tokens)))
    settings = {"match": match, "singletons": singletons}
    in_characters = score_answers([key], [as_places(key, response.chains)], **settings)
    assert in_characters.as_dict() == score([key], [response], **settings).as_dict()


def test_documents_may_be_empty_or_share_an_id(answer):
    keys = [document([[0, 1]], words="Ada she"), document([], words=0)]
    scores = score_answers(keys, [document_chains(answer("[a:Ada] [a:she]")), []])
    assert (scores.ids, scores["conll"].f1) == (("doc", "doc"), 1)


def test_given_mentions_come_back_as_the_keys_spans():
    key = document([[(0, 2), 3], [5]], words="Mr. Voss-Lund sold his Oslo-built boat")
    resolver = Resolver(threads=1)
    table = find_mentions(corpus_request(key, "mentions"), resolver.model, resolver.scheme)
    right = linked_chains(table, np.array([0, 0, 2]))
    assert score_answers([key], [right], singletons=True)["conll"].f1 == 1
    assert len(linked_chains(table, np.array([0, 0, -1]))) == 1


def test_a_real_key_is_a_perfect_answer(shared):
    keys = read_corpus(shared / "corpora/gum/dev/GUM_bio_byron.conllu")
    chains = [with_heads(chain, keys[0].heads) for chain in keys[0].chains]
    for match in MATCHES:
        assert score_answers(keys, [as_places(keys[0], chains)], match=match)["conll"].f1 == 1
