import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor.models import load_model
from anaphor.neural.spans import choose_spans
from anaphor.neural.windows import Subwords
from anaphor.words import find_words, word_ranges

PIECES = [
    "Ada",
    "can't",
    "'s",
    '"',
    "’",
    ".",
    "?",
    " ",
    "\n",
    "\n\n",
    "é",
    "🙂",
    "\ufeff",
    "--",
    "x",
    "ab-\n",
    "cd",
    "&#39;",
    "&#10;",
    "&nbsp;",
    "<p>",
    "<b>",
    "`",
    "²",
    " .NET",
    " the .",
    "()",
    ".py",
]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | st.text(max_size=60)


@pytest.fixture(scope="module")
def tokenizer():
    return load_model("small").tokenizer


def sentences(text):
    words = find_words(text)
    forms = np.array(words.forms)
    return [" ".join(forms[words.sentence == number]) for number in np.unique(words.sentence)]


def test_marks_that_are_not_emphasis_stay():
    assert find_words("2 * 3 is my_sum [1]").forms == "2 * 3 is my _ sum [ 1 ]".split()


def test_a_terminals_colour_codes_are_no_words():
    assert sentences("\x1b[1;31mAda\x1b[0m's late.\x1b[m She ran.") == [
        "Ada 's late .",
        "She ran .",
    ]


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("the com-\nmittee's ﬁle", "the committee 's file"),
        ("CON-\nCLUSION", "CONCLUSION"),
        ("a long-\nterm plan", "a long - term plan"),
        ("no long-\ner", "no longer"),
        ("the <p> tag, `<b>` or `<p>x</p>` a <br> b", "the < p > tag , `<b>` or `<p>x</p>` a b"),
        ("Jean-\nLuc", "Jean - Luc"),
        ("pre-\nand post", "pre - and post"),
        ("an e-mail, a by-law, a by-\nlaw", "an e - mail , a by - law , a by - law"),
        ("highlights, high-\nlights", "highlights , highlights"),
        ("9 km² if a<b and c>d", "9 km² if a < b and c > d"),
    ],
)
def test_only_the_typesetters_marks_are_dropped(typed, forms):
    assert find_words(typed).forms == forms.split()


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", " \n\n\f"])
def test_double_spacing_ends_no_sentence(gap):
    lines = [
        "The committee that the council set up in May was",
        "led for most of its short life by the young Margaret",
        "Okoye, who had come to the town to teach the com-",
        "mittee's clerk.",
        "She stayed.",
    ]
    clean = " ".join(lines).replace("- ", "")
    assert sentences(gap.join(lines)) == sentences(clean)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "shape",
    [
        "{0}\n00:00:{0:02},000 --> 00:00:{0:02},900\n{1}\n\n",
        "00:{0:02}.000 --> 00:{0:02}.900 align:start\n{1}\n\n",
        "0:{0:02}\n{1}\n",
        "{0:>2}   {1}\n",
    ],
)
def test_timings_and_line_numbers_are_no_words(shape, newline):
    lines = ["Ada sold the old", "boat at 10:30 for", "20 pounds.", "She left."] * 3
    text = "".join(shape.format(*line) for line in enumerate(lines, 1)).replace("\n", newline)
    assert sentences(text) == sentences(" ".join(lines))


def test_a_few_numbered_lines_and_a_column_of_years_keep_their_numbers():
    text = "1 egg\n2 cups\n" + "".join(f"{year} dry\n" for year in range(1990, 2010))
    assert find_words(text).forms == text.split()


def test_clitics_and_marks_are_words():
    assert find_words("They’re sure Zoë's can't—no...").forms == (
        "They 're sure Zoë 's ca n't -- no ...".split()
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Voss met Edith M. Sandoval. She left.", 2),
        ("We met Ms. Shah and Mx. Lee. It took 5 ms. Then we left.", 3),
        ('"Come in. Sit down," he said.', 2),
        ('"Really?" she asked. He nodded.', 2),
        ("A line that was\nwrapped by hand.", 1),
        ("A heading\n\nand a paragraph", 2),
        ("## Setup\nthe file holds it\n- one item\n- another", 4),
        ("From: Dana Lee\nTo: Raj Menon\nSubject: Invoice", 3),
        ("Shopping\nInflation has changed what most households put in their baskets.", 2),
        ("The committee was chaired by Margaret\nHolloway and met twice in the spring.", 1),
        ("The score at half time stood at 3\n- 1 and nobody minded.", 1),
    ],
)
def test_sentences(text, count):
    assert len(sentences(text)) == count


