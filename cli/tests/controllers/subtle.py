"""Wrong controllers that are right in short, quiet and ordinary traces. Each must be caught.

Usage: subtle.py MISTAKE [N]
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from correct import Full, RefusalError, Snapshot, Watermark, serve

N = int(sys.argv[2]) if len(sys.argv) > 2 and sys.argv[2].isdigit() else 0


class WaitsForQuiet(Watermark):
    """Reads nothing while `log` is above `max`."""

    def get_range(self, step):
        return super().get_range(step) if step.log == step.max else {"state": step.state}


class RefusesOldSnapshot(Snapshot):
    def start_cdc(self, step):
        if step.snapshot is not None and step.snapshot < step.log:
            raise RefusalError("the snapshot is out of date")
        return super().start_cdc(step)


class RefusesBusyLoad(Full):
    def operations(self):
        return super().operations() | {
            "MarkInitialLoadStart": lambda step: self.store(step.log),
            "MarkInitialLoadEnd": self.end_load,
        }

    def end_load(self, step):
        if self.last(step) != step.log:
            raise RefusalError("someone wrote during the load")
        return {"state": step.state}


class SignedBit(Watermark):
    """Takes bit N for a sign, as a comparison of signed parts or bytes does."""

    def get_range(self, step):
        if step.max is not None and step.max ^ 1 << N <= self.last(step) ^ 1 << N:
            return {"state": step.state}
        return super().get_range(step)


class Remembering(Watermark):
    """Keeps a memo beside its position, and skips to `max` when `skips` says so."""

    def decode(self, state):
        return json.loads(state)["last"]

    def get_range(self, step):
        memo = json.loads(step.state) if step.state else {"failed": 0, "marked": 0, "idle": 0}
        if self.skips(memo, step) and "last" in memo:
            memo["last"] = max(memo["last"], step.max or 0)
        memo.setdefault("last", step.min - 1)
        step.state = json.dumps(memo)
        reply = super().get_range(step)
        memo["idle"] = 0 if "range" in reply else memo["idle"] + 1
        memo["failed"] += 1
        memo["opened"] = step.now
        return reply | {"state": json.dumps(memo)}

    def mark_range(self, step):
        memo = json.loads(step.state)
        memo |= {"last": step.range_end or memo["last"], "failed": 0, "marked": memo["marked"] + 1}
        return {"state": json.dumps(memo)}


class GivesUp(Remembering):
    def skips(self, memo, step):
        return memo["failed"] >= N


class SkipsEveryNth(Remembering):
    def skips(self, memo, step):
        return memo["marked"] % N == N - 1


class SkipsAfterIdling(Remembering):
    def skips(self, memo, step):
        return memo["idle"] >= N


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


class SkipsAfterGap(Remembering):
    """Skips if this run opens from N to 2N milliseconds after the last."""

    def skips(self, memo, step):
        gap = utc(step.now) - utc(memo.get("opened", step.now))
        return N <= gap / timedelta(milliseconds=1) <= 2 * N


class TrustsLocalTime(Remembering):
    """Skips if time went forward and the local clock, in the zone that is named, went back."""

    def skips(self, memo, step):
        before, now = utc(memo.get("opened", step.now)), utc(step.now)
        zone = ZoneInfo(sys.argv[2])
        return now > before and now.astimezone(zone) < before.astimezone(zone)


MISTAKES = {
    "waits-for-quiet": WaitsForQuiet,
    "refuses-old-snapshot": RefusesOldSnapshot,
    "refuses-busy-load": RefusesBusyLoad,
    "signed-bit": SignedBit,
    "gives-up": GivesUp,
    "skips-every-nth": SkipsEveryNth,
    "skips-after-idling": SkipsAfterIdling,
    "skips-after-gap": SkipsAfterGap,
    "trusts-local-time": TrustsLocalTime,
}

if __name__ == "__main__":
    serve(MISTAKES[sys.argv[1]]())
