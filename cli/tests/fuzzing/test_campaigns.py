"""A campaign's budget, folder, shards and reports."""

import contextlib
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest
from campaigning import NAMES, PROGRAM, TARGETS, contents, fuzz, make_corpus


@pytest.fixture(autouse=True)
def corpus(tmp_path):
    return make_corpus(tmp_path / "corpus", {"codec/seed": "TFEND/CS/1/TS/2026-03-01T08:00:00"})


@contextlib.contextmanager
def running(tmp_path, *arguments, **streams):
    command = [PROGRAM, "fuzz", "--seed", "1", "--corpus", "corpus", "--json", *arguments]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None
        time.sleep(0.01)


def saved_executions(tmp_path):
    marker = tmp_path / "campaign/campaign.json"
    targets = json.loads(marker.read_text())["targets"] if marker.exists() else {}
    return sum(target["executions"] for target in targets.values())


def test_every_target_runs_by_default_and_the_corpus_is_left_alone(lsncheck, tmp_path, corpus):
    before = contents(corpus)
    summary = fuzz(lsncheck, "--runs", 50, "--jobs", 2, "--junit", "out.xml")
    assert (summary["command"], summary["verdict"], summary["shard"]) == ("fuzz", "pass", None)
    assert [count["name"] for count in summary["counts"]] == NAMES
    assert all(count["count"] >= 50 for count in summary["counts"])
    assert all(target["edges"] > 0 for target in summary["targets"])
    assert contents(corpus) == before
    cases = ET.parse(tmp_path / "out.xml").findall(".//testcase")
    assert [(case.get("name"), len(case)) for case in cases] == [(name, 0) for name in NAMES]


def test_a_time_is_shared_out_and_nothing_is_said_into_a_pipe(lsncheck, tmp_path):
    result = lsncheck("fuzz", "step", "codec", "--time", "1s", "--corpus", "corpus")
    assert result.stdout.startswith("PASS: cdcstate\n") and result.stderr == ""
    state = json.loads((tmp_path / "campaign/campaign.json").read_text())
    assert state["finished"] and all(each["seconds"] >= 0.5 for each in state["targets"].values())


def test_an_interrupted_campaign_is_inconclusive_and_resumes(lsncheck, tmp_path):
    screen, terminal = pty.openpty()
    with running(tmp_path, "step", "--time", "1h", stderr=terminal) as process:
        assert re.search(rb"executions +a second +edges", os.read(screen, 1000))
        wait_for(process, lambda: saved_executions(tmp_path) > 1)
        assert "another campaign is running" in lsncheck("fuzz", "step", status=2).stderr
        process.send_signal(signal.SIGINT)
        first = json.loads(process.stdout.read())
        assert (process.wait(), first["verdict"]) == (2, "inconclusive")
    done = first["counts"][0]["count"]
    second = fuzz(lsncheck, "step", "--runs", done)
    assert second["resumed"] and second["counts"][0]["count"] == done
    # A round that has finished is no evidence for the next.
    third = fuzz(lsncheck, "step", "--runs", 1)
    assert not third["resumed"] and third["counts"][0]["count"] > 0


def test_sigkill_loses_no_finding(lsncheck, tmp_path):
    with running(tmp_path, "world", "--fault", "jump-to-min", "--out", "out") as process:
        wait_for(process, lambda: any((tmp_path / "out").glob("failures/world/*")))
        process.send_signal(signal.SIGSTOP)
        wait_for(process, lambda: all(f.stat().st_size for f in tmp_path.glob("out/failures/*/*")))
    # Another target runs, so this finding can only be the one that was kept.
    summary = fuzz(
        lsncheck, "step", "--fault", "jump-to-min", "--out", "out", "--runs", 1, status=1
    )
    assert [(each["target"], each["flaky"]) for each in summary["findings"]] == [("world", False)]
    assert (tmp_path / summary["findings"][0]["file"]).read_text().startswith("lsncheck-trace 1")


def test_shards_have_seeds_of_their_own_and_one_verdict(lsncheck, tmp_path):
    for index in (1, 2):
        summary = fuzz(lsncheck, "step", "--runs", 200, "--shard", f"{index}/2")
        (tmp_path / f"{index}.json").write_text(json.dumps(summary))
    first, second = (contents(each / "corpus") for each in sorted(tmp_path.glob("campaign/shard*")))
    assert len(first.keys() - second.keys()) > 10
    assert "PASS" in lsncheck("merge", "1.json", "2.json").stdout
    lsncheck("merge", "1.json", status=2)


def test_shards_on_different_corpora_do_not_merge(lsncheck, tmp_path, corpus):
    for index in (1, 2):
        (corpus / "codec/seed").write_text(str(index))
        summary = fuzz(lsncheck, "codec", "--runs", 1, "--shard", f"{index}/2")
        (tmp_path / f"{index}.json").write_text(json.dumps(summary))
    assert "not shards of one run" in lsncheck("merge", "1.json", "2.json", status=2).stderr


def test_a_running_campaign_can_be_merged(lsncheck, tmp_path):
    make_corpus(tmp_path / "merged")
    with running(tmp_path, "codec", "--time", "1h") as process:
        wait_for(process, lambda: len(list(tmp_path.glob("campaign/corpus/codec/*"))) > 20)
        result = lsncheck("corpus", "merge", "campaign", "--corpus", "merged")
        assert process.poll() is None
    assert result.stderr == "" and contents(tmp_path / "merged")


