"""The report's tables. The same code lays out our results and those of the papers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from anaphor.classic.configuration import LEARNER_NAMES
from anaphor.study.figures import Json

LEVEL = 0.05
_PHRASES = {
    "all": "All phrases",
    "pronoun": "Pronouns",
    "name": "Proper nouns",
    "nominal": "Common nouns",
    "non-definite": "Non-definites",
}
_VARIANTS_OF_2002 = {
    "none": "No anaphoricity",
    "constraint": "Anaphoricity filter",
    "bypass": "Filter with bypass",
    "oracle": "Oracle",
}
_USES_OF_2004 = {
    "none": "No anaphoricity",
    "constraint": "Constraint",
    "feature": "Feature",
    "bypass": "Constraint with bypass",
    "probability": "Real-valued feature",
    "oracle": "Oracle",
}
_OPTIMISATIONS = {"local": "local", "global": "global", "by kind": "global by type of phrase"}
_STATISTICS = {
    "training_texts": "Training texts",
    "held_out_texts": "of which held out",
    "test_texts": "Test texts",
    "anaphoricity_instances": "Anaphoricity instances",
    "closest_pairs": "Coreference instances, 2002",
    "confident_pairs": "Coreference instances, 2004",
    "test_pairs": "Pairs compared in testing",
}
_ANALYSIS = {
    "mention_recall": "Key mentions detected",
    "mention_precision": "Detected phrases in the key",
    "tags": "Part-of-speech accuracy",
    "labelled_attachment": "Labelled attachment",
}


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    mark: str = ""  # * for a significant gain, † for a significant drop
    best: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    labels: Sequence[str]
    groups: Sequence[Sequence[Cell]]
    opens: bool = False  # a new block of rows


@dataclass(frozen=True, slots=True)
class Group:
    """The columns of one corpus."""

    name: str
    columns: Sequence[str]
    published: bool


@dataclass(frozen=True, slots=True)
class Table:
    labels: Sequence[str]
    groups: Sequence[Group]
    rows: Sequence[Row]


def percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.1f}"


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = None if data is None else data.get(key)
    return data


def _mark(p: float | None, value: float | None, baseline: float | None) -> str:
    if p is None or value is None or baseline is None or p >= LEVEL:
        return ""
    return "*" if value > baseline else "†"


def _groups(
    ours: Sequence[Json], theirs: Sequence[Json], columns: Sequence[str], our_only: str = ""
) -> list[Group]:
    return [
        *(Group(corpus["name"], columns, False) for corpus in ours),
        *(Group(corpus["name"], [c for c in columns if c != our_only], True) for corpus in theirs),
    ]


def _plain(
    ours: Sequence[Json], theirs: Sequence[Json], rows: dict[str, Callable[[Json], Cell]]
) -> Table:
    """A table with one column for each corpus."""
    made = [Row([label], [[cell(c)] for c in (*ours, *theirs)]) for label, cell in rows.items()]
    return Table([""], _groups(ours, theirs, [""]), made)


def _count(*keys: str) -> Callable[[Json], Cell]:
    return lambda corpus: Cell("" if (count := _at(corpus, *keys)) is None else f"{count:,}")


def _share(*keys: str) -> Callable[[Json], Cell]:
    return lambda corpus: Cell(percent(_at(corpus, *keys)))


def sizes(ours: Sequence[Json], theirs: Sequence[Json]) -> Table:
    rows = {label: _count("statistics", key) for key, label in _STATISTICS.items()}
    rows["Scheme of the detector"] = lambda corpus: Cell(corpus.get("scheme", ""))
    rows["Matching of mentions"] = lambda corpus: Cell(corpus.get("matching", ""))
    return _plain(ours, theirs, rows)


def analysis(ours: Sequence[Json]) -> Table:
    def cells(corpus: Json, key: str) -> list[Cell]:
        seen, unseen = (corpus["analysis"][part][key] for part in ("training", "test"))
        gap = "" if None in (seen, unseen) else f"{100 * (seen - unseen):+.1f}"
        return [Cell(percent(seen)), Cell(percent(unseen)), Cell(gap)]

    rows = [Row([label], [cells(c, key) for c in ours]) for key, label in _ANALYSIS.items()]
    return Table([""], _groups(ours, [], ["Training", "Test", "Gap"]), rows)


def anaphoric_shares(ours: Sequence[Json], theirs: Sequence[Json]) -> Table:
    rows = {label: _share("anaphoric_share", key) for key, label in _PHRASES.items()}
    return _plain(ours, theirs, rows)


def anaphoricity(ours: Sequence[Json], theirs: Sequence[Json]) -> Table:
    def cells(corpus: Json, learner: str, measure: str) -> list[Cell]:
        found = _at(corpus, "anaphoricity", learner)
        before, after = (_at(found, stage, measure) for stage in ("plain", "bypassed"))
        if measure == "anaphors_lost":
            return [Cell("" if count is None else f"{count:,}") for count in (before, after)]
        mark = _mark(_at(found, f"{measure}_p"), after, before)
        return [Cell(percent(before)), Cell(percent(after), mark)]

    corpora = [*ours, *theirs]
    majority = [[Cell(percent(corpus["majority_accuracy"])), Cell()] for corpus in corpora]
    rows = [Row(["Majority class", "Accuracy"], majority)]
    measures = {
        "accuracy": "Accuracy",
        "negative_precision": "Negative verdicts that are right",
        "negative_recall": "Non-anaphoric phrases found",
        "anaphors_lost": "Anaphors called non-anaphoric",
    }
    for learner, name in LEARNER_NAMES.items():
        for place, (measure, label) in enumerate(measures.items()):
            groups = [cells(corpus, learner, measure) for corpus in corpora]
            rows.append(Row(["" if place else name, label], groups, opens=place == 0))
    return Table(["", ""], _groups(ours, theirs, ["Plain", "Bypass"]), rows)


def _score_cells(row: Json | None, baseline: Json | None) -> list[Cell]:
    """MUC recall, precision and F, then CoNLL F1."""
    cells = []
    for keys in (("muc", "recall"), ("muc", "precision"), ("muc", "f1"), ("conll",)):
        value = _at(row, *keys)
        mark = _mark(_at(row, "p", keys[-1]), value, _at(baseline, *keys))
        cells.append(Cell(percent(value), mark))
    return [*cells[:2], replace(cells[2], mark=_at(row, "mark") or cells[2].mark), cells[3]]


def _find(rows: Sequence[Json], **wanted: Any) -> Json | None:
    return next((row for row in rows if wanted.items() <= row.items()), None)


def _cells_among(rows: Sequence[Json], row: Json | None, baseline: Json | None) -> list[Cell]:
    """The highest F that no oracle helped is marked as the best."""
    cells = _score_cells(row, baseline)
    best = max((r for r in rows if r["use"] != "oracle"), key=lambda r: r["muc"]["f1"])
    cells[2] = replace(cells[2], best=row is best)
    return cells


def table_2_of_2002(ours: Sequence[Json], theirs: Sequence[Json], learner: str) -> Table:
    rows = []
    for ours_row in (row for row in ours[0]["table_2"] if row["learner"] == learner):
        use, phrases = ours_row["use"], ours_row["phrases"]
        groups = []
        for place, corpus in enumerate((*ours, *theirs)):
            found = [row for row in corpus["table_2"] if row["learner"] == learner]
            row, baseline = (_find(found, use=name, phrases=phrases) for name in (use, "none"))
            groups.append(_cells_among(found, row, baseline)[: 4 if place < len(ours) else 3])
        opens = phrases == "all"
        rows.append(
            Row([_VARIANTS_OF_2002[use] if opens else "", _PHRASES[phrases]], groups, opens)
        )
    return Table(["", ""], _groups(ours, theirs, ["R", "P", "F", "CoNLL"], "CoNLL"), rows)


def _approach_name(use: str, optimisation: str) -> str:
    tunable = use not in ("none", "oracle", "probability")
    return _USES_OF_2004[use] + f", {_OPTIMISATIONS[optimisation]}" * tunable


def summary(
    ours: Sequence[Json], theirs: Sequence[Json], approaches: Sequence[tuple[str, str]]
) -> Table:
    def cells(rows: Sequence[Json], use: str, optimisation: str) -> list[Cell]:
        changes, marks = [], []
        for row in rows:
            baseline = _find(rows, use="none", coreference=row["coreference"])
            if baseline and (row["use"], row["optimisation"]) == (use, optimisation):
                changes.append(row["muc"]["f1"] - baseline["muc"]["f1"])
                marks.append(_score_cells(row, baseline)[2].mark)
        if not changes:
            return [Cell()] * 3
        counts = (Cell(f"{marks.count(mark)} of {len(marks)}") for mark in "*†")
        return [Cell(f"{100 * fmean(changes):+.1f}"), *counts]

    rows = [
        Row([_approach_name(*approach)], [cells(c["table_2"], *approach) for c in (*ours, *theirs)])
        for approach in approaches
    ]
    return Table([""], _groups(ours, theirs, ["F", "Gains", "Drops"]), rows)


def results_of_2004(
    ours: Sequence[Json],
    theirs: Sequence[Json],
    approaches: Sequence[tuple[str, str]],
    *,
    held_out: bool = False,
) -> Table:
    """Table 2, or with `held_out` Table 3."""
    rows: list[Row] = []
    for use, optimisation in approaches:
        chosen = {"use": use, "optimisation": optimisation}
        name = _approach_name(use, optimisation)
        for number, ours_row in enumerate(r for r in ours[0]["table_2"] if _find([r], **chosen)):
            learners = {key: ours_row[key] for key in ("coreference", "anaphoricity")}
            groups = []
            for place, corpus in enumerate((*ours, *theirs)):
                found = corpus["table_3" if held_out and place >= len(ours) else "table_2"]
                row = _find(found, **chosen, **learners)
                baseline = _find(found, use="none", coreference=learners["coreference"])
                cells = _cells_among(found, row, baseline)
                if held_out and row and place < len(ours):
                    cells = _score_cells(row["held_out"], None)
                    cells[2] = replace(cells[2], best=row.get("picked", False))
                setting = Cell(_at(row, "setting") or "", "◂" if _at(row, "picked") else "")
                groups.append([*cells[: 4 if place < len(ours) else 3], setting])
            shown = [LEARNER_NAMES.get(learner, "") for learner in learners.values()]
            rows.append(Row(["" if number else name, *shown], groups, opens=number == 0))
    columns = _groups(ours, theirs, ["R", "P", "F", "CoNLL", "C"], "CoNLL")
    return Table(["", "Pairs", "Anaphoricity"], columns, rows)


def prediction(ours: Sequence[Json]) -> Table:
    def correlation(key: str) -> Callable[[Json], Cell]:
        return lambda c: Cell("" if (r := c["prediction"][key]) is None else f"{r:.2f}")

    rows = {
        "Correlation over the tuned pairs of learners": correlation("correlation_over_learners"),
        "Correlation over every point of the grids": correlation("correlation_over_grid"),
        "Test F of the pair that the held-out third picks": _share("prediction", "picked"),
        "Test F of the best tuned pair": _share("prediction", "best_of_learners"),
        "Test F of the best point, with hindsight": _share("prediction", "best_of_grid"),
    }
    return _plain(ours, [], rows)


def information_gain(ours: Sequence[Json]) -> Table:
    def cells(gains: Json, name: str) -> list[Cell]:
        return [Cell(str(list(gains).index(name) + 1)), Cell(f"{gains[name]:.4f}")]

    every = [corpus["information_gain"] for corpus in ours]
    names = sorted(every[0], key=lambda name: -sum(gains[name] for gains in every))
    rows = [Row([name], [cells(gains, name) for gains in every]) for name in names]
    return Table([""], _groups(ours, [], ["Rank", "Bits"]), rows)
