"""Builds state strings and histories, and reads what audit says of them."""

import json
from datetime import datetime, timedelta

BASE = 0x0000002A000001F00000
START = datetime(2026, 3, 1, 8)


def lsn(offset):
    return f"0x{BASE + offset:020X}"


def state(name, cs=None, ce=None, ir=None, er=None, minute=None):
    """A string whose TS, unless a minute is given, is left for `stamped` to fill in."""
    text = f"{name}/"
    text += "" if cs is None else f"CS/{lsn(cs)}/"
    text += "" if ce is None else f"CE/{lsn(ce)}/"
    text += "" if ir is None else f"IR/{lsn(ir[0])}/{'' if ir[1] is None else lsn(ir[1])}/"
    text += f"TS/{'<time>' if minute is None else timestamp(minute)}/"
    return text + ("" if er is None else f"ER/{er}/")


def timestamp(minute):
    return f"{START + timedelta(minutes=minute):%Y-%m-%dT%H:%M:%S}.0000000"


def stamped(values, minutes_apart=10):
    return [text.replace("<time>", timestamp(i * minutes_apart)) for i, text in enumerate(values)]


def run(cs, ce):
    return [state("TFSTART", cs, ce), state("TFEND", ce)]


def load(start, end):
    return [state("ILSTART", ir=(start, None)), state("ILEND", ir=(start, end))]


def lines(values, minutes_apart=10):
    return "".join(f"{text or 'NULL'}\n" for text in stamped(values, minutes_apart))


def entries(report, weight="findings"):
    """Each as (kind, line), and its bounds as offsets if it has any."""
    return [
        (
            entry["kind"],
            entry["line"],
            *(int(x, 16) - BASE for x in (entry["range"] or {}).values()),
        )
        for one in report["states"]
        for entry in one[weight]
    ]


def audit(lsncheck, text, *arguments, status=0):
    report = json.loads(
        lsncheck("audit", "-", "--json", *arguments, stdin=text, status=status).stdout
    )
    assert report["command"] == "audit"
    assert report["verdict"] == ("pass", "fail", "inconclusive")[status]
    return report
