import json

import pytest

STATE = "TFEND/CS/0x0000002A000001F000FF/TS/2026-03-01T08:00:00.0000000/"
OPENED = (
    "TFSTART/CS/0x0000002A000001F000FF/CE/0x0000002A000002080003/TS/2026-03-01T08:05:00.0000000/"
)
SOURCE = {
    "log_lsn": "0x0000002A000002100004",
    "max_lsn": "0x0000002A000002080003",
    "min_lsn": "0x0000002A000000100001",
    "now": "2026-03-01T08:05:00.0000000",
}
REPLY = {
    "state": OPENED,
    "range": {
        "from": "0x0000002A000001F00100",
        "to": "0x0000002A000002080003",
        "reprocessing": False,
    },
    "rule": "feed-open",
}


def flags(**changes):
    values = {"state": STATE, **SOURCE, **changes}
    return [w for k, v in values.items() if v is not None for w in ("--" + k.replace("_", "-"), v)]


def test_step_prints_the_new_string_or_the_reply(lsncheck):
    assert lsncheck("step", "GetProcessingRange", *flags()).stdout == OPENED + "\n"
    assert json.loads(lsncheck("step", "GetProcessingRange", *flags(), "--json").stdout) == REPLY


def test_step_starts_from_the_empty_string(lsncheck):
    result = lsncheck("step", "--op", "MarkCdcStart", *flags(state="", lsn="2a"))
    assert result.stdout.startswith("TFEND/CS/0x0000000000000000002A/TS/")


def test_a_refusal_still_prints_the_string_to_store(lsncheck):
    result = lsncheck("step", "GetProcessingRange", *flags(max_lsn="NULL"), status=1)
    assert result.stdout == STATE + "\n"
    assert "no-max-lsn" in result.stderr
    result = lsncheck("step", "GetProcessingRange", *flags(state="TFEND/CS/0xG"), status=1)
    assert "bad-lsn at offset 9" in result.stderr


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"max_lsn": "0xG"}, '--max-lsn "0xG": expected an LSN'),
        ({"now": "2026-02-30T00:00:00"}, "expected a time"),
        ({"state": None}, "--state is required"),
        ({"lsn": "1"}, "MarkCdcStart only"),
    ],
)
def test_bad_usage_prints_no_string(lsncheck, changes, cause):
    result = lsncheck("step", "GetProcessingRange", *flags(**changes), status=2)
    assert cause in result.stderr
    assert result.stdout == ""


def test_serve_answers_each_line_in_order(lsncheck):
    request = {"op": "GetProcessingRange", "state": STATE, **SOURCE}
    lines = [json.dumps(request), "not json", json.dumps({"op": "Hello", "protocol": 1})]
    output = lsncheck("serve", stdin="\r\n".join(lines)).stdout
    step, bad, greeting = map(json.loads, output.splitlines())
    assert step == REPLY
    assert bad["error"] == "bad-request"
    assert "state" not in bad
    assert len(greeting["operations"]) == 6


def test_no_command_is_a_usage_error(lsncheck):
    assert "Subcommands" in lsncheck(status=2).stderr
    assert "chek" in lsncheck("chek", status=2).stderr
