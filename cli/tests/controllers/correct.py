"""Correct controllers unlike the SSIS machine. Any finding against one is a false alarm.

Usage: correct.py VARIANT
"""

import json
import sys
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

Message = dict[str, Any]


class RefusalError(Exception):
    """Ends a step with an error and leaves the stored string alone."""


class Step:
    """A request, with its LSNs as numbers."""

    def __init__(self, request: Message) -> None:
        self.state: str = request["state"]
        self.now: str = request["now"]
        self.log = int(request["log_lsn"], 16)
        self.min = int(request["min_lsn"], 16)
        self.max = optional_lsn(request.get("max_lsn"))
        self.snapshot = optional_lsn(request.get("lsn"))
        self.range_end = optional_lsn((request.get("range") or {}).get("to"))

    def readable_max(self) -> int | None:
        """Return `max`, or None while it is NULL or below `min`."""
        return self.max if self.max is not None and self.max >= self.min else None


def optional_lsn(text: str | None) -> int | None:
    return None if text is None else int(text, 16)


class Watermark:
    """Stores the last LSN processed, reads from `min` until then, and refuses on a gap."""

    flags_reprocessing = False

    def operations(self) -> dict[str, Callable[[Step], Message]]:
        return {"GetProcessingRange": self.get_range, "MarkProcessedRange": self.mark_range}

    def encode(self, last: int) -> str:
        return str(last)

    def decode(self, state: str) -> int:
        return int(state)

    def store(self, last: int) -> Message:
        return {"state": self.encode(last)}

    def last(self, step: Step) -> int:
        return self.decode(step.state) if step.state else step.min - 1

    def on_gap(self) -> None:
        raise RefusalError("the next LSN is below min")

    def get_range(self, step: Step) -> Message:
        start = self.last(step) + 1
        if start < step.min:
            self.on_gap()
        if step.max is None or step.max < start:
            return {"state": step.state}
        return {"state": step.state, "range": {"from": f"{start:#x}", "to": f"{step.max:#x}"}}

    def mark_range(self, step: Step) -> Message:
        return {"state": step.state} if step.range_end is None else self.store(step.range_end)


class NextLsn(Watermark):
    """Stores the first LSN still to be read."""

    def encode(self, last: int) -> str:
        return str(last + 1)

    def decode(self, state: str) -> int:
        return int(state) - 1


class WallClock(Watermark):
    """Never writes the same string twice, so a replay does not reproduce its states."""

    def encode(self, last: int) -> str:
        return json.dumps({"last": last, "written_ns": time.time_ns()})

    def decode(self, state: str) -> int:
        return int(json.loads(state)["last"])


class Dated(Watermark):
    """Does arithmetic on `now` that overflows in the year 1 and in the year 9999."""

    def get_range(self, step: Step) -> Message:
        now = datetime.fromisoformat(step.now)
        print("keeping", now - timedelta(days=400), now + timedelta(days=400), file=sys.stderr)
        return super().get_range(step)


class ReadGap(Watermark):
    """Leaves it to the failing read to report a gap."""

    def on_gap(self) -> None:
        pass


class ExtendRedo(Watermark):
    """Stores `last..end` while a range is open. A redo is flagged and runs to the newest `max`."""

    flags_reprocessing = True

    def decode(self, state: str) -> int:
        return int(state.partition("..")[0])

    def get_range(self, step: Step) -> Message:
        reply = super().get_range(step)
        if "range" in reply:
            reply["range"]["reprocessing"] = ".." in step.state
            reply["state"] = f"{self.last(step)}..{step.max}"
        return reply

    def mark_range(self, step: Step) -> Message:
        _, is_open, end = step.state.partition("..")
        return self.store(int(end)) if is_open else {"state": step.state}


class FromMin(Watermark):
    """Commits to the first `min` it sees, so a cleanup before its first mark is already a gap."""

    def get_range(self, step: Step) -> Message:
        return super().get_range(step) | self.store(self.last(step))


class FromMax(Watermark):
    """Passes over all history: its first run stores `max` and reads nothing."""

    def get_range(self, step: Step) -> Message:
        if step.state:
            return super().get_range(step)
        # A position taken from a `max` below `min` might never be readable, so wait for capture.
        newest = step.readable_max()
        return {"state": ""} if newest is None else self.store(newest)


class Snapshot(Watermark):
    """Starts after a snapshot's LSN, or else at the end of the log."""

    def operations(self) -> dict[str, Callable[[Step], Message]]:
        return super().operations() | {"MarkCdcStart": self.start_cdc}

    def start_cdc(self, step: Step) -> Message:
        return self.store(step.log if step.snapshot is None else step.snapshot)


class Reset(Watermark):
    """Has no load and accepts every reset, falling back on `min` when `max` is of no use."""

    def operations(self) -> dict[str, Callable[[Step], Message]]:
        return super().operations() | {"ResetCdcState": self.reset}

    def reset(self, step: Step) -> Message:
        newest = step.readable_max()
        return self.store(step.min - 1 if newest is None else newest)


class Full(Snapshot):
    """Offers all six operations, but no load or reset until capture has begun.

    An active load starts from the lagging `max`, so some copied rows arrive again. That is
    allowed, because this controller does not promise to flag duplicates.
    """

    def operations(self) -> dict[str, Callable[[Step], Message]]:
        return super().operations() | {
            "MarkInitialLoadStart": self.restart,
            "MarkInitialLoadEnd": lambda step: {"state": step.state},
            "ResetCdcState": self.restart,
        }

    def require_max(self, step: Step) -> int:
        newest = step.readable_max()
        if newest is None:
            raise RefusalError("capture has not begun")
        return newest

    def restart(self, step: Step) -> Message:
        return self.store(self.require_max(step))

    def start_cdc(self, step: Step) -> Message:
        self.require_max(step)
        return super().start_cdc(step)


VARIANTS: dict[str, type[Watermark]] = {
    "next-lsn": NextLsn,
    "extend-redo": ExtendRedo,
    "refuse-gap": Watermark,
    "read-gap": ReadGap,
    "from-min": FromMin,
    "from-max": FromMax,
    "wall-clock": WallClock,
    "dated": Dated,
    "snapshot": Snapshot,
    "reset": Reset,
    "full": Full,
}


def serve(controller: Watermark) -> None:
    operations = controller.operations()
    greeting: Message = {
        "protocol": 1,
        "operations": list(operations),
        "flags_reprocessing": controller.flags_reprocessing,
    }
    for line in sys.stdin:
        request = json.loads(line)
        op = request["op"]
        try:
            reply = greeting if op == "Hello" else operations[op](Step(request))
        except RefusalError as refusal:
            reply = {"state": request["state"], "error": str(refusal)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in VARIANTS:
        sys.exit(f"usage: correct.py {'|'.join(VARIANTS)}")
    serve(VARIANTS[sys.argv[1]]())
