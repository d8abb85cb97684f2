"""Wrong controllers whose mistake needs a busy source, a sign bit, many runs or a certain time."""

import json
import sys

import pytest
from conftest import ROOT

SUBTLE = ["--", sys.executable, "-B", ROOT / "cli/tests/controllers/subtle.py"]
SECOND, HOUR, DAY = 1000, 3_600_000, 86_400_000


def findings_against(lsncheck, *mistake, cases=2000):
    """The findings by name."""
    result = lsncheck("check", "--seed", 1, "--cases", cases, "--json", *SUBTLE, *mistake, status=1)
    return {each["name"]: each for each in json.loads(result.stdout)["findings"]}


@pytest.mark.parametrize(
    ("mistake", "detail"),
    [
        ("waits-for-quiet", "did not deliver the change"),
        ("refuses-old-snapshot", "a snapshot load was refused"),
        ("refuses-busy-load", "an active load was refused"),
    ],
)
def test_working_only_on_a_quiet_source_is_caught(lsncheck, mistake, detail):
    finding = findings_against(lsncheck, mistake)["recovers"]
    assert detail in finding["detail"] and "while the source kept writing" in finding["detail"]


@pytest.mark.parametrize("bit", range(7, 80, 8))
def test_a_sign_in_any_byte_is_caught(lsncheck, bit):
    assert "large-lsn" in findings_against(lsncheck, "signed-bit", bit)["recovers"]["needs"]


@pytest.mark.parametrize(
    ("mistake", "invariant"),
    [
        ("gives-up", "no-missed-range"),
        ("skips-every-nth", "no-missed-range"),
        ("skips-after-idling", "recovers"),  # It never yields a range again.
    ],
)
def test_a_mistake_that_takes_hundreds_of_runs_is_caught(lsncheck, mistake, invariant):
    finding = findings_against(lsncheck, mistake, 256, cases=300)[invariant]
    assert finding["trace"].count("\nopen") >= 249  # The closing phase has the rest.
    assert "cleanup" not in finding["needs"] and "cleanup" not in finding["likely_cause"]


@pytest.mark.parametrize("gap", [100, 10 * SECOND, 6 * HOUR, 90 * DAY])
def test_a_gap_of_any_size_between_runs_is_tried(lsncheck, gap):
    findings = findings_against(lsncheck, "skips-after-gap", gap, cases=15_000)
    assert "clock" in findings["no-missed-range"]["needs"]


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Los_Angeles"])
def test_the_hour_that_repeats_in_autumn_is_tried(lsncheck, zone):
    findings = findings_against(lsncheck, "trusts-local-time", zone, cases=15_000)
    assert "clock" in findings["no-missed-range"]["needs"]


def test_a_mistake_beyond_the_horizon_passes_and_the_pass_states_the_horizon(lsncheck):
    run = ["check", "--seed", 1, "--cases", 2000]
    horizon = json.loads(lsncheck(*run, "--json", *SUBTLE, "gives-up", 5000).stdout)["horizon"]
    assert 257 <= horizon["crash_streak"] < 5000 and horizon["idle_streak"] >= 257
    text = lsncheck(*run, *SUBTLE, "gives-up", 5000).stdout
    assert f"up to {horizon['events']:,} events and {horizon['runs']:,} runs" in text
    assert "repeats of a load's rows" in text
