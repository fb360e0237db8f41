"""Run the examples of the README and the manual, each page in an empty folder of its own.

`pycon` blocks (>>>) and `console` blocks ($) must give the output that they show, where `...`
stands for anything. `python` blocks must run. Other blocks, such as `sh`, are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(pycon|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    skip_unless_runnable(blocks)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)  # an earlier test's JVM keeps its PATH
    names = {}
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        elif language == "console":
            check_commands(code)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            report = []
            runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(
                report
            )
            names = test.globs


def skip_unless_runnable(blocks):
    for language, code in blocks:
        if language == "console" and not shutil.which("sh"):
            pytest.skip("needs a POSIX shell")
        if "import spacy" in code and not find_spec("spacy"):
            pytest.skip("needs the spacy extra")
        if "pyspark" in code and not (find_spec("pyspark") and shutil.which("java")):
            pytest.skip("needs the spark extra and a JDK")


def check_commands(code):
    for command, shown in COMMAND.findall(code):
        done = subprocess.run(
            ["sh", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"$ {command}\n{done.stdout}"
        assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), (
            f"$ {command}\n{done.stdout}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs, f"{name}#{anchor}"
