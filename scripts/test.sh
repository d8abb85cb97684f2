#!/usr/bin/env bash
# Every test. Whole gates and the proof's searches run in the optimized build, and all else under
# the sanitizers.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build fuzz prove test
build release lsncheck lsncheck-prove proof_test
build sanitize all proof_test
build fuzz

cd "$root"
jobs=$(nproc)
searches='^proof\.Proof/EachWrongRule'
build/release/lsncheck-prove
ctest --preset release --parallel "$jobs" --tests-regex "$searches"
ctest --preset fuzz --parallel "$jobs"
ctest --preset release --parallel "$jobs" --label-regex long
ctest --preset sanitize --parallel "$jobs" --label-exclude long --exclude-regex "$searches"
