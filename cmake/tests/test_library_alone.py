"""A project that takes only cdcstate, in each of the three ways, with each compiler."""

import json
import shlex
import shutil

import pytest
from building import ROOT, build, configure, install, run

EXAMPLE = ROOT / "examples/library"
PRINTED = "read 0x0000000000000000002B to 0x00000000000000000080\n"

each_compiler = pytest.mark.parametrize("compiler", ["g++-12", "clang++-19"])


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("prefix"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit, so that the test sees changes not yet committed."""
    folder = tmp_path_factory.mktemp("repository") / "lsncheck"
    left_out = shutil.ignore_patterns(".git", "build", "node_modules", "findings")
    shutil.copytree(ROOT, folder, ignore=left_out, symlinks=True)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=")
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=The working tree")
    return folder


def build_and_list_searches(source, folder, compiler, *options):
    """Gives what was looked for, other than by CMake's own set-up of the compiler and of git."""
    trace = folder.with_suffix(".trace")
    tracing = ("--trace-expand", "--trace-format=json-v1", f"--trace-redirect={trace}")
    configure(source, folder, f"-DCMAKE_CXX_COMPILER={compiler}", *tracing, *options)
    build(folder)
    calls = [json.loads(line) for line in trace.read_text().splitlines()[1:]]
    assert any(call["cmd"] == "project" for call in calls)
    return {
        call["args"][0]
        for call in calls
        if call["cmd"] == "find_package"
        or (call["cmd"].startswith("find_") and "/Modules/" not in call["file"])
    } - {"Git"}


@each_compiler
def test_find_package(prefix, tmp_path, compiler):
    folder = tmp_path / "build"
    searches = build_and_list_searches(EXAMPLE, folder, compiler, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert searches == {"cdcstate"}
    assert run(folder / "next_range").endswith(PRINTED)


@each_compiler
def test_fetch_content(repository, tmp_path, compiler):
    folder = tmp_path / "build"
    url = f"-DLSNCHECK_REPOSITORY={repository.as_uri()}"
    assert build_and_list_searches(EXAMPLE, folder, compiler, url) == set()
    assert run(folder / "next_range").endswith(PRINTED)
    assert [path.name for path in folder.rglob("*.a")] == ["libcdcstate.a"]
    run("cmake", "--install", folder, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


@each_compiler
def test_pkg_config(prefix, tmp_path, compiler):
    # In place of the usual folders, so that any other package that it required would be missing.
    [file] = prefix.rglob("cdcstate.pc")
    query = ("pkg-config", "--static", "--cflags", "--libs", "cdcstate")
    flags = shlex.split(run(*query, PKG_CONFIG_LIBDIR=file.parent, PKG_CONFIG_PATH=""))
    assert [flag for flag in flags if flag.startswith("-l")] == ["-lcdcstate"]
    run(compiler, "-std=c++23", EXAMPLE / "next_range.cpp", *flags, "-o", tmp_path / "next_range")
    assert run(tmp_path / "next_range").endswith(PRINTED)


def test_the_library_builds_and_installs_without_the_harness(tmp_path):
    folder, prefix = tmp_path / "library", tmp_path / "prefix"
    assert build_and_list_searches(ROOT, folder, "g++-12", "-DLSNCHECK_HARNESS=OFF") == set()
    run("cmake", "--install", folder, "--prefix", prefix)
    assert not (prefix / "bin").exists()
    build_and_list_searches(EXAMPLE, tmp_path / "user", "g++-12", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(tmp_path / "user/next_range").endswith(PRINTED)
