#!/usr/bin/env bash
# What the corpus alone reaches of the model and the library, by llvm-cov.
#
#   ./run coverage [PATH...]   other files or folders in place of the corpus
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build fuzz
build coverage lsncheck

folder=$root/build/coverage
rm -rf "$folder/corpus.profraw" "$folder/html"
status=0
LLVM_PROFILE_FILE=$folder/corpus.profraw "$folder/lsncheck" replay "$@" >&2 || status=$?
[ "$status" -le 1 ] || exit "$status"
llvm-profdata-19 merge -o "$folder/corpus.profdata" "$folder/corpus.profraw"

measured=("$folder/lsncheck" -instr-profile="$folder/corpus.profdata" "$root/model" "$root/impl")
llvm-cov-19 report -show-region-summary=false "${measured[@]}"
llvm-cov-19 show -format=html -show-branches=count -output-dir="$folder/html" "${measured[@]}"
echo "line by line: $folder/html/index.html"
exit "$status"
