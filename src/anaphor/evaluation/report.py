"""An evaluation's results as tables of text."""

from collections.abc import Mapping

from anaphor.evaluation.errors import OUTCOMES, Breakdown
from anaphor.evaluation.rewriting import RewritingScore
from anaphor.scoring import CONLL, Score, Scores
from anaphor.scoring.report import NAMES, format_table, percent

_SUBJECTS = {"recall": "The key's anaphors", "precision": "The model's links"}


def format_genres(genres: Mapping[str, Scores]) -> str:
    metrics = (*CONLL, "conll")
    rows = [
        [genre, str(len(scores.ids)), *(percent(scores[metric].f1) for metric in metrics)]
        for genre, scores in genres.items()
    ]
    return format_table([["F1 by genre", "Documents", *(NAMES[name] for name in metrics)], *rows])


def format_rewriting(score: RewritingScore, threshold: float) -> str:
    return (
        f"Rewriting at confidence {threshold}\n"
        f"{percent(score.precision)}% of the replacements name the right entity "
        f"({score.right} of {score.replacements})\n"
        f"{percent(score.precision_by_name)}% do if the same name anywhere in the key's chain "
        f"counts ({score.right_by_name})\n"
        f"{percent(score.coverage)}% of the third-person pronouns with a non-pronoun antecedent "
        f"are replaced ({score.wanted_replaced} of {score.wanted})"
    )


def format_errors(errors: Mapping[str, Breakdown]) -> str:
    tables = []
    for side, breakdown in errors.items():
        rows = [[_SUBJECTS[side], "Total", *map(str.capitalize, OUTCOMES), "Right, %"]]
        for group in breakdown.values():
            for value, counts in group.items():
                total = sum(counts.values())
                share = percent(counts["right"] / total) if total else "-"
                rows.append([value, str(total), *map(str, counts.values()), share])
        tables.append(format_table(rows))
    return "\n\n".join(tables)


def format_gap(scores: Mapping[str, Score]) -> str:
    rows = [[name.capitalize(), *map(percent, score)] for name, score in scores.items()]
    return format_table([["", "Recall", "Precision", "F1"], *rows])