def test_a_report_may_go_into_a_new_campaigns_folder(lsncheck, tmp_path):
    fuzz(lsncheck, "codec", "--runs", 1, "--junit", "campaign/out.xml")
    assert ET.parse(tmp_path / "campaign/out.xml").find("testsuite").get("errors") == "0"


def test_work_on_another_corpus_is_not_resumed(lsncheck, tmp_path):
    fuzz(lsncheck, "step", "--runs", 300)
    marker = tmp_path / "campaign/campaign.json"
    unfinished = json.loads(marker.read_text()) | {"finished": False}
    for change, resumed in [({}, True), ({"corpus": "/elsewhere"}, False)]:
        marker.write_text(json.dumps(unfinished | change))
        assert fuzz(lsncheck, "step", "--runs", 1)["resumed"] == resumed


@pytest.mark.parametrize("more", [{}, {"corpus": "/corpus"}])
def test_a_folder_of_format_1_opens(lsncheck, tmp_path, more):
    tally = {"build": "00000000000000aa", "seconds": 1.5, "executions": 9000}
    tally |= {"edges": 1, "features": 1, "inputs": 1}
    state = {"lsncheck-campaign": 1, "subject": "the planted fault hex-accepts-g"}
    state |= {"finished": False, "slices": 2, "targets": {"step": tally}} | more
    files = {
        "campaign.json": json.dumps(state),
        "corpus/step/input": "ILSTART/IR/1//TS/2026-03-01T08:00:00\n",
        "failures/codec/00000000-00000000000000aa-crash-1": "TFEND/CS/G/TS/2026-03-01T08:00:00",
        "failures/codec/00000001-00000000000000aa-crash-2": "harmless",
    }
    make_corpus(tmp_path / "old", files)
    arguments = ["step", "--runs", 1, "--out", "old", "--fault", "hex-accepts-g"]
    summary = fuzz(lsncheck, *arguments, status=1)
    assert [each["file"] for each in summary["findings"]] == ["old/findings/codec-agreement.trace"]
    assert summary["mended"] == 1
    # What another build did is not counted for this one.
    assert not summary["resumed"] and summary["counts"][0]["count"] < 9000

    (tmp_path / "old/campaign.json").write_text(json.dumps(state | {"lsncheck-campaign": 2}))
    assert "campaign format 2" in fuzz(lsncheck, *arguments, status=2)["doubts"][0]


def test_a_stored_finding_still_fails_when_its_raw_input_means_something_else(lsncheck, tmp_path):
    state = {"lsncheck-campaign": 1, "subject": "the planted fault gives-up-after-20"}
    state |= {"finished": True, "slices": 1, "targets": {}}
    trace = "lsncheck-trace 1\nreset\ncommit\ncapture\n" + "open\ncrash\n" * 21
    files = {
        "campaign.json": json.dumps(state),
        "failures/world/00000000-00000000000000aa-crash-1": "bytes for another decoder",
        "findings/no-missed-range.trace": trace,
    }
    make_corpus(tmp_path / "old", files)
    arguments = ["world", "--runs", 1, "--out", "old", "--fault", "gives-up-after-20"]
    assert fuzz(lsncheck, *arguments, status=1)["findings"] != []
    assert (tmp_path / "old/findings/no-missed-range.trace").read_text() == trace


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "none of the fuzz targets: codec, state"),
        (["--targets", "corpus"], "./run fuzz"),
        (["--out", "corpus"], "corpus: holds files, and no campaign"),
        (["--corpus", "missing"], "missing: no such folder"),
        (["--time", "1s", "--runs", 1], "not both"),
        (["--shard", "1/2"], "--shard needs --seed"),
        (["--corpus", "corpus/codec"], "keeps its files in folders named codec"),
        (["--replay", "corpus", "--time", "1s"], "runs no campaign"),
        (["protocol", "--fault", "hex-accepts-g"], "never runs the code"),
        (["codec", "--fault", "jump-to-min"], "never runs the code"),
        (["--targets", TARGETS / "unruly", "--fault", "jump-to-min"], "none of the targets"),
        (["--targets", TARGETS / "unruly", "--fault", "hex-accepts-g"], "has no planted faults"),
    ],
)
def test_what_cannot_be_judged_is_named(lsncheck, arguments, message):
    assert message in lsncheck("fuzz", *arguments, status=2).stderr


def test_a_program_that_is_no_target_cannot_pass(lsncheck, tmp_path):
    shutil.copy(TARGETS / "fuzz_codec", tmp_path)
    shutil.copy(shutil.which("true"), tmp_path / "fuzz_step")
    summary = fuzz(lsncheck, "step", "--targets", ".", "--runs", 10, status=2)
    assert "fuzz_step exited with status 0, and left no failing input" in summary["doubts"][0]


def test_a_folder_keeps_to_one_subject(lsncheck):
    fuzz(lsncheck, "step", "--runs", 1)
    result = lsncheck("fuzz", "--out", "campaign", "--fault", "jump-to-min", status=2)
    assert "holds a campaign against cdcstate" in result.stderr


def test_only_the_libfuzzer_column_shows_a_memory_fault(lsncheck):
    faults = ["faults", "--seed", 1, "--fault", "read-past-end"]
    (row,) = json.loads(lsncheck(*faults, "--json").stdout)["rows"]
    assert row["libfuzzer"]["property"] == "heap-buffer-overflow" and not row["rapidcheck"]["ran"]
    assert "survived: read-past-end" in lsncheck(*faults, "--runs", 1, status=1).stdout
    assert lsncheck(*faults, "--targets", "missing", status=2).stdout.count("not run") == 4
