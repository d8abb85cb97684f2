import json
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from conftest import PROGRAM, ROOT

RUN = ["check", "--seed", 5, "--cases", 4000, "--json"]


@pytest.fixture
def shards(lsncheck, tmp_path):
    """Runs shards of three, and gives the names of their results."""

    def run(indexes, *arguments, status=0):
        for index in indexes:
            result = lsncheck(*RUN, "--shard", f"{index}/3", *arguments, status=status)
            (tmp_path / f"{index}.json").write_text(result.stdout)
        return [f"{index}.json" for index in indexes]

    return run


def test_shards_add_up_to_exactly_the_whole_run(lsncheck, shards):
    merged = json.loads(lsncheck("merge", "--json", *shards([3, 1, 2])).stdout)
    whole = json.loads(lsncheck(*RUN).stdout)
    assert merged["counts"] == whole["counts"]
    assert merged["horizon"] == whole["horizon"] is not None


def test_a_missing_or_unfinished_shard_is_inconclusive(lsncheck, shards, tmp_path):
    files = shards([1, 2, 3])
    assert "shard 3 of 3 is missing" in lsncheck("merge", *files[:2], status=2).stdout
    whole = (tmp_path / "3.json").read_text()
    interrupted = json.dumps(json.loads(whole) | {"verdict": "inconclusive"})
    for text in ("", whole[:500], interrupted, "[" * 100_000):
        (tmp_path / "3.json").write_text(text)
        assert "3.json" in lsncheck("merge", *files, "--junit", "out.xml", status=2).stdout
        assert ET.parse(tmp_path / "out.xml").find("testsuite").get("errors") == "1"
    (tmp_path / "3.json").write_text(whole, "utf-16", newline="\r\n")
    assert "3 of 3 shards finished" in lsncheck("merge", *files).stdout


def test_shards_of_different_runs_do_not_merge(lsncheck, shards):
    files = shards([1, 2]) + shards([3], "--without", "crash")
    assert "not shards of one run" in lsncheck("merge", *files, status=2).stderr
    assert "both shard 1" in lsncheck("merge", "1.json", "2.json", "1.json", status=2).stderr


def test_findings_come_through(lsncheck, shards):
    files = shards([1, 2, 3], "--fault", "jump-to-min", status=1)
    assert "no-missed-range in shard 2" in lsncheck("merge", *files, status=1).stdout
    assert "no-missed-range in shard 2" in lsncheck("merge", *files[:2], status=2).stdout


def test_a_shard_may_have_no_case(lsncheck):
    part = json.loads(
        lsncheck("check", "--seed", 1, "--cases", 2, "--shard", "3/3", "--json").stdout
    )
    assert {count["count"] for count in part["counts"]} == {0}


def test_the_merged_run_is_held_to_the_floors(lsncheck):
    part = lsncheck("check", "--seed", 1, "--cases", 10, "--shard", "1/1", "--json").stdout
    assert "too few" in lsncheck("merge", "-", stdin=part, status=2).stdout


@pytest.mark.parametrize(("example", "status"), [("watermark.py", 0), ("watermark_wrong.py", 1)])
def test_the_gnu_parallel_recipe(tmp_path, example, status):
    (tmp_path / "my {} $controller.py").write_text((ROOT / "examples" / example).read_text())
    run = ["check", "--seed", "1", "--cases", "3000", "--", sys.executable, "my {} $controller.py"]
    result = subprocess.run(
        [ROOT / "examples/shards/parallel.sh", "3", "all results", *run],
        cwd=tmp_path,
        env={"LSNCHECK": PROGRAM, "PATH": "/usr/bin:/bin", "HOME": tmp_path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == status, result.stderr
    assert "3 of 3 shards finished" in result.stdout
