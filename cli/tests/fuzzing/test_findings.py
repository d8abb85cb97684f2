"""From a failing input to a regression."""

import xml.etree.ElementTree as ET

import pytest
from campaigning import UNRULY, fuzz, make_corpus, replay


def statements(path):
    return [line for line in path.read_text().splitlines()[1:] if not line.startswith("#")]


@pytest.mark.parametrize(
    ("target", "fault", "kind", "replayer"),
    [
        ("world", "store-on-open", "agreement", ["replay"]),
        ("codec", "read-past-end", "heap-buffer-overflow", ["fuzz", "--replay"]),
    ],
)
def test_a_planted_fault_goes_the_whole_way(lsncheck, tmp_path, target, fault, kind, replayer):
    make_corpus(tmp_path / "corpus")
    out = "it's <out>"
    summary = fuzz(
        lsncheck, target, "--fault", fault, "--runs", 9999, "--out", out, "--junit", "x", status=1
    )
    (finding,) = summary["findings"]
    assert (summary["verdict"], finding["property"]) == ("fail", kind)
    assert finding["inputs"] > 1 and summary["targets"][0]["stopped_early"]
    assert len(statements(tmp_path / finding["file"])) <= 2
    assert kind in replay(lsncheck, finding, status=1)
    assert finding["replay"] in ET.parse(tmp_path / "x").find(".//failure").text

    promote = ["corpus", "promote", finding["file"], "--corpus", "corpus"]
    lsncheck(*promote, "--name", "kept", "--guards", "what was planted")
    assert (
        "# Guards: what was planted\n" in (tmp_path / "corpus/regressions/kept.trace").read_text()
    )
    assert kind in lsncheck(*replayer, "corpus", "--fault", fault, status=1).stdout
    assert "PASS" in lsncheck(*replayer, "corpus").stdout


@pytest.mark.parametrize(
    ("way", "kind", "limit"),
    [
        ("OVERFLOW", "undefined-behavior", []),
        ("ABORT", "crash", []),
        ("ACCEPT", "codec-agreement", []),
        ("MEMORY", "out-of-memory", ["--memory", 512]),
        ("HANG", "timeout", ["--timeout", 1]),
    ],
)
def test_each_way_of_failing_is_a_finding(lsncheck, tmp_path, monkeypatch, way, kind, limit):
    make_corpus(tmp_path / "corpus", {"codec/seed": "#" if limit else "a#bc"})
    monkeypatch.setenv(f"UNRULY_{way}", "#")
    monkeypatch.setenv("UBSAN_OPTIONS", "log_path=elsewhere:exitcode=0")
    (finding,) = fuzz(lsncheck, "--targets", UNRULY, "--runs", 1, *limit, status=1)["findings"]
    assert (finding["property"], finding["flaky"]) == (kind, False)
    assert statements(tmp_path / finding["file"]) == ['parse "#"']
    assert kind in replay(lsncheck, finding, status=1)
    monkeypatch.delenv(f"UNRULY_{way}")
    replay(lsncheck, finding, status=0)


def test_causes_stay_apart_and_minimizing_does_not_drift(lsncheck, tmp_path, monkeypatch):
    make_corpus(tmp_path / "corpus")
    arguments = ["--targets", UNRULY, "--runs", 1]
    fuzz(lsncheck, *arguments)
    # Every part of the overflow's input that holds a # still fails, but by aborting.
    make_corpus(tmp_path / "campaign/failures/codec", {"1": "a#!b", "2": "c#", "3": "#!"})
    monkeypatch.setenv("UNRULY_OVERFLOW", "#!")
    monkeypatch.setenv("UNRULY_ABORT", "#")
    findings = fuzz(lsncheck, *arguments, status=1)["findings"]
    assert [(f["property"], f["inputs"], statements(tmp_path / f["file"])) for f in findings] == [
        ("undefined-behavior", 2, ['parse "#!"']),
        ("crash", 1, ['parse "#"']),
    ]
    assert all(" at unruly_subject.cpp:" in finding["detail"] for finding in findings)


def test_a_failure_that_does_not_repeat_is_still_a_finding(lsncheck, tmp_path, monkeypatch):
    make_corpus(tmp_path / "corpus")
    monkeypatch.setenv("UNRULY_FLAKY", "1")
    (finding,) = fuzz(lsncheck, "--targets", UNRULY, "--runs", 400, status=1)["findings"]
    assert finding["property"] == "crash"
    assert finding["flaky"]


def test_a_campaign_runs_the_promoted_traces(lsncheck, tmp_path):
    trace = 'lsncheck-trace 1\nparse "TFEND/CS/G/TS/2026-03-01T08:00:00"\n'
    make_corpus(
        tmp_path / "corpus", {"regressions/kept.trace": trace, "regressions/notes.md": trace}
    )
    arguments = ["world", "--runs", 1]
    summary = fuzz(lsncheck, *arguments, "--fault", "hex-accepts-g", status=1)
    (finding,) = summary["findings"]
    assert finding["file"] == "corpus/regressions/kept.trace"
    assert [(each["name"], each["findings"]) for each in summary["targets"]] == [("world", 1)]
    assert "codec-agreement" in replay(lsncheck, finding, status=1)
    fuzz(lsncheck, *arguments)
    assert "skipped:  corpus/regressions/notes.md" in lsncheck("fuzz", "--replay", "corpus").stdout


def test_a_long_input_is_run_whole(lsncheck, tmp_path, monkeypatch):
    make_corpus(tmp_path / "corpus", {"codec/long": "a" * 5000 + "#"})
    monkeypatch.setenv("UNRULY_ABORT", "#")
    fuzz(lsncheck, "--targets", UNRULY, "--runs", 1, status=1)


def test_a_limit_that_was_raised_mends_its_finding(lsncheck, tmp_path, monkeypatch):
    make_corpus(tmp_path / "corpus", {"codec/seed": "#"})
    arguments = ["--targets", UNRULY, "--runs", 1]
    monkeypatch.setenv("UNRULY_MEMORY", "#")
    fuzz(lsncheck, *arguments, "--memory", 512, status=1)
    monkeypatch.delenv("UNRULY_MEMORY")
    assert fuzz(lsncheck, *arguments, "--memory", 512, status=1)["findings"][0]["flaky"]
    assert fuzz(lsncheck, *arguments)["mended"] > 0
