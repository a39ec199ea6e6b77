# shellcheck shell=sh
# Becomes srun, with the arguments after the name of its job. The arena sends this to `sh -s`,
# here or through ssh. It is one block, so that the shell has read all of it before srun starts.
{
  job=$1
  shift

  # srun reads these as options. Inside another job they would make it a step of that job, with
  # that job's size. Others would label, redirect or multiply the worker's lines.
  inside=${SLURM_JOB_ID:-}
  for name in $(env | grep -oE '^(SLURM|SRUN|SQUEUE|SCANCEL)_[A-Z0-9_]+'); do
    case $name in
      SLURM_CONF* | SLURM_JWT | SLURM_CLUSTERS | SLURM_ACCOUNT | SLURM_PARTITION | SLURM_QOS | \
        SLURM_RESERVATION | SLURM_CONSTRAINT | SLURM_TIMELIMIT | SLURM_WCKEY) ;;
      SQUEUE_* | SCANCEL_* | SLURM_*IO | SLURM_STD*MODE | SLURM_NTASKS* | SLURM_NPROCS | SLURM_NNODES | \
        SLURM_JOB* | SLURM_IMMEDIATE | SLURM_SRUN_MULTI | *_CPUS_PER_TASK) unset "$name" ;;
      *) [ -z "$inside" ] || unset "$name" ;;
    esac
  done

  # While its job waits, srun neither says why nor notices that an ssh link has closed. This loop
  # does both. The controller serves a whole cluster, so it is asked ever more rarely.
  (
    trap '' PIPE HUP
    # An srun that is killed outright, or that hangs, leaves its job behind.
    trap 'scancel --quiet --name="$job" 2>/dev/null' EXIT
    trap exit TERM
    round=0 next=1 state=
    while kill -0 $$ 2>/dev/null; do
      sleep 1
      round=$((round + 1))
      if [ "$round" = "$next" ]; then
        state=$(timeout 5 squeue --noheader --all --name="$job" --format='congkak-job %t %r' 2>/dev/null)
        case $state in
          *'congkak-job R '*) ;;
          *) next=$((round < 100 ? round * 3 : round + 100)) ;;
        esac
      fi
      echo "$state" >&2 || kill $$
      state=
    done
  ) </dev/null >/dev/null &

  exec srun "$@"
}
