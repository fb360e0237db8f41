"""anaphor explain"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from anaphor.classic.configuration import LEARNER_NAMES, show_conservativeness
from anaphor.classic.explanation import Explainer, Explanation, Place
from anaphor.classic.model import ClassicModel
from anaphor.classic.system import LINK_THRESHOLD, System
from anaphor.cli.options import add_encoding
from anaphor.errors import InputError, ModelError
from anaphor.features.table import KINDS
from anaphor.files import read_text, write_atomically
from anaphor.models import choose_scheme, load_model

_MENTIONS_SUGGESTED = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, help="a text (default: standard input)")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "-m", "--mention", help="its words, as in 'her' or, for the second, 'her#2' (default: all)"
    )
    which.add_argument("--at", type=int, metavar="OFFSET", help="the mentions at this character")
    which.add_argument(
        "--classifiers", action="store_true", help="print the whole model, and read no text"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each mention")
    parser.add_argument("--model", default="classic", help="classic, or a folder of that kind")
    parser.add_argument("--scheme", help="default: the model's first")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    model = load_model(args.model)
    if not isinstance(model, ClassicModel):
        raise ModelError(f"'{args.model}' has no rules to show: explain needs a classic model")
    scheme = choose_scheme(model, args.scheme)
    system = model.systems[scheme]
    if args.classifiers:
        lines = iter([json.dumps(system.to_json())]) if args.json else _classifier_lines(system)
    else:
        explainer = Explainer(
            read_text(None if args.path == Path("-") else args.path, args.encoding), model, scheme
        )
        explained = map(explainer.explain, _chosen(explainer.mentions, args.mention, args.at))
        if args.json:
            lines = (json.dumps(asdict(item), ensure_ascii=False) for item in explained)
        else:
            lines = _report_lines(system, explained)
    with write_atomically(None) as stream:
        stream.writelines(f"{line}\n" for line in lines)
    return 0


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _chosen(mentions: list[Place], words: str | None, offset: int | None) -> list[int]:
    if offset is not None:
        found = [at for at, mention in enumerate(mentions) if mention.start <= offset < mention.end]
        if not found:
            raise InputError(f"no mention was found at character {offset}")
        return found
    if words is None:
        return list(range(len(mentions)))
    numbered = re.fullmatch(r"(.+)#([1-9]\d*)", words)
    wanted = _one_line(numbered[1] if numbered else words).casefold()
    texts = [_one_line(mention.text) for mention in mentions]
    found = [at for at, text in enumerate(texts) if text.casefold() == wanted]
    found = found[int(numbered[2]) - 1 :][:1] if numbered else found
    if not found:
        near = [text for text in texts if wanted in text.casefold()] or texts
        known = ", ".join(map(repr, list(dict.fromkeys(near))[:_MENTIONS_SUGGESTED]))
        raise InputError(f"no mention {words!r} was found" + (f": try {known}" if known else ""))
    return found


def _show(place: Place) -> str:
    return f'"{_one_line(place.text)}" [{place.start}:{place.end}]'


def _report_lines(system: System, explained: Iterator[Explanation]) -> Iterator[str]:
    yield str(system.configuration)
    for item in explained:
        yield f"\n{_show(item.mention)}, a {item.kind}"
        verdict = "anaphoric" if item.anaphoric else "not anaphoric"
        judge = system.judges[KINDS.index(item.kind)]
        setting = show_conservativeness(judge.classifier.learner, judge.conservativeness)
        yield f"  {verdict} at {setting} (probability {item.probability:.2f})"
        yield from (f"      {reason}" for reason in item.reasons)
        if item.bypassed_by:
            yield f"  compared all the same, for its {' and '.join(item.bypassed_by)}"
        for candidate in item.candidates:
            yield f"  candidate {_show(candidate.mention)} (likelihood {candidate.likelihood:.2f})"
            yield from (f"      {reason}" for reason in candidate.reasons)
        yield f"  => {_outcome(item)}"


def _outcome(item: Explanation) -> str:
    best = item.candidates[0] if item.candidates else None
    if not item.compared and item.antecedent is None:
        return "no antecedent: the anaphoricity constraint skips it"
    if best is None:
        return "no antecedent: no phrase comes before it"
    found = f"antecedent {_show(item.antecedent)}" if item.antecedent else "no antecedent"
    chosen = best.mention if item.compared and best.likelihood > LINK_THRESHOLD else None
    if item.antecedent != chosen:
        return f"{found}: clustering overrules the classifier, from what it knows of the entities"
    return found if item.antecedent else f"{found}: no candidate is above {LINK_THRESHOLD}"


def _classifier_lines(system: System) -> Iterator[str]:
    yield str(system.configuration)
    kinds_of: dict[str, list[str]] = {}
    for kind, judge in zip(KINDS, system.judges, strict=True):
        kinds_of.setdefault(judge.classifier.describe(), []).append(f"{kind}s")
    for description, kinds in kinds_of.items():
        yield f"\nAnaphoricity of {', '.join(kinds)}\n{description}"
    name = LEARNER_NAMES[system.coreference.learner]
    yield f"\nCoreference ({name})\n{system.coreference.describe()}"
