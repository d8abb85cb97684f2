#!/usr/bin/env bash
# Spreads one run over a Slurm job array, waits for it, and merges the results into one verdict.
#
#   slurm.sh SHARDS FOLDER check --seed 1 --cases 100000000 [-- CONTROLLER...]
#   slurm.sh SHARDS FOLDER fuzz --seed 1 --time 8h --out campaign
#
# LSNCHECK names the program. It and the working folder must be at the same path on every node. Set
# the partition and the time limit with sbatch's own variables, such as SBATCH_TIMELIMIT.
set -euo pipefail

shards=$1 folder=$2
shift 2

mkdir -p "$folder"
export LSNCHECK=${LSNCHECK:-lsncheck}
results=$(mktemp -d "$folder/run-XXXXXX")
echo "results go to $results" >&2

# A task that fails, or is killed, shows in what merge finds of its result.
sbatch --wait --job-name=lsncheck --array="1-$shards" --export=ALL \
  --output="$results/shard-%a.json" --error="$results/shard-%a.log" /dev/stdin "$@" >&2 <<'TASK' || true
#!/bin/sh
command=$1
shift
exec "$LSNCHECK" "$command" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --json "$@"
TASK
exec "$LSNCHECK" merge "$results"/shard-*.json
