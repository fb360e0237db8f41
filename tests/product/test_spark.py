import json
import shutil
import sys
from pathlib import Path

import pytest

import anaphor
from anaphor.errors import AnaphorError
from anaphor.request import MOST_CHARACTERS

pyspark = pytest.importorskip("pyspark")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="needs a JDK")


@pytest.fixture(scope="module")
def spark():
    """Two executors, each in a process of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        builder = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]")
        settings = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
        with builder.config(map=settings).getOrCreate() as session:
            yield session


def test_spark_gives_the_librarys_chains_and_survives_bad_rows(spark):
    from anaphor.spark import resolve

    texts = ["Zoë 🙂 opened the door. She was tired.", "", "John lost his keys."]
    rows = spark.sparkContext.parallelize(list(enumerate([*texts, None, "a"])), 2)
    frame = spark.createDataFrame(rows, "id int, body string")
    frame = frame.selectExpr("id", f"repeat(body, if(id = 4, {MOST_CHARACTERS + 1}, 1)) as body")
    result = resolve(frame, "body")
    assert result.columns == ["id", "body", "resolved", "entities", "error"]
    *good, null, bad = result.drop("body").collect()
    for row, text in zip(good, texts, strict=True):
        expected = json.loads(json.dumps(anaphor.resolve(text).to_dict()))
        assert row.asDict(recursive=True)["entities"] == expected["entities"]
        assert (row.resolved, row.error) == (expected["resolved"], None)
    assert good[2].resolved == "John lost John's keys."
    assert tuple(null) == (3, None, None, None)
    assert bad.resolved is None
    assert "characters" in bad.error


@pytest.mark.parametrize(
    ("column", "options", "message"),
    [
        ("id", {}, "cast it"),
        ("error", {}, "prefix"),
        ("error", {"prefix": "a", "model": "b"}, "model"),
    ],
)
def test_mistakes_are_found_before_the_job_starts(spark, column, options, message):
    from anaphor.spark import resolve

    with pytest.raises(AnaphorError, match=message):
        resolve(spark.sql("select 1 as id, 'text' as error"), column, **options)
