"""Runs the built command, named by LSNCHECK, as a user would."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ["LSNCHECK"]
CHROMIUM_FLAGS = [
    "--headless",
    "--window-size=1400,1000",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# A sanitizer's report must never look like one of the command's own exit statuses.
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"
os.environ.pop("LSNCHECK_PROGRAM", None)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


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


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as browser:
        yield browser


@pytest.fixture
def browse(chromium, tmp_path):
    """Opens a page that the command wrote."""

    def load(name):
        chromium.get((tmp_path / name).as_uri())
        return chromium

    return load
