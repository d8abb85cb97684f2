"""lsncheck_add_tests, from other projects: on the example, and on copies of it that are wrong."""

import re
import shlex
import shutil

import pytest
from building import BUILD, CLANG, GCC, ROOT, build, configure, install, run

EXAMPLE = ROOT / "examples/adapter"
CODEC_TESTS = {"replay", "gate.codec", "fuzz.codec", "fuzz.state"}
MACHINE_TESTS = {"replay", "gate.machine", "fuzz.step", "fuzz.world"}
SHORT = "CASES 5000 FUZZ_RUNS 1000"
VARIED = f'SOURCES "{ROOT}/adapter/tests/varied_adapter.cpp" codec.c machine.c {SHORT}'
VARIED += " INCLUDE_DIRECTORIES ."


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("prefix"))


@pytest.fixture(scope="module")
def installed(prefix):
    return f"-DCMAKE_PREFIX_PATH={prefix}"


def replace(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1, old
    file.write_text(text.replace(old, new))


def copy_example(folder, *calls):
    """A copy of the example that makes these calls of lsncheck_add_tests, if any are given."""
    source = shutil.copytree(EXAMPLE, folder / "my code", ignore=shutil.ignore_patterns("build"))
    if calls:
        own_call = (source / "CMakeLists.txt").read_text().splitlines()[-1]
        lines = "\n".join(f"lsncheck_add_tests({call})" for call in calls)
        replace(source / "CMakeLists.txt", own_call, lines)
    return source


def ctest(folder, test, passes=True, **variables):
    words = ("ctest", "--test-dir", folder, "--no-tests=error", "--verbose", "-R", test)
    return re.sub(r"(?m)^\d+: ", "", run(*words, status=0 if passes else None, **variables))


def registered(folder, name):
    return set(re.findall(rf"#\d+: {name}\.(\S+)", run("ctest", "--test-dir", folder, "-N")))


def replay_command(output):
    """The first that the output gives, which must name a saved trace."""
    program, trace = shlex.split(re.search(r"replay: +(.*\.trace'?)$", output, re.MULTILINE)[1])
    return program, trace


@pytest.fixture(scope="module")
def example(installed, tmp_path_factory):
    """The example as it is, against the installed package, but for shorter runs."""
    folder = tmp_path_factory.mktemp("example")
    source = copy_example(folder)
    replace(source / "CMakeLists.txt", "machine.c)", f"machine.c {SHORT})")
    configure(source, folder / "build", *CLANG, installed, "-DCMAKE_C_STANDARD=99")
    build(folder / "build")
    return folder / "build"


@pytest.fixture(scope="module")
def planted(installed, tmp_path_factory):
    """A copy with a dropped carry and a 24th hour, against the build folder."""
    folder = tmp_path_factory.mktemp("planted")
    sources = "SOURCES adapter.c codec.c machine.c"
    source = copy_example(folder, f"controller CODEC MACHINE {sources} CASES 5000 CORPUS kept")
    shutil.copytree(ROOT / "corpus/scenarios", source / "kept")
    replace(
        source / "machine.c", "if (sum >= 0 && sum <= UINT8_MAX) return", "if (sum >= 0) return"
    )
    replace(source / "codec.c", "0, 23)", "0, 24)")
    configure(source, folder / "build", *CLANG, f"-Dlsncheck_DIR={BUILD}")
    build(folder / "build", *(f"controller_{p}" for p in ("gate", "replay", "fuzz_world")))
    return folder / "build"


@pytest.fixture(scope="module")
def varied(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("varied")
    source = copy_example(folder, f"reader CODEC {VARIED}", f"stepper MACHINE {VARIED}")
    configure(source, folder / "build", *CLANG, installed, "-DCMAKE_CXX_STANDARD=11")
    build(folder / "build")
    return folder / "build"


def test_the_example_passes_all_seven_tests(example):
    assert registered(example, "controller") == CODEC_TESTS | MACHINE_TESTS
    output = ctest(example, "controller")
    assert output.count("PASS: controller's codec") == 2
    assert output.count("PASS: controller's machine") == 2
    assert "5,000 traces" in output and "5,000 strings" in output
    covered = re.findall(r"#1000\s+DONE\s+cov: (\d+)", output)
    assert len(covered) == 4 and min(map(int, covered)) > 100


@pytest.mark.parametrize(
    ("test", "violated"),
    [
        ("gate.machine", "controller's machine violates .*no-repeated-range"),
        ("fuzz.world", "controller's machine violates .*agreement"),
        ("gate.codec", "controller's codec violates codec-agreement"),
    ],
)
def test_a_planted_bug_is_shown_saved_and_replayed(planted, example, test, violated):
    output = ctest(planted, test, passes=False)
    assert re.search(f"FAIL: {violated}", output)
    assert re.search(r"^ +\d+  \S.*<- ", output, re.MULTILINE), "no timeline"
    program, trace = replay_command(output)
    assert "FAIL: controller's" in run(program, trace, status=1)
    assert "PASS: controller's" in run(example / "controller.lsncheck/replay", trace)


def test_a_trace_kept_in_the_projects_corpus_fails_its_replay(planted):
    _, trace = replay_command(ctest(planted, "gate.machine", passes=False))
    shutil.copy(trace, planted.parent / "my code/kept/carry.trace")
    assert "kept/carry.trace" in ctest(planted, "replay", passes=False)


def test_the_installed_program_runs_a_campaign_on_the_targets(prefix, planted, varied, tmp_path):
    campaign = (prefix / "bin/lsncheck", "fuzz", "--seed=1", "--runs=500", "--targets")
    reader, controller = varied / "reader.lsncheck", planted / "controller.lsncheck"
    output = run(*campaign, reader, "--out", tmp_path / "reader", VARY="no-machine")
    assert "reader's codec" in output
    run(*campaign, controller, "world", "--out", tmp_path / "planted", status=1)
    trace = next((tmp_path / "planted").rglob("*.trace"))
    assert "FAIL: controller's machine" in run(controller / "replay", trace, status=1)
    assert len([line for line in trace.read_text().splitlines() if line[0] != "#"]) <= 8, "unshrunk"


def test_a_trace_that_needs_a_missing_operation_is_skipped_in_the_targets(prefix, varied, tmp_path):
    (tmp_path / "load.trace").write_text("lsncheck-trace 1\nload-start\nexpect state ILSTART\n")
    (tmp_path / "reset.trace").write_text("lsncheck-trace 1\nreset\nexpect state TFEND\n")
    replay = (prefix / "bin/lsncheck", "fuzz", "--replay", tmp_path, "--targets")
    output = run(*replay, varied / "stepper.lsncheck", VARY="no-codec conform no-load")
    assert "load.trace: it needs MarkInitialLoadStart" in output and "1 case in" in output


def test_only_the_tests_that_apply_are_registered(varied):
    assert registered(varied, "reader") == CODEC_TESTS
    assert registered(varied, "stepper") == MACHINE_TESTS


def test_conform_allows_other_words_and_fewer_operations(varied):
    ctest(varied, "reader", VARY="no-machine conform own-words")
    output = ctest(varied, "stepper", VARY="no-codec conform own-words no-load")
    assert "packages: update runs, snapshot and quiet loads, resets" in output


@pytest.mark.parametrize(
    ("test", "vary", "said"),
    [
        ("reader.gate", "own-words", "unreadable at offset 0"),
        ("reader.gate", "conform lenient", "codec-agreement"),
        ("reader.gate", "conform no-time", "ts is out of range"),
        ("reader.fuzz.codec", "over-read", "heap-buffer-overflow"),
        ("reader.fuzz.state", "conform lenient", "FAIL: reader's codec violates"),
        ("stepper.gate", "own-words", "departs from rule"),
        ("stepper.gate", "conform unflagged", "duplicates-flagged"),
        ("stepper.fuzz.step", "conform half-range", "departs from rule"),
        ("stepper.gate", "exit", "did not return"),
        ("stepper.gate", "throw", "did not return"),
        ("stepper.gate", "loop", "s of processor time"),
        ("stepper.gate", "signal", "did not return"),
        ("stepper.fuzz.world", "signal", "did not return"),
    ],
)
def test_a_failure_of_any_kind_leaves_a_trace_that_fails_again(varied, test, vary, said):
    other_part = "no-machine" if test.startswith("reader") else "no-codec"
    output = ctest(varied, test, passes=False, VARY=f"{other_part} {vary}")
    assert said in output
    command = replay_command(output)
    assert said in run(*command, status=1, VARY=f"{other_part} {vary}")
    run(*command, VARY=other_part)


@pytest.mark.parametrize(
    ("name", "vary", "said"),
    [
        ("reader", "", "give MACHINE"),
        ("stepper", "", "give CODEC"),
        ("reader", "no-codec no-machine", "set codec.parse"),
        ("stepper", "no-codec no-machine", "set machine.step"),
        ("stepper", "no-codec no-comparison", "set machine.comparison"),
        ("stepper", "no-codec conform no-mark", "offer GetProcessingRange and"),
        ("stepper", "no-codec conform half-load", "or neither"),
        ("stepper", "no-codec no-load", "all six"),
    ],
)
def test_a_wrong_description_fails_every_test(varied, name, vary, said):
    output = ctest(varied, name, passes=False, VARY=vary)
    assert "4 tests failed out of 4" in output
    assert output.count(said) >= 4


def test_nothing_passes_empty(varied, tmp_path):
    reader, stepper = varied / "reader.lsncheck", varied / "stepper.lsncheck"
    for folder, vary, paths, said in [
        (reader, "no-machine", ROOT / "corpus/world", "no file was run"),
        (stepper, "no-codec", ROOT / "corpus/codec", "no file was run"),
        (stepper, "no-codec", tmp_path, "holds no file"),
    ]:
        assert said in run(folder / "replay", paths, status=2, VARY=vary)
    assert "no test was run" in run(reader / "gate", "--gtest_filter=gate.machine", status=2)


def test_gcc_runs_the_gate_and_replay_and_too_few_cases_do_not_pass(installed, tmp_path):
    call = "controller CODEC MACHINE SOURCES adapter.c codec.c machine.c CASES 3 NO_FUZZ"
    configure(copy_example(tmp_path, call), tmp_path / "build", *GCC, installed)
    build(tmp_path / "build")
    assert registered(tmp_path / "build", "controller") == {"replay", "gate.codec", "gate.machine"}
    ctest(tmp_path / "build", "replay")
    output = ctest(tmp_path / "build", "gate", passes=False)
    assert output.count("INCONCLUSIVE") == output.count("too few") == 2


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("controller SOURCES codec.c", "with CODEC, MACHINE or both"),
        ("controller CODEC", "SOURCES must name"),
        ("controller CODEC MACHIN SOURCES codec.c", "unknown arguments: MACHIN"),
        ("controller CODEC SOURCES codec.c FUZZ_RUNS 0", "FUZZ_RUNS must be a whole number"),
        ("controller CODEC SOURCES codec.c", "Use Clang, or add NO_FUZZ"),
    ],
)
def test_a_call_that_would_test_too_little_is_refused(installed, tmp_path, call, said):
    output = configure(copy_example(tmp_path, call), tmp_path / "build", *GCC, installed, status=1)
    assert said in " ".join(output.split())


def test_a_checkout_serves_as_a_subdirectory(tmp_path):
    # Linking would compile the harness a second time; `planted` links a checkout's own build.
    configure(EXAMPLE, tmp_path, *CLANG, f"-DLSNCHECK_CHECKOUT={ROOT}")
    assert registered(tmp_path, "controller") == CODEC_TESTS | MACHINE_TESTS
    commands = run("ninja", "-C", tmp_path, "-t", "commands", "controller_fuzz_world").splitlines()
    [compiling] = [line for line in commands if line.endswith(f"-c {EXAMPLE}/machine.c")]
    assert "-fsanitize=fuzzer-no-link" in compiling and "-fsanitize=address" in compiling
    assert "liblsncheck_fuzz_entry.a" in commands[-1]
