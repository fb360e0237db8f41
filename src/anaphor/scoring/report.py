"""Scores as tables of text."""

from collections.abc import Mapping, Sequence

from anaphor.scoring.metrics import Score
from anaphor.scoring.scores import Scores

SIGNIFICANCE_LEVEL = 0.05
NAMES = {
    "muc": "MUC",
    "b3": "B3",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
}


def format_settings(settings: Mapping[str, object]) -> str:
    """The line that says how scores were computed."""

    def show(name: str, value: object) -> str:
        if name == "version":
            return f"anaphor {value}"
        if isinstance(value, bool):
            value = (("dropped", "kept") if name == "singletons" else ("no", "yes"))[value]
        return f"{name.replace('_', ' ')}: {value}"

    return " | ".join(show(name, value) for name, value in settings.items())


def format_scores(scores: Scores) -> str:
    rows = [[NAMES[name], *map(percent, scores[name])] for name in scores.metrics]
    return format_table([["", "Recall", "Precision", "F1"], *rows])


def format_comparison(first: Scores, second: Scores, p_values: Mapping[str, Score]) -> str:
    rows = [["", "Response F1", "Other F1", "Difference", "p", "Significant"]]
    for name, p in p_values.items():
        one, other = first[name].f1, second[name].f1
        verdict = "yes" if p.f1 <= SIGNIFICANCE_LEVEL else "no"
        gap = f"{100 * (other - one):+.2f}"
        rows.append([NAMES[name], percent(one), percent(other), gap, f"{p.f1:.4f}", verdict])
    return format_table(rows)


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """Align the first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
