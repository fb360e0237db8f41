"""The figures that the two papers report, in the shape of a study's own results."""

from anaphor.study.figures import Json

# Recall, precision and F for C4.5 on MUC-6 and MUC-7, then for RIPPER on both.
_TABLE_2_OF_2002 = """
none       all     70.3 58.3 63.8  65.5 58.2 61.6  67.0 62.2 64.5  61.9 60.6 61.2
none       pronoun 17.9 66.3 28.2  10.2 62.1 17.6  17.5 71.3 28.1  10.1 62.0 17.4
none       name    29.9 84.2 44.1  27.0 77.7 40.0  28.9 85.5 43.2  24.5 75.9 37.0
none       nominal 25.2 40.1 31.0  26.6 45.2 33.5  23.3 43.7 30.4  25.7 48.0 33.5
constraint all     57.4 71.6 63.7  47.0 77.1 58.4  56.7 70.5 62.8  45.9 75.3 57.0
constraint pronoun 17.9 67.0 28.2  10.2 62.1 17.6  17.5 71.3 28.1  10.1 62.0 17.4
constraint name    26.6 89.2 41.0  21.5 84.8 34.3  26.2 89.0 40.6  21.6 84.0 34.2
constraint nominal 15.4 56.2 24.2  13.8 77.5 23.4  15.5 52.2 23.9  13.4 73.7 22.7
bypass     all     63.4 68.3 65.8  59.7 69.3 64.2  61.2 69.6 65.1  56.9 70.4 62.9
bypass     pronoun 17.9 67.0 28.2  10.2 62.1 17.6  17.5 71.3 28.1  10.1 62.0 17.4
bypass     name    27.4 88.5 41.9  26.1 84.7 40.0  27.0 88.9 41.4  25.0 85.3 38.7
bypass     nominal 20.5 53.1 29.6  21.7 59.0 31.7  18.7 52.9 27.6  20.8 60.9 31.0
oracle     all     -    -    73.1  -    -    70.7  -    -    71.8  -    -    69.1
"""
# Recall, precision, F and conservativeness on BNEWS, NPAPER and NWIRE, by coreference learner.
_TABLE_2_OF_2004 = """
none       local  ripper 57.4 55.3 56.3  -      60.0 63.6 61.8  -      53.2 50.3 51.7  -
none       local  maxent 60.9 52.1 56.2  -      65.4 58.6 61.8  -      54.9 46.7 50.4  -
constraint local  ripper 42.5 77.2 54.8  cr=1   46.7 79.3 58.8† cr=1   42.1 64.2 50.9  cr=1
constraint local  ripper 45.4 72.8 55.9  t=0.5  52.2 75.9 61.9  t=0.5  36.9 61.5 46.1† t=0.5
constraint local  maxent 44.4 76.9 56.3  cr=1   50.1 75.7 60.3  cr=1   43.9 63.0 51.7  cr=1
constraint local  maxent 47.3 70.8 56.7  t=0.5  57.1 70.6 63.1* t=0.5  38.1 60.0 46.6† t=0.5
feature    local  ripper 53.5 61.3 57.2  cr=1   58.7 69.7 63.7* cr=1   54.2 46.8 50.2† cr=1
feature    local  ripper 58.3 58.3 58.3* t=0.5  63.5 57.0 60.1† t=0.5  63.4 35.3 45.3† t=0.5
feature    local  maxent 59.6 51.6 55.3† cr=1   65.6 57.9 61.5  cr=1   55.1 46.2 50.3  cr=1
feature    local  maxent 59.6 51.6 55.3† t=0.5  66.0 57.7 61.6  t=0.5  54.9 46.7 50.4  t=0.5
constraint global ripper 54.5 68.6 60.8* cr=5   58.4 68.8 63.2* cr=4   50.5 56.7 53.4* cr=3
constraint global ripper 54.1 67.1 59.9* t=0.7  56.5 68.1 61.7  t=0.65 50.3 53.8 52.0  t=0.7
constraint global maxent 54.8 62.9 58.5* cr=5   62.4 65.6 64.0* cr=3   52.2 57.0 54.5* cr=3
constraint global maxent 54.1 60.6 57.2  t=0.7  61.7 64.0 62.8* t=0.7  52.0 52.8 52.4* t=0.7
feature    global ripper 60.8 56.1 58.4* cr=8   62.2 61.3 61.7  cr=6   54.6 49.4 51.9  cr=8
feature    global ripper 59.7 57.0 58.3* t=0.6  63.6 59.1 61.3  t=0.8  56.7 48.4 52.3  t=0.7
feature    global maxent 59.9 51.0 55.1† cr=9   66.5 57.1 61.4  cr=1   56.3 46.9 51.2* cr=10
feature    global maxent 59.6 51.6 55.3† t=0.95 65.9 57.5 61.4  t=0.95 56.5 46.7 51.1* t=0.5
"""
_TABLE_3_OF_2004 = """
constraint global ripper 62.6 76.3 68.8  cr=5   65.5 73.0 69.1  cr=4   56.1 58.9 57.4  cr=3
constraint global ripper 62.5 75.5 68.4  t=0.7  63.0 71.7 67.1  t=0.65 56.7 54.8 55.7  t=0.7
constraint global maxent 63.1 71.3 66.9  cr=5   66.2 71.8 68.9  cr=3   57.9 59.7 58.8  cr=3
constraint global maxent 62.9 70.8 66.6  t=0.7  61.4 74.3 67.3  t=0.65 58.4 55.3 56.8  t=0.7
"""
_COUNTED = ("training_texts", "test_texts", "anaphoricity_instances", "confident_pairs")
_TABLE_1_OF_2004 = {
    "BNEWS": (216, 51, 20567, 97036),
    "NPAPER": (76, 17, 21970, 148850),
    "NWIRE": (130, 29, 27338, 122168),
}


