#!/usr/bin/env bash
# The formatters, linters and type checkers, and the g++ build, all with warnings as errors.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build fuzz lint
cd "$root"

# on_files PATTERN COMMAND... runs the command on the project's files that match.
on_files() {
  git ls-files --cached --others --exclude-standard -z | grep -zE "$1" | xargs -0 "${@:2}"
}

# Debian 12 has no ruff.
PATH=$PATH:$root/build/ruff/bin
if ! command -v ruff >/dev/null; then
  command -v micromamba >/dev/null || give_up "install ruff, or micromamba to fetch it"
  micromamba create --yes --quiet --prefix "$root/build/ruff" --channel conda-forge ruff ||
    give_up "micromamba could not fetch ruff from conda-forge"
fi

on_files '\.(c|cpp|h|hpp)$' clang-format-19 --dry-run --Werror
on_files '\.sh$|^run$|^\.ci/run$' shellcheck --external-sources
ruff check --quiet
ruff format --check --quiet
on_files '^(diagnose/audit|examples|fuzz|scripts)/[^/]*\.py$' mypy
(cd examples && npm ci --loglevel=error && npm run --silent lint)

build gcc
build release lsncheck
build fuzz

on_files '\.(c|cpp)$' -n 1 -P "$(nproc)" scripts/tidy.sh
echo "lint: clean"
