#!/bin/sh
# Builds tables as a Slurm job array, and merges the parts once every task has succeeded.
#
#   examples/slurm.sh SHARDS FOLDER RULES...
#   examples/slurm.sh 64 tables --piece knight -n 2000
#
# Every node must see FOLDER, any map or piece file, and the binary (TABLEWALK, or tablewalk on the
# PATH). CPUS sets the cores of a task; sbatch reads the rest from SBATCH_PARTITION, SBATCH_TIMELIMIT
# and so on. To retry after a failure, run the same line again: finished parts are kept.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER RULES..." >&2; exit 2; }
shards=$1 folder=$2
shift 2
binary=$(command -v "${TABLEWALK:-tablewalk}") || { echo "put tablewalk on the PATH, or set TABLEWALK" >&2; exit 1; }
mkdir -p "$folder/logs"

array=$(sbatch --parsable --job-name tablewalk --array "1-$shards" --requeue --cpus-per-task "${CPUS:-1}" \
    --output "$folder/logs/shard-%a.log" --open-mode append /dev/stdin "$binary" build "$@" -o "$folder" <<'TASK'
#!/bin/sh
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --threads "$SLURM_CPUS_PER_TASK"
TASK
)
array=${array%%;*}

merge=$(sbatch --parsable --job-name tablewalk-merge --dependency "afterok:$array" --kill-on-invalid-dep yes \
    --output "$folder/logs/merge.log" /dev/stdin "$binary" merge "$folder" <<'MERGE'
#!/bin/sh
exec "$@"
MERGE
)
echo "shards: job $array; merge: job ${merge%%;*}; logs: $folder/logs"
