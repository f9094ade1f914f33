#!/bin/bash
# One campaign on many nodes, through a folder that they share. Its arguments go to `gridfuzz fuzz`:
#
#   sbatch --wait --array=1-64 campaign.sbatch life.json --dir /shared/campaign
#
# Set GRIDFUZZ to the program's path if it is not on the PATH. A task exits 1 if there are findings.
#SBATCH --job-name=gridfuzz
#SBATCH --array=1-4
#SBATCH --time=08:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

# Slurm gives the time left as [[DAYS-]HOURS:]MINUTES:SECONDS, or a word if there is no limit.
left=$(squeue --noheader --format=%L --jobs="${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID") || exit 2
time=forever
if [[ $left =~ ^(([0-9]+)-)?(([0-9]+):)?([0-9]+):([0-9]+)$ ]]; then
    part=("${BASH_REMATCH[@]}")
    seconds=$((((10#0${part[2]} * 24 + 10#0${part[4]}) * 60 + 10#${part[5]}) * 60 + 10#${part[6]}))
    # What is kept back is for the last shrinking and the report.
    time=$((seconds > 600 ? seconds - 300 : seconds / 2 + 1))s
fi

# A requeued task keeps its name, and so resumes its counts. SIGTERM ends the run in order.
exec "${GRIDFUZZ:-gridfuzz}" fuzz --time "$time" --jobs "$SLURM_CPUS_ON_NODE" \
    --machine "job-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID" "$@"
