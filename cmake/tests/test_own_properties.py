"""The example of a team's own property, built against an installation."""

import re

import pytest
from building import ROOT, build, configure, install, run


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("prefix"))


def build_example(prefix, folder, *options):
    source = prefix / "share/doc/lsncheck/examples/properties"
    configure(source, folder, f"-DCMAKE_PREFIX_PATH={prefix}", *options)
    build(folder)
    return ("ctest", "--test-dir", folder, "--no-tests=error", "--verbose")


def test_the_example_passes_beside_a_header_with_one_of_our_names(prefix, tmp_path):
    (tmp_path / "core").mkdir()
    (tmp_path / "core/lsn.hpp").write_text("#error this is the team's own header")
    options = ("-DCMAKE_CXX_COMPILER=g++-12", f"-DCMAKE_CXX_FLAGS=-I{tmp_path}")
    assert "[  PASSED  ] 2 tests" in run(*build_example(prefix, tmp_path / "build", *options))


def test_the_mistake_gives_the_shrunk_timeline_that_the_manual_shows(prefix, tmp_path):
    ctest = build_example(prefix, tmp_path, "-DCMAKE_CXX_COMPILER=clang++-19", "-DMISTAKE=ON")
    printed = re.sub(r"(?m)^\d+: ", "", run(*ctest, status=None))
    manual = (ROOT / "docs/your-properties.md").read_text()
    shown = re.search(r"```text\n(.*?)```", manual, re.S)[1]
    assert "GetProcessingRange" in shown
    assert [part for part in shown.split("...\n") if part not in printed] == []
