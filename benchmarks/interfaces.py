"""Time each way of calling anaphor on a sentence, a page, a book and the book's paragraphs.

python benchmarks/interfaces.py BOOK.txt
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import spacy
from pyspark.sql import SparkSession

import anaphor.spark
from anaphor.files import read_text
from anaphor.resolver import available_cores
from anaphor.scoring.report import format_table

Interface = Callable[[list[str]], object]
SENTENCE = "Ivo Brandt sold his boat before he moved inland."
PAGE_CHARACTERS = 2500


def library() -> Interface:
    resolver = anaphor.Resolver()
    return lambda texts: (
        [document.resolved for document in resolver.resolve_many(texts)]
        if len(texts) > 1
        else resolver.resolve(texts[0]).resolved
    )


def command(to: str) -> Interface:
    def run(texts: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "in.jsonl")
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
            options = ["--to", to, "-o", Path(folder, "out")]
            subprocess.run([sys.executable, "-m", "anaphor", "resolve", path, *options], check=True)

    return run


def in_spacy() -> Interface:
    nlp = spacy.blank("en")
    nlp.add_pipe("anaphor")
    return lambda texts: [doc._.resolved for doc in nlp.pipe(texts)]


def in_spark() -> Interface:
    builder = SparkSession.builder.master(f"local[{available_cores()}]")
    spark = builder.config("spark.ui.enabled", "false").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")

    def run(texts: list[str]) -> object:
        frame = spark.createDataFrame([(text,) for text in texts], "text string")
        return anaphor.spark.resolve(frame, "text").collect()

    return run


def seconds(interface: Interface, texts: list[str]) -> float:
    start = time.perf_counter()
    interface(texts)
    return time.perf_counter() - start


def main(path: str) -> None:
    book = read_text(path, newline=None)
    paragraphs = [paragraph for paragraph in book.split("\n\n") if paragraph.strip()]
    words = len(book.split())
    print(f"{words:,} words, {len(paragraphs):,} paragraphs")
    interfaces = {
        "Library": library,
        "Command, to jsonl": lambda: command("jsonl"),
        "Command, to html": lambda: command("html"),
        "spaCy": in_spacy,
        "Spark": in_spark,
    }
    rows = [["", "Sentence, ms", "Page, ms", "Book, words/s", "Paragraphs, words/s"]]
    for name, start in interfaces.items():
        interface = start()
        small = [
            1000 * min(seconds(interface, [text]) for _ in range(3))
            for text in (SENTENCE, book[len(book) // 2 :][:PAGE_CHARACTERS])
        ]
        large = [words / seconds(interface, texts) for texts in ([book], paragraphs)]
        rows.append([name, *(f"{figure:,.0f}" for figure in small + large)])
    print(format_table(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
