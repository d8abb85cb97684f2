"""A range controller with one deliberate mistake that loses rows. Do not copy it.

Check it with: lsncheck check -- python3 examples/watermark_wrong.py
"""

import json
import sys
from typing import Any

Message = dict[str, Any]


def get_range(request: Message) -> Message:
    """Offer all that was captured after the watermark, which stays put until the mark."""
    state, newest = request["state"], request.get("max_lsn")
    oldest = int(request["min_lsn"], 16)
    start = int(state, 16) + 1 if state else oldest
    if start < oldest:
        return {"state": state, "error": "cleanup has removed changes that were never read"}
    if newest is None or int(newest, 16) < start:
        return {"state": state, "range": None}
    return {"state": state, "range": {"from": f"0x{start:020X}", "to": newest}}


def mark_range(request: Message) -> Message:
    """Move the watermark once a range has been delivered."""
    if request.get("range") is None:
        return {"state": request["state"]}
    return {"state": request["max_lsn"]}


OPERATIONS = {"GetProcessingRange": get_range, "MarkProcessedRange": mark_range}


def answer(request: Message) -> Message:
    if request["op"] == "Hello":
        return {"protocol": 1, "operations": list(OPERATIONS)}
    return OPERATIONS[request["op"]](request)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
