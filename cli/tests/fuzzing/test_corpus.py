"""Merging, promoting and counting."""

import json

import pytest
from campaigning import NAMES, ROOT, UNRULY, contents, fuzz, make_corpus

STATE = "TFEND/CS/1/TS/2026-03-01T08:00:00"
MERGE = ["corpus", "merge", "campaign", "--corpus", "corpus"]


def test_the_committed_corpus_is_small_and_has_every_target(lsncheck):
    listing = json.loads(lsncheck("corpus", "list", "--json").stdout)
    on_disk = contents(ROOT / "corpus")
    assert listing["files"] == len(on_disk) < 1000
    assert listing["bytes"] == sum(map(len, on_disk.values())) < 2_000_000
    assert sorted(NAMES) == sorted(path.stem for path in (ROOT / "fuzz/targets").iterdir())
    assert [part["name"] for part in listing["parts"] if part["files"]][: len(NAMES)] == NAMES


def test_a_corpus_that_breaks_a_rule_fails(lsncheck, tmp_path):
    make_corpus(tmp_path / "corpus", {"codec/large": "x" * 2_000_000})
    text = lsncheck("corpus", "list", "--corpus", "corpus", status=1).stdout
    assert "the target world has no input" in text and "must stay under" in text


def test_a_merge_keeps_the_coverage_and_every_named_file(lsncheck, tmp_path):
    named = {"codec/seed": STATE, "codec/twin": STATE, f"regressions/codec/{'b' * 40}": STATE}
    corpus = make_corpus(tmp_path / "corpus", named | {f"codec/{'a' * 40}": STATE})
    (before,) = fuzz(lsncheck, "codec", "--runs", 500)["targets"]
    (merged,) = json.loads(lsncheck(*MERGE, "--json").stdout)["merged"]
    assert 0 < merged["added"] < merged["offered"] and merged["removed"] == 1
    assert len(contents(corpus)) == len(named) + merged["added"]
    assert named.keys() < contents(corpus).keys()
    (after,) = fuzz(lsncheck, "codec", "--runs", 1, "--out", "again")["targets"]
    # A campaign also counts the edges of its mutator.
    assert after["edges"] > 0.6 * before["edges"]
    assert "0 added, 0 removed" in lsncheck(*MERGE).stdout


def test_a_merge_cuts_no_input_short(lsncheck, tmp_path):
    long = "ERROR/TS/2026-03-01T08:00:00/ER/" + "x" * 5000
    corpus = make_corpus(tmp_path / "corpus")
    fuzz(lsncheck, "codec", "--runs", 1)
    make_corpus(tmp_path / "campaign/corpus/codec", {"a" * 40: long})
    lsncheck(*MERGE)
    assert long.encode() in contents(corpus).values()


def test_a_merge_that_cannot_be_trusted_changes_nothing(lsncheck, tmp_path, monkeypatch):
    corpus = make_corpus(tmp_path / "corpus", {f"codec/{'a' * 40}": "#", "other/large": ""})
    assert "not the folder of a campaign" in lsncheck(*MERGE, status=2).stderr
    fuzz(lsncheck, "--targets", UNRULY, "--runs", 50)
    (corpus / "other/large").write_text("x" * 1_999_990)
    before = contents(corpus)
    assert "must stay under" in lsncheck(*MERGE, "--targets", UNRULY, status=2).stderr
    monkeypatch.setenv("UNRULY_ABORT", "#")
    assert "an input of codec fails" in lsncheck(*MERGE, "--targets", UNRULY, status=2).stderr
    assert contents(corpus) == before


def test_bytes_are_promoted_as_a_trace_but_for_a_reader(lsncheck, tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    make_corpus(tmp_path, {"codec/input": STATE, "protocol/input": "{"})
    for target in ("codec", "protocol"):
        promote = ["corpus", "promote", f"{target}/input", "--corpus", "corpus"]
        lsncheck(*promote, "--name", "kept", "--guards", "this")
        assert "exists" in lsncheck(*promote, "--name", "kept", "--guards", "that", status=2).stderr
    assert contents(corpus / "regressions") == {
        "kept.trace": f'lsncheck-trace 1\n# Guards: this\nparse "{STATE}"\n'.encode(),
        "protocol/kept": b"{",
        "protocol/kept.guards": b"Guards: this\n",
    }
    assert "1 trace and 1 fuzz input" in lsncheck("replay", "corpus").stdout


@pytest.mark.parametrize(
    ("file", "name", "guards", "message"),
    [
        ("good.trace", "../out", "this", "a name is"),
        ("good.trace", "kept", " ", "--guards must say"),
        ("bad.trace", "kept", "this", "bad.trace:2:"),
        ("loose", "kept", "this", "named after no fuzz target"),
    ],
)
def test_what_cannot_be_promoted_is_named(lsncheck, tmp_path, file, name, guards, message):
    header = "lsncheck-trace 1\n"
    make_corpus(tmp_path, {"good.trace": header, "bad.trace": header + "comit", "loose": STATE})
    arguments = [file, "--corpus", ".", "--name", name, "--guards", guards]
    assert message in lsncheck("corpus", "promote", *arguments, status=2).stderr
    assert not (tmp_path / "regressions").exists()
