"""Outside controllers: the examples, and correct ones that differ from ours."""

import json
import re
import sys

import pytest
from conftest import PROGRAM, ROOT

EXAMPLES = ROOT / "examples"
RIGHT = ["--", sys.executable, EXAMPLES / "watermark.py"]
WRONG = ["--", sys.executable, EXAMPLES / "watermark_wrong.py"]
CORRECT = ["--", sys.executable, ROOT / "cli/tests/controllers/correct.py"]
BAD = ["--", sys.executable, ROOT / "cli/tests/controllers/bad.py"]
QUICK = ["--seed", 1, "--cases", 4000]


def test_the_python_example_passes_and_the_pass_says_what_it_covers(lsncheck):
    text = lsncheck("check", "--seed", 1, *RIGHT).stdout
    assert "15,000 traces" in text
    assert "not the job round it" in text


@pytest.mark.parametrize(
    "variant",
    [
        "next-lsn",
        "extend-redo",
        "refuse-gap",
        "read-gap",
        "from-min",
        "from-max",
        "wall-clock",
        "dated",
        "snapshot",
        "reset",
        "full",
    ],
)
def test_a_correct_controller_raises_no_alarm(lsncheck, variant):
    outcome = json.loads(lsncheck("check", *QUICK, "--json", *CORRECT, variant).stdout)
    assert outcome["findings"] == []
    if variant == "wall-clock":
        assert not outcome["search"]["complete"]


@pytest.mark.parametrize("way", ["chatty", "refuses-zero"])
def test_logging_each_request_or_refusing_a_zero_lsn_is_fine(lsncheck, way):
    assert "PASS" in lsncheck("check", *QUICK, *BAD, way).stdout


def test_a_finding_that_turns_on_the_date_says_so(lsncheck):
    text = lsncheck("check", *QUICK, *BAD, "refuses-in-december", status=1).stdout
    assert "takes:    a certain time" in text and "takes:    nothing" not in text
    assert re.search(r"start .* at \d{4}-12-|clock +moves to \d{4}-12-", text)
    lsncheck("check", *QUICK, "--without", "clock", *BAD, "refuses-in-december")


def test_conforming_takes_a_load(lsncheck):
    assert "offers neither" in lsncheck("check", "--conform", *RIGHT, status=2).stderr


def test_a_trace_that_the_controller_cannot_follow_is_not_counted(lsncheck, tmp_path):
    (tmp_path / "reset.trace").write_text("lsncheck-trace 1\nreset\nopen\n")
    text = lsncheck("replay", "reset.trace", *RIGHT, status=2).stdout
    assert "reset.trace: it needs ResetCdcState" in text
    lsncheck("replay", "reset.trace", *CORRECT, "reset")


@pytest.mark.parametrize(
    "command", [[PROGRAM, "serve"], ["node", EXAMPLES / "ssis_machine.mjs"]], ids=["serve", "node"]
)
def test_a_whole_ssis_machine_conforms(lsncheck, command):
    assert (
        "14/14 rules, 8/8 states" in lsncheck("check", *QUICK, "--conform", "--", *command).stdout
    )
    assert (
        "15/15 rules"
        in lsncheck("check", *QUICK, "--conform", "--fuzz-strings", "--", *command).stdout
    )
    assert "without expectations" not in lsncheck("replay", "--conform", "--", *command).stdout


def test_a_mismatch_at_a_cutover_names_the_rule_and_its_evidence(lsncheck, tmp_path):
    # No package ever leads to ERROR, so only a stored string shows this.
    for name in ("ssis_machine.mjs", "ssis_state.mjs"):
        source = (EXAMPLES / name).read_text()
        (tmp_path / name).write_text(source.replace('"stay-error", error', '"stay-error"'))
    lsncheck("check", *QUICK, "--", "node", "ssis_machine.mjs")
    result = lsncheck("check", *QUICK, "--conform", "--", "node", "ssis_machine.mjs", status=1)
    assert "departs from rule stay-error" in result.stdout
    assert "(evidence: documented" in result.stdout


def test_the_wrong_example_from_finding_to_fix(lsncheck, tmp_path):
    findings = json.loads(lsncheck("check", *QUICK, "--json", *WRONG, status=1).stdout)["findings"]
    assert [(each["property"], each["needs"], each["flaky"]) for each in findings] == [
        ("no-missed-range", [], False),
        ("no-missed-change", [], False),
    ]
    assert "lost: c1" in lsncheck("replay", "findings", *WRONG, status=1).stdout
    source = (EXAMPLES / "watermark_wrong.py").read_text()
    before, _, after = source.rpartition('request["max_lsn"]')
    (tmp_path / "fixed.py").write_text(before + 'request["range"]["to"]' + after)
    assert "2 traces" in lsncheck("replay", "findings", "--", sys.executable, "fixed.py").stdout


def test_allowing_one_finding_does_not_hide_another(lsncheck):
    lsncheck("check", *QUICK, "--allow", "no-missed-range", *WRONG, status=1)
    text = lsncheck("check", *QUICK, "--allow", "no-missed-range,no-missed-change", *WRONG).stdout
    assert "allowed:  no-missed-range, no-missed-change" in text


def test_a_narrower_world_shows_in_the_summary(lsncheck, tmp_path):
    # Jumping to min loses nothing until cleanup runs.
    source = (EXAMPLES / "watermark.py").read_text()
    jumping = source.replace("int(state, 16) + 1", "max(int(state, 16) + 1, oldest)")
    assert jumping != source
    (tmp_path / "jumps.py").write_text(jumping)
    jumps = ["--", sys.executable, "jumps.py"]
    text = lsncheck("check", *QUICK, *jumps, status=1).stdout
    assert "takes:    cleanup" in text and "never jump to min" in " ".join(text.split())
    assert (
        "without:  crash, cleanup"
        in lsncheck("check", *QUICK, "--without", "cleanup,crash", *jumps).stdout
    )


@pytest.mark.parametrize("bound", [["--records", 0], ["--depth", 1]])
def test_a_search_too_small_to_test_anything_is_inconclusive(lsncheck, bound):
    assert "the search is too small" in lsncheck("explore", *bound, *WRONG, status=2).stdout


def test_explore_and_replay_drive_a_controller(lsncheck):
    assert json.loads(lsncheck("explore", "--depth", 40, "--json", *RIGHT).stdout)["search"][
        "complete"
    ]
    assert "deeper worlds left" in lsncheck("explore", "--depth", 5, *CORRECT, "wall-clock").stdout
    assert "skipped:" in lsncheck("replay", *RIGHT).stdout
    assert "no file was run" in lsncheck("replay", ROOT / "corpus/codec", *RIGHT, status=2).stdout
    assert (
        "does not offer" in lsncheck("explore", "--hazard", "late-start", *RIGHT, status=2).stderr
    )
