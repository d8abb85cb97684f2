#!/usr/bin/env bash
# Every test. Whole gates run in the optimized build, and all else under the sanitizers.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build fuzz test
build release lsncheck
build sanitize
build fuzz

cd "$root"
jobs=$(nproc)
ctest --preset fuzz --parallel "$jobs"
ctest --preset release --parallel "$jobs" --label-regex long
ctest --preset sanitize --parallel "$jobs" --label-exclude long
