import json
import signal
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from conftest import PROGRAM, ROOT, is_gone, wait_until

BAD = ["--", sys.executable, ROOT / "cli/tests/controllers/bad.py"]


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        ("exits", "exited with status 3"),
        ("exits", "the database went away"),
        ("logs", "its line: INFO handling a request"),
        ("bad-json", "not JSON"),
        ("bad-utf8", "ill-formed UTF-8"),
        ("huge-line", "longer than 1048576 bytes"),
        ("deep", "nested more than 32 deep"),
        ("bad-lsn", '"from" is "0xZZ", not an LSN'),
        ("floods", "floods its standard error"),
        ("answers-twice", "more lines than it was sent requests"),
    ],
)
def test_a_broken_controller_is_inconclusive(lsncheck, way, cause):
    result = lsncheck("check", *BAD, way, status=2)
    assert cause in result.stderr
    assert 'request: {"op":"GetProcessingRange"' in result.stderr
    assert "INCONCLUSIVE" in result.stdout
    assert len(result.stderr) < 5000


@pytest.mark.parametrize("way", ["never-flushes", "never-reads"])
def test_silence_is_inconclusive(lsncheck, way, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    assert "flush" in lsncheck("check", "--timeout", 1, *BAD, way, status=2).stderr


def test_a_hung_controller_and_its_child_are_ended(lsncheck, tmp_path):
    assert (
        "no whole line in 3 s" in lsncheck("check", "--timeout", 3, *BAD, "hangs", status=2).stderr
    )
    wait_until(lambda: all(map(is_gone, (tmp_path / "pids").read_text().split())))


@pytest.mark.parametrize("command", ["check", "explore", "replay"])
@pytest.mark.parametrize("name", ["no-such-controller", "./no-such-controller"])
def test_a_missing_controller_still_gives_reports(lsncheck, tmp_path, command, name):
    result = lsncheck(command, "--json", "--junit", "out.xml", "--", name, status=2)
    assert f"cannot start {name}" in result.stderr
    assert json.loads(result.stdout)["verdict"] == "inconclusive"
    assert ET.parse(tmp_path / "out.xml").find("testsuite").get("errors") == "1"


@pytest.mark.parametrize("way", ["refuses", "idle"])
def test_doing_nothing_does_not_pass_even_where_it_is_allowed(lsncheck, way):
    assert "recovers" in lsncheck("check", "--cases", 300, *BAD, way, status=1).stdout
    allowed = ["--allow", "recovers,no-false-alarm"]
    assert "too few" in lsncheck("check", "--cases", 300, *allowed, *BAD, way, status=2).stdout
    assert "no range" in lsncheck("explore", "--records", 1, *allowed, *BAD, way, status=2).stdout


def test_an_operation_that_is_always_refused_does_not_pass(lsncheck):
    assert (
        "no reset ever finished"
        in lsncheck("explore", "--records", 1, *BAD, "refuses-resets", status=2).stdout
    )
    assert (
        "condition reset (0 of 1)"
        in lsncheck("check", "--cases", 300, *BAD, "refuses-resets", status=2).stdout
    )


def test_a_controller_that_dies_is_not_called_interrupted(lsncheck):
    outcome = json.loads(lsncheck("check", "--json", *BAD, "exits", status=2).stdout)
    assert (outcome["search"]["ending"], outcome["doubts"]) == ("broken", [])


def test_what_was_found_outlives_the_controller(lsncheck, tmp_path):
    result = lsncheck("check", "--json", "--report", "out.html", *BAD, "idle-then-dead", status=2)
    (finding,) = json.loads(result.stdout)["findings"]
    assert (finding["property"], finding["replayed"]) == ("recovers", False)
    assert "broke before it could be shrunk" in (tmp_path / "out.html").read_text()
    lsncheck("replay", finding["file"], *BAD, "idle", status=1)


def test_a_controllers_text_stays_text(lsncheck, tmp_path):
    result = lsncheck("explore", "--records", 1, "--junit", "out.xml", *BAD, "refuses", status=1)
    assert "\\x1B[2J" in result.stdout
    assert result.stdout.isascii()
    assert "\x1b" not in result.stdout
    failure = ET.parse(tmp_path / "out.xml").find(".//failure")
    assert "<img src=x" in failure.text
    assert len(failure) == 0


def test_a_finding_that_does_not_recur_is_called_flaky(lsncheck):
    result = lsncheck("check", "--cases", 300, "--json", *BAD, "flaky", status=1)
    findings = json.loads(result.stdout)["findings"]
    assert [each["flaky"] for each in findings if each["property"] == "no-false-alarm"] == [True]


def test_an_interrupt_keeps_what_was_found(tmp_path):
    command = [PROGRAM, "check", "--cases", "1000000000", "--json", *BAD, "idle-and-busy"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as run:
        try:
            wait_until((tmp_path / "busy").exists)
            run.send_signal(signal.SIGINT)
            outcome = json.loads(run.communicate(timeout=120)[0])
        finally:
            run.kill()
    assert run.returncode == 1
    assert outcome["doubts"] == ["the run was interrupted"]
    assert (tmp_path / outcome["findings"][0]["file"]).exists()
