"""The shipped `large` model. Its encoder, 1.4 GB, is downloaded unless it is cached."""

from dataclasses import replace

import pytest

import anaphor
from anaphor import errors
from anaphor.words import find_words


@pytest.fixture(scope="module")
def large():
    try:
        return anaphor.Resolver("large")
    except errors.MissingExtraError:
        pytest.skip("needs the large extra")
    except anaphor.ModelError as error:
        if "cannot fetch" in str(error):
            pytest.skip("needs the encoder from Hugging Face")
        raise


def test_it_rewrites(large):
    text = "Renée Aubert runs a ferry. She bought it in 2009. The passengers say they trust her."
    assert large.resolve(text).resolved == (
        "Renée Aubert runs a ferry. Renée Aubert bought the ferry in 2009. "
        "The passengers say the passengers trust Renée Aubert."
    )


@pytest.mark.parametrize("text", ["", " \n", "\U0001f642" * 300, "x" * 2000])
def test_it_takes_text_without_mentions(large, text):
    assert large.resolve(text).resolved == text


def test_small_has_a_say_in_its_mentions(large):
    words = find_words("The old mill by the river was sold to a brewer from Leeds.")
    alone = replace(large.model, partner=None)
    both, own, partners = (
        dict(zip(zip(found.starts, found.ends, strict=True), found.detected, strict=True))
        for found in (
            one.analyse(words, "gum") for one in (large.model, alone, large.model.partner)
        )
    )
    spans = both.keys() & own.keys() & partners.keys()
    assert len(spans) > 2
    for span in spans:
        assert both[span] == pytest.approx(0.6 * own[span] + 0.4 * partners[span], abs=1e-3)
    assert both != own


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda module: None)
    with pytest.raises(errors.MissingExtraError, match="'large' extra"):
        anaphor.Resolver("large")
