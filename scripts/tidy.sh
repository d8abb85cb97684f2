#!/usr/bin/env bash
# Runs clang-tidy on one file, with the flags of the first build that compiles it.
set -euo pipefail

for folder in build/release build/fuzz; do
  if grep -qF "/$1\"" "$folder/compile_commands.json"; then
    clang-tidy-19 --quiet -p "$folder" "$1" 2>&1 | { grep -v 'warnings\? generated' || true; }
    exit
  fi
done
echo "$1 is in no build, and so cannot be linted" >&2
exit 1
