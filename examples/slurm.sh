#!/bin/sh
# Builds tables as a Slurm job array, and merges the parts once every task has succeeded.
#
#   examples/slurm.sh SHARDS FOLDER RULES...
#   examples/slurm.sh 64 tables --piece knight -n 2000
#
# Every node must see FOLDER, any map or piece file, and the binary (TABLEWALK, or tablewalk on the
# PATH). CPUS and MEMORY are those of a task (1 and 4G); `tablewalk build --dry-run` says how much it needs.
# sbatch reads the rest from SBATCH_PARTITION, SBATCH_TIMELIMIT and so on. To retry after a failure, run
# the same line again: finished parts are kept.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER RULES..." >&2; exit 2; }
shards=$1 folder=$2
shift 2
binary=$(command -v "${TABLEWALK:-tablewalk}") || { echo "put tablewalk on the PATH, or set TABLEWALK" >&2; exit 1; }
mkdir -p "$folder/logs"

# Slurm's default limit on an array is 1,000 tasks. Past that, each task builds several shards.
tasks=$((shards < 1000 ? shards : 1000))
array=$(sbatch --parsable --job-name tablewalk --array "1-$tasks" --requeue --cpus-per-task "${CPUS:-1}" \
    --mem "${MEMORY:-4G}" --output "$folder/logs/shard-%a.log" --open-mode append \
    /dev/stdin "$shards" "$tasks" "$binary" build "$@" -o "$folder" <<'TASK'
#!/bin/sh
shards=$1 tasks=$2
shift 2
for shard in $(seq "$SLURM_ARRAY_TASK_ID" "$tasks" "$shards"); do
    "$@" --shard "$shard/$shards" --threads "$SLURM_CPUS_PER_TASK" || exit
done
TASK
)
array=${array%%;*}

merge=$(sbatch --parsable --job-name tablewalk-merge --dependency "afterok:$array" --kill-on-invalid-dep yes \
    --mem "${MEMORY:-4G}" --output "$folder/logs/merge.log" /dev/stdin "$binary" merge "$folder" <<'MERGE'
#!/bin/sh
exec "$@"
MERGE
)
echo "shards: job $array; merge: job ${merge%%;*}; logs: $folder/logs"
