#!/usr/bin/env bash
# Spreads one run over GNU parallel's jobs, and merges their results into one verdict.
#
#   parallel.sh SHARDS FOLDER check --seed 1 --cases 10000000 [-- CONTROLLER...]
#   parallel.sh SHARDS FOLDER fuzz --seed 1 --time 8h --out campaign
#
# LSNCHECK names the program. For other machines that see the same folders, set GNU parallel's own
# options, as in PARALLEL='--sshloginfile hosts --workdir .'.
set -euo pipefail

shards=$1 folder=$2 command=$3
shift 3
lsncheck=${LSNCHECK:-lsncheck}

# A new folder, so that an earlier run's result cannot stand in for a shard that never starts.
mkdir -p "$folder"
results=$(mktemp -d "$folder/run-XXXXXX")
echo "results go to $results" >&2

shard_line() {
  printf '%q ' "$lsncheck" "$command" --shard "$1/$shards" --json "${@:2}"
  printf '>%q\n' "$results/shard-$1.json"
}

# A shard's exit status says nothing that its result does not, and the verdict is merge's.
for ((shard = 1; shard <= shards; shard++)); do shard_line "$shard" "$@"; done |
  PARALLEL_SHELL=bash parallel --will-cite || true
exec "$lsncheck" merge "$results"/shard-*.json
