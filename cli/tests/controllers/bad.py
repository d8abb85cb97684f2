"""Controllers that misbehave, one way each: bad.py WAY. All but the first few greet properly."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

WAY = sys.argv[1]
HOSTILE = '<img src=x onerror="document.title=1">]]>&\x1b[2J\x00\u202e'
READINGS = ["log_lsn", "max_lsn", "min_lsn"]
GREETING = {"protocol": 1, "operations": ["GetProcessingRange", "MarkProcessedRange"]}


if WAY == "refuses-resets":
    GREETING["operations"].append("ResetCdcState")


def send(data):
    sys.stdout.buffer.write(data if isinstance(data, bytes) else json.dumps(data).encode() + b"\n")
    if WAY != "never-flushes":
        sys.stdout.buffer.flush()


def watermark(request):
    if request["op"] == "MarkProcessedRange":
        return {"state": request["range"]["to"] if request["range"] else request["state"]}
    start = int(request["state"], 16) + 1 if request["state"] else int(request["min_lsn"], 16)
    end = request["max_lsn"]
    has_news = end is not None and start <= int(end, 16)
    return {
        "state": request["state"],
        "range": {"from": hex(start), "to": end} if has_news else None,
    }


def answer(request, number):
    match WAY:
        case "exits":
            print("the database went away", file=sys.stderr)
            sys.exit(3)
        case "hangs":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path("pids").write_text(f"{os.getpid()} {child.pid}")
            time.sleep(600)
        case "logs":
            send(b"INFO handling a request\n")
        case "bad-json":
            return b'{"state": "",\n'
        case "bad-utf8":
            return b'{"state": "\xff"}\n'
        case "huge-line":
            for _ in range(100):
                send(b"x" * 1_000_000)
        case "deep":
            return b"[" * 500_000 + b"\n"
        case "bad-lsn":
            return {"state": "", "range": {"from": "0xZZ", "to": "1"}}
        case "floods":
            while True:
                sys.stderr.write("x" * 65536)
        case "answers-twice":
            return (json.dumps(watermark(request)) + "\n").encode() * 2
        case "refuses":
            return {"state": HOSTILE, "error": HOSTILE}
        case "refuses-resets" if request["op"] == "ResetCdcState":
            return {"state": request["state"], "error": "not written yet"}
        case "refuses-zero" if any(int(request[key] or "1", 16) == 0 for key in READINGS):
            return {"state": request["state"], "error": "wrong capture instance"}
        case "refuses-in-december" if request["now"][5:7] == "12":
            return {"state": request["state"], "error": "month out of range"}
        case "idle-then-dead":
            if number == 30_000 or Path("dead").exists():
                Path("dead").touch()
                sys.exit(3)
            return {"state": ""}
        case "idle":
            return {"state": ""}
        case "flaky" if random.random() < 0.002:
            return {"state": request["state"], "error": "a passing glitch"}
        case "idle-and-busy":
            if number == 30_000:
                Path("busy").touch()
            return {"state": ""}
        case "chatty":
            print("handling", request, file=sys.stderr)
    return watermark(request)


if WAY == "never-reads":
    time.sleep(600)
for number, line in enumerate(sys.stdin):
    request = json.loads(line)
    send(GREETING if request["op"] == "Hello" else answer(request, number))