def published() -> Json:
    return {
        "ng_cardie_2002": [
            _muc("MUC-6", 0, nominal=0.229, non_definite=0.07, majority=0.638, accuracy=0.861,
                 negatives=(0.871, 0.903), lost=414, tree_features=14),
            _muc("MUC-7", 1, nominal=0.22, non_definite=0.13, majority=0.732, accuracy=0.84,
                 negatives=(0.88, 0.919), lost=322, tree_features=15),
        ],
        "ng_2004": [
            {
                "name": name,
                "statistics": dict(zip(_COUNTED, counts, strict=True)),
                "table_2": _ace_rows(_TABLE_2_OF_2004, place),
                "table_3": _ace_rows(_TABLE_3_OF_2004, place),
            }
            for place, (name, counts) in enumerate(_TABLE_1_OF_2004.items())
        ],
    }  # fmt: skip


def _score(cells: list[str]) -> Json:
    values = [None if cell == "-" else round(float(cell.rstrip("*†")) / 100, 3) for cell in cells]
    return dict(zip(("recall", "precision", "f1"), values, strict=True))


def _muc(
    name: str,
    place: int,
    *,
    nominal: float,
    non_definite: float,
    majority: float,
    accuracy: float,
    negatives: tuple[float, float],
    lost: int,
    tree_features: int,
) -> Json:
    plain = {"accuracy": accuracy, "negative_precision": negatives[0], "anaphors_lost": lost}
    shares = {"all": round(1 - majority, 3), "nominal": nominal, "non-definite": non_definite}
    return {
        "name": name,
        "anaphoric_share": shares,
        "majority_accuracy": majority,
        "anaphoricity": {"c45": {"plain": plain, "bypassed": {"negative_precision": negatives[1]}}},
        "tree_feature_count": tree_features,
        "table_2": [
            {"learner": learner, "use": use, "phrases": phrases, "muc": _score(cells[at : at + 3])}
            for learner, at in (("c45", 3 * place), ("ripper", 6 + 3 * place))
            for use, phrases, *cells in map(str.split, _TABLE_2_OF_2002.strip().splitlines())
        ],
    }


def _ace_rows(table: str, place: int) -> list[Json]:
    rows = []
    for use, optimisation, coreference, *cells in map(str.split, table.strip().splitlines()):
        *score, setting = cells[4 * place : 4 * place + 4]
        rows.append(
            {
                "use": use,
                "optimisation": optimisation,
                "coreference": coreference,
                "anaphoricity": {"c": "ripper", "t": "maxent"}.get(setting[0]),
                "setting": setting.strip("-"),
                "muc": _score(score),
                "mark": score[-1].lstrip("0123456789."),
            }
        )
    return rows
