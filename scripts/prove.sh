#!/usr/bin/env bash
# The proof by induction. docs/proof.md has its arguments.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build prove
build release lsncheck-prove
exec "$root/build/release/lsncheck-prove" "$@"
