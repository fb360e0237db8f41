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


def anaphor_command(*arguments: object) -> float:
    """The seconds that it took."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "anaphor", *map(str, arguments)]
    subprocess.run(line, check=True, capture_output=True)
    return time.perf_counter() - start


def write_records(texts: list[str], folder: str) -> Path:
    path = Path(folder, "in.jsonl")
    records = ({"id": number, "text": text} for number, text in enumerate(texts))
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def command(to: str) -> Interface:
    def run(texts: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            anaphor_command(
                "resolve", write_records(texts, folder), "--to", to, "-o", f"{folder}/out"
            )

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


def time_corpus_commands(texts: list[str]) -> dict[str, float]:
    """The corpus is these texts with `small`'s own chains."""
    with tempfile.TemporaryDirectory() as folder:
        key, other = f"{folder}/key.conllu", f"{folder}/other.conllu"
        anaphor_command("resolve", write_records(texts, folder), "-o", key)
        anaphor_command("resolve", write_records(texts, folder), "--scheme", "gum", "-o", other)
        commands = {
            "convert": [key, "-o", f"{folder}/key.jsonl"],
            "score": [key, other],
            "evaluate": [key],
        }
        if len(texts) > 1:  # these hold some documents out
            commands["study"] = [key, "-o", f"{folder}/study"]
            commands["train"] = [key, "--epochs", 1, "-o", f"{folder}/model"]
        return {name: anaphor_command(name, *options) for name, options in commands.items()}


def main(path: str) -> None:
    book = read_text(path, newline=None)
    paragraphs = [paragraph for paragraph in book.split("\n\n") if paragraph.strip()]
    words, page = len(book.split()), book[len(book) // 2 :][:PAGE_CHARACTERS]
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
            1000 * min(seconds(interface, [text]) for _ in range(3)) for text in (SENTENCE, page)
        ]
        large = [words / seconds(interface, texts) for texts in ([book], paragraphs)]
        rows.append([name, *(f"{figure:,.0f}" for figure in small + large)])
    print(format_table(rows))
    times = [time_corpus_commands(texts) for texts in ([SENTENCE], [page], [book], paragraphs)]
    rows = [["Seconds", "Sentence", "Page", "Book", "Paragraphs"]]
    for name in times[-1]:
        rows.append([name, *(f"{one[name]:.1f}" if name in one else "" for one in times)])
    print(format_table(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
