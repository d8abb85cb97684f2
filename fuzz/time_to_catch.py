"""Measures what the mutators are worth against the planted faults.

    lsncheck faults --list | python3 fuzz/time_to_catch.py build/fuzz/fuzz TARGET SEEDS RUNS

Each trial starts from an empty corpus. One that misses counts with all that it spent.
"""

import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# The kinds of fault that a target can see, and its longest input.
TARGETS = {
    "codec": ({"codec", "memory"}, 1100),
    "step": ({"harmful", "conformance"}, 1200),
    "world": ({"harmful"}, 1024),
}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def trial(command: list[str], switches: dict[str, str]) -> tuple[bool, int, float]:
    """Whether the fault was caught, and in how many executions and seconds."""
    before = processor_seconds()
    with tempfile.TemporaryDirectory() as scratch:
        result = subprocess.run(
            command, env=os.environ | switches, cwd=scratch, capture_output=True
        )
    executions = re.search(rb"stat::number_of_executed_units: (\d+)", result.stderr)
    if not executions:
        sys.exit(result.stderr.decode(errors="replace"))
    return result.returncode != 0, int(executions[1]), processor_seconds() - before


def main() -> None:
    folder, target, seeds, runs = sys.argv[1:]
    kinds, size_max = TARGETS[target]
    faults = [words[0] for words in map(str.split, sys.stdin) if words[1] in kinds]
    program = Path(folder, f"fuzz_{target}").resolve()
    command = [str(program), f"-runs={runs}", f"-max_len={size_max}", "-len_control=0"]
    command += ["-print_final_stats=1", "-print_funcs=0"]
    if (dictionary := program.with_suffix(".dict")).exists():
        command.append(f"-dict={dictionary}")
    print(f"{target}: {len(faults)} faults, {seeds} seeds, at most {runs} executions each")
    for without in ("", "1"):
        switches = {
            "ASAN_OPTIONS": "symbolize=0",
            "LSNCHECK_FUZZ_PLAIN": without,
            # With agreement, the world's first few inputs catch nearly everything.
            "LSNCHECK_FUZZ_INVARIANTS": "1" if target == "world" else "",
        }
        trials = [
            trial([*command, f"-seed={seed + 1}"], switches | {"LSNCHECK_FUZZ_FAULT": fault})
            for fault in faults
            for seed in range(int(seeds))
        ]
        caught, executions, seconds = zip(*trials, strict=True)
        print(
            f"{'without' if without else 'with'} the mutator: {sum(caught)}/{len(trials)} caught,"
            f" {sum(executions)} executions (median {statistics.median(executions):.0f}),"
            f" {sum(seconds):.1f} CPU seconds",
            flush=True,
        )


if __name__ == "__main__":
    main()