def test_quotations_are_numbered_and_apostrophes_open_none():
    words = find_words("""The boys' dog barked. "Down," said Ada, 'now.'""")
    quoted = dict(zip(words.forms, words.quotation, strict=True))
    assert [quoted[form] for form in ("dog", "Down", "Ada", "now")] == [0, 1, 0, 2]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" the ", " the\n"),
        lambda text: text.replace("'", "’").replace('"I', "“I").replace(',"', ",”"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("Zoë", "**Zoë**").replace("I own", "_I own_"),
        lambda text: "# " + text.replace("the quay", "[the quay](https://example.org/a_b)"),
        lambda text: text.replace("'", "´"),
        lambda text: text.replace("'", "`"),
        lambda text: text.replace("'", "&#39;").replace('"', "&quot;").replace(" is", "&nbsp;is"),
        lambda text: (
            "<p>" + text.replace("\n\n", '</p><p class="a b">').replace("Zoë", "<b>Zoë</b>")
        ),
        lambda text: text.replace("quay.", "quay.¹²").replace("place", "place³").replace("é", "é®"),
        lambda text: text.replace("quay", r"\emph{quay}~\cite{ruiz2019}").replace("own", "own[^1]"),
        lambda text: text.replace("place", "pla-\r\nce").replace("quay", "qu\u00ad\nay"),
        lambda text: text.replace("quay.", "quay.[1][23]").replace(
            "said.", "said.[citation needed]"
        ),
        lambda text: "> " + text.replace(" the ", " the\n").replace("\n", "\n> "),
    ],
)
def test_how_a_text_was_saved_shows_in_offsets_alone(save):
    text = "Zoë's café is on the quay.\n\n\"I own the place,\" she said. It wasn't true."
    clean, saved = find_words(text), find_words(save(text))
    assert saved.forms == clean.forms
    for column in ("sentence", "paragraph", "quotation"):
        assert getattr(saved, column).tolist() == getattr(clean, column).tolist()


@given(texts)
def test_words_are_ordered_and_found_again_by_their_offsets(text):
    words = find_words(text)
    assert (words.starts < words.ends).all()
    assert (words.ends[:-1] <= words.starts[1:]).all()
    ranges = word_ranges(words, list(zip(words.starts, words.ends, strict=True)))
    assert ranges.tolist() == [[at, at + 1] for at in range(len(words))]


@given(texts.filter(lambda text: len(find_words(text))), st.integers(10, 40))
def test_windows_cover_every_word_once(tokenizer, text, size):
    words = find_words(text)
    subwords = Subwords(words, tokenizer)
    ranges = subwords.cut(size)
    assert [at for start, end in ranges for at in range(start, end)] == list(range(len(words)))
    assert all(len(subwords.window(*bounds).subwords) <= size + 2 for bounds in ranges)


def test_of_two_crossing_spans_the_likelier_stays(tokenizer):
    window = Subwords(find_words("one two three four"), tokenizer).window(0, 4)
    spans = list(zip(window.span_starts.tolist(), window.span_ends.tolist(), strict=True))
    likely = {(0, 2): 0.6, (1, 3): 0.9, (1, 2): 0.5, (3, 4): 0.1}
    chosen = choose_spans(window, np.array([likely.get(span, 0) for span in spans]), 0.2)
    assert [spans[place] for place in chosen] == [(1, 3), (1, 2)]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Run `git add .`, or `a.b()`'s", ["Run", "`git add .`", ",", "or", "`a.b()`", "'s"]),
        ("`no' and `yes'", ["`", "no", "'", "and", "`", "yes", "'"]),
        ("don`t or can`t", ["do", "n't", "or", "ca", "n't"]),
    ],
)
def test_short_code_is_one_word(text, forms):
    assert find_words(text).forms == forms


def test_a_dot_opens_a_word_only_where_it_cannot_end_a_sentence():
    words = find_words("Use .NET and a .env file .it is read")
    assert words.forms == ["Use", "NET", "and", "a", "env", "file", ".", "it", "is", "read"]
    assert words.text[words.starts[1] : words.ends[1]] == ".NET"


def test_a_call_or_a_file_name_is_one_word():
    text = "Run os.path.join() on my-notes.txt. He left.Log in (twice) at a.py.org"
    assert " ".join(find_words(text).forms) == (
        "Run os.path.join() on my-notes.txt . He left . Log in ( twice ) at a . py . org"
    )
