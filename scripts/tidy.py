"""Runs clang-tidy on all that some builds compile, and remembers by content what was clean.

Usage: tidy.py BUILD... < FILES

FILES are the sources and headers that must be checked, with a NUL after each. One that no build
compiles or includes is an error. A unit that several builds have is checked in the first.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONFIGURATION = ROOT / ".clang-tidy"
# Named, since the build folder that holds the unified sources may lie anywhere.
TIDY = ["clang-tidy-19", "--quiet", f"--config-file={CONFIGURATION}"]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lsncheck/tidy"


@dataclass
class Unit:
    """One file that is given to the compiler, and every file that the compiler then reads."""

    source: Path
    flags: list[str]
    folder: Path
    inputs: list[Path]


def read_unit(entry: dict[str, str]) -> Unit:
    words = shlex.split(entry["command"])
    # Without its precompiled header, so that the list of inputs is whole.
    for option in ("-o", "-c", "-include-pch"):
        if option in words:
            del words[words.index(option) : words.index(option) + 2]
    flags, folder, source = words[1:], Path(entry["directory"]), Path(entry["file"])
    rule = subprocess.check_output([*words, source, "-M", "-MT", "unit"], cwd=folder, text=True)
    names = shlex.split(rule.replace("\\\n", " "))[1:]
    return Unit(source, flags, folder, [(folder / name).resolve() for name in names])


def units_of(builds: list[Path], pool: ThreadPoolExecutor) -> list[Unit]:
    entries: dict[str, dict[str, str]] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            entries.setdefault(entry["file"].removeprefix(f"{build}/"), entry)
    return list(pool.map(read_unit, entries.values()))


@cache
def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def tool_version() -> str:
    return subprocess.check_output([TIDY[0], "--version"], text=True)


def key_of(unit: Unit) -> str:
    """Differs if anything does that clang-tidy's result depends on, but for the checkout's path."""
    files = [Path(__file__).resolve(), CONFIGURATION, *unit.inputs]
    lines = [tool_version(), *unit.flags, *(f"{file} {digest_of(file)}" for file in files)]
    return hashlib.sha256("\n".join(lines).replace(str(ROOT), "").encode()).hexdigest()


def is_clean(unit: Unit) -> bool:
    key = key_of(unit)
    command = [*TIDY, str(unit.source), "--", *unit.flags]
    result = subprocess.run(
        command, cwd=unit.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    print(re.sub(r"(?m)^\d+ warnings? generated\.\n", "", result.stdout), end="", flush=True)
    if result.returncode == 0:
        (CACHE / key).touch()
    return result.returncode == 0


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.stdin.read().split("\0") if name}
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        units = units_of([Path(name).resolve() for name in sys.argv[1:]], pool)
        unchecked = wanted.difference(*(unit.inputs for unit in units))
        for file in sorted(unchecked):
            print(f"{file} is in no build, and so cannot be linted", file=sys.stderr)
        changed = [unit for unit in units if not (CACHE / key_of(unit)).exists()]
        # The largest first, so that no core waits long at the end.
        changed.sort(key=lambda unit: -len(unit.inputs))
        failures = list(pool.map(is_clean, changed)).count(False)
    print(f"clang-tidy: {len(units)} units, {len(changed)} changed, {failures} with findings")
    return 1 if failures or unchecked or not wanted else 0


if __name__ == "__main__":
    sys.exit(main())
