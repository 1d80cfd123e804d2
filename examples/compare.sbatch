#!/bin/bash
# Runs one comparison as a Slurm job array, with one shard for each task.
#
#   sbatch --array=1-8 compare.sbatch statewalk tiles compare tiles.txt --timeout 60
#
# Submit the same line again to finish whatever a time limit or a lost node left undone.
#SBATCH --job-name=statewalk
#SBATCH --cpus-per-task=1
#SBATCH --mem=4G
#SBATCH --time=04:00:00
#SBATCH --output=shard-%a.log
set -euo pipefail

shards=${SLURM_ARRAY_TASK_COUNT:?submit it with --array=1-N}
if ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != shards)); then
    echo "submit it with --array=1-N" >&2
    exit 2
fi

# Slurm says how much memory the task has in one of two ways, or not at all for --mem=0.
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * ${SLURM_CPUS_ON_NODE:-${SLURM_CPUS_PER_TASK:-1}}))}
if ((megabytes > 0)); then
    # A search gets three quarters, which leaves room for the rest of the process.
    set -- "$@" --max-memory "$((megabytes * 3 / 4))M"
fi

exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "shard-$SLURM_ARRAY_TASK_ID.jsonl" --resume
