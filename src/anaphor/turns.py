"""Who says what in a chat, an interview or a script, from the labels that open its lines."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

LINE_START = r"(?<![^\r\n])\ufeff?[\ \t>*_•-]{0,12}+"  # with any Markdown marks
TYPED_NAME = r"(?![a-z])[^\W\d_][\w.'’-]{0,20}+(?:\ (?![a-z])[\w.'’-]{1,20}+){0,3}"
_STAMP = r"[\[(]?\d{1,4}[/.:-][\d/.,:\ \u202f-]{1,22}(?:[AaPp][Mm])?[\])]?\ (?:-\ )?"
# "Ana:", "**Ana (host):**", "[10:02] ana:", "Q.", "<v Ana>", or a line of "ANA" or "Ana  10:02"
_LABEL = re.compile(
    rf"""{LINE_START}
    (?: (?P<stamp>{_STAMP}[*_]{{0,2}})?
        (?P<name>{TYPED_NAME}|user|assistant|human|system|(?(stamp)[a-z][\w.-]{{1,20}}|(?!)))
        (?:\ ?[\[(][^\r\n\])]{{1,30}}[\])])?[*_]{{0,2}}:[*_]{{0,2}}(?=\s)
      | (?P<letter>[QA])\.\s
      | <v\ (?P<voice>[^<>\r\n]{{1,40}})>
      | (?P<role>[A-Z][A-Z.\ ]{{1,24}}+)(?:\([A-Z.'’]{{1,8}}\))?(?=(?>\r\n|\r|\n)[\ \t]*+\S)
      | (?P<heading>{TYPED_NAME})[*_]{{0,2}}[\ \t]{{1,4}}
        \[?\d{{1,2}}(?::\d\d){{1,2}}(?:\s[AaPp][Mm])?\]?[\ \t]*+(?=[\r\n])
    )""",
    re.VERBOSE,
)
# These label parts of a message, a manual, a diary or a record, and not their speakers.
_FIELD = re.compile(
    r"""from|to|b?cc|subject|date|sent|re|p\.?s\.?|notes?|warning|tip|example|source|name|title
    | author|rating|review|pros|cons|summary|description|abstract|input|output|problem|solution
    | cause|fix|do|don't|before|after|(?:mon|tues|wednes|thurs|fri|satur|sun)day
    | (?!speaker|participant|person|interview|student|respondent|voice|user)[a-z]{3,}\ \d[\d.]*
    """,
    re.VERBOSE,
)
_ROLES = frozenset("user human assistant customer agent interviewer host caller".split())
# A form or a list of people also has labels, but seldom these.
_TALK = re.compile(r"\?|\b(?:I|[Mm]y|me|[Ww]e|[Yy]our?)\b")
_ABOUT_LABEL = re.compile(r"\s*+(?:S?[Hh]e|His|Her|Its?|They)\b")  # "Redis: It is fast."
_LEAST_TALK, _LEAST_CHANGE = 0.3, 0.3  # shares of the turns
_LONGEST_TURN, _LONGEST_REMARK = 4000, 400  # characters


class Turn(NamedTuple):
    start: int  # offsets into the text; the turn starts with its line
    end: int
    speaker: str
    label: tuple[int, int]  # the speaker's name
    speech: int  # where what is said starts


def find_turns(text: str) -> list[Turn]:
    labelled = [
        Turn(line.start(), len(text), line[group].strip().casefold(), line.span(group), line.end())
        for line in _LABEL.finditer(text)
        if not _FIELD.fullmatch(line[group := line.lastgroup or 0].casefold())
    ]
    turns: list[Turn] = []
    run: list[Turn] = []
    for turn, following in zip_longest(labelled, labelled[1:]):
        end = following.start if following else len(text)
        if broken := end - turn.start > _LONGEST_TURN:
            end = turn.start + len(text[turn.start : turn.start + _LONGEST_TURN].splitlines()[0])
        run.append(turn._replace(end=end))
        if broken or not following:
            turns += run * _is_conversation(text, run)
            run = []
    return turns


def _is_conversation(text: str, run: list[Turn]) -> bool:
    talking = sum(bool(_TALK.search(text, turn.speech, turn.end)) for turn in run)
    changes = sum(turn.speaker != following.speaker for turn, following in pairwise(run))
    if talking < _LEAST_TALK * len(run) or changes < _LEAST_CHANGE * len(run):
        return False
    about = [bool(_ABOUT_LABEL.match(text, turn.speech)) for turn in run]
    if about[0] and 2 * sum(about) >= len(run):
        return False
    speakers = {turn.speaker for turn in run}
    if len(speakers) < len(run) or speakers & _ROLES:
        return True
    # Where nobody speaks twice, it takes a brief question to open with.
    opening = text[run[0].speech : run[0].end]
    return len(opening) <= _LONGEST_REMARK and "?" in opening
