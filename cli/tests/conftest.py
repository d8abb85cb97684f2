"""Runs the built command, named by LSNCHECK, as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ["LSNCHECK"]

# A sanitizer's report must never look like one of the command's own exit statuses.
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"
os.environ.pop("LSNCHECK_PROGRAM", None)


@pytest.fixture
def lsncheck(tmp_path):
    """Calls the command in an empty folder, and asserts its exit status."""

    def call(*arguments, status=0, stdin=""):
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert result.returncode == status, result.stdout[-4000:] + result.stderr[-4000:]
        return result

    return call
