"""A study's results as one HTML page that needs no other file."""

from importlib.resources import files

from anaphor.study import charts, tables
from anaphor.study.figures import Json
from anaphor.study.ng_2004 import APPROACHES

_TOP_LEVELS = 4


def render_report(results: Json) -> str:
    from jinja2 import Environment, StrictUndefined

    corpora, published = results["corpora"], results["published"]
    of_2002, of_2004 = (
        [{"name": corpus["name"], **corpus[paper]} for corpus in corpora]
        for paper in ("ng_cardie_2002", "ng_2004")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": tables.percent, "top_of_tree": _top_of_tree}
    template = environment.from_string((files(__package__) / "report.html").read_text("utf-8"))
    return template.render(
        results=results,
        corpora=corpora,
        of_2002=of_2002,
        of_2004=of_2004,
        muc=published["ng_cardie_2002"],
        ace=published["ng_2004"],
        common_features=sorted(set.intersection(*(set(c["tree_features"]) for c in of_2002))),
        approaches=APPROACHES,
        tables=tables,
        charts=charts,
    )


def _top_of_tree(tree: str) -> str:
    lines = [line for line in tree.splitlines() if line.count("|") < _TOP_LEVELS]
    cut = (line.endswith(":") and line.count("|") == _TOP_LEVELS - 1 for line in lines)
    return "\n".join(line + " ..." * is_cut for line, is_cut in zip(lines, cut, strict=True))
