"""The report's charts, as coordinates for inline SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from anaphor.classic.configuration import LEARNER_NAMES, show_conservativeness
from anaphor.study.figures import Json

WIDTH, HEIGHT = 270, 200
LEFT, RIGHT, TOP, BOTTOM = 30, 258, 10, 166


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    axis: str
    x_ticks: Sequence[tuple[float, str]]
    y_ticks: Sequence[tuple[float, str]]
    lines: dict[str, str]  # the points of a polyline, by the name of its style
    chosen: tuple[float, float]


def curve_charts(results: Json, use: str) -> list[Chart]:
    """Held-out recall, precision and F against conservativeness. All share one vertical scale."""
    curves = [curve for curve in results["curves"] if curve["use"] == use]
    values = [
        100 * value
        for curve in curves
        for point in (curve["baseline"], *curve["points"])
        for value in point["held_out"]["muc"].values()
    ]
    step = 5 if max(values) - min(values) < 25 else 20
    low = step * math.floor(min(values) / step)
    high = max(step * math.ceil(max(values) / step), low + step)
    return [_chart(curve, results["table_2"], range(low, high + 1, step)) for curve in curves]


def _chart(curve: Json, rows: Sequence[Json], scale: range) -> Chart:
    points, learner = curve["points"], curve["anaphoricity"]
    values = [point["conservativeness"] for point in points]

    def x(place: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * place / (len(points) - 1), 1)

    def y(percent: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (percent - scale[0]) / (scale[-1] - scale[0]), 1)

    def heights(measure: str, of: Sequence[Json]) -> list[float]:
        return [y(100 * point["held_out"]["muc"][measure]) for point in of]

    series = {
        "baseline": heights("f1", [curve["baseline"]] * len(points)),
        **{measure: heights(measure, points) for measure in ("recall", "precision", "f1")},
    }
    tuned = {key: curve[key] for key in ("use", "coreference", "anaphoricity")}
    tuned["optimisation"] = "global"
    chosen = values.index(
        next(r for r in rows if tuned.items() <= r.items())["conservativeness"][0]
    )
    ticked = range(0, len(values), 3) if learner == "ripper" else range(1, len(values), 4)
    labels = [show_conservativeness(learner, values[place]).partition("=") for place in ticked]
    return Chart(
        f"{LEARNER_NAMES[curve['coreference']]} pairs, {LEARNER_NAMES[learner]} anaphoricity",
        "cost ratio cr" if learner == "ripper" else "threshold t",
        [(x(place), label[2]) for place, label in zip(ticked, labels, strict=True)],
        [(y(percent), str(percent)) for percent in scale],
        {
            name: " ".join(f"{x(place)},{height}" for place, height in enumerate(line))
            for name, line in series.items()
        },
        (x(chosen), series["f1"][chosen]),
    )
