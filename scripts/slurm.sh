#!/bin/sh
# Runs a command beside a private one-node Slurm cluster on loopback, and stops
# the cluster afterwards. With no command, it runs the bench's Slurm tests.
#
#   scripts/slurm.sh
#   scripts/slurm.sh go run ./cmd/bench run --nodes 20000 --launcher 'srun -N1 -n1 --mem=2G' --jobs 4
#
# It needs Debian's slurmctld, slurmd, slurm-client and munge, and uses neither
# their services nor their configuration. LIFTER_SLURM_PORT moves its 202 ports.
set -eu
PATH=$PATH:/usr/sbin

for program in munged slurmctld slurmd srun sinfo scancel; do
	if ! command -v "$program" >/dev/null; then
		echo "$0: $program is missing; install slurmctld, slurmd, slurm-client and munge" >&2
		exit 2
	fi
done
if [ $# -eq 0 ]; then
	cd "$(dirname "$0")/.."
	set -- go test -count=1 -run '^TestSlurm' ./internal/bench
fi

# A socket's path must be short, which $TMPDIR need not be.
work=$(mktemp -d /tmp/lifter-slurm.XXXXXX)
port=${LIFTER_SLURM_PORT:-$((20000 + $$ % 40 * 250))}
user=$(id -un)
daemons=
export SLURM_CONF="$work/slurm.conf" LIFTER_SLURM=1

stop() {
	if [ -n "$daemons" ]; then
		timeout 5 scancel --quiet --user="$user" 2>/dev/null || true
		for pid in $daemons; do
			kill "$pid" 2>/dev/null || true
			wait "$pid" 2>/dev/null || true
		done
	fi
	rm -rf "$work"
}
trap stop EXIT
trap 'exit 130' INT TERM

# start LOG COMMAND...: the last daemon started is the first stopped.
start() {
	log=$work/$1.log
	shift
	"$@" >"$log" 2>&1 &
	daemons="$! $daemons"
}

await() {
	deadline=$(($(date +%s) + 60))
	until "$@"; do
		if [ "$(date +%s)" -gt "$deadline" ]; then
			echo "$0: Slurm did not start" >&2
			tail -n 20 "$work"/*.log >&2
			exit 2
		fi
		sleep 0.2
	done
}

node_is_idle() {
	[ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]
}

chmod 755 "$work"
mkdir "$work/state" "$work/spool"
(umask 077 && head -c 128 /dev/urandom >"$work/munge.key")
cat >"$SLURM_CONF" <<CONF
ClusterName=lifter
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SrunPortRange=$((port + 2))-$((port + 201))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthType=auth/munge
CredType=cred/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,sched_min_interval=0,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16384
PartitionName=main Nodes=node Default=YES State=UP
CONF

start munged munged --foreground --force --socket="$work/munge.socket" --key-file="$work/munge.key" \
	--pid-file="$work/munged.pid" --seed-file="$work/munged.seed"
await test -S "$work/munge.socket"
start slurmctld slurmctld -D
start slurmd slurmd -D -N node
await node_is_idle

"$@"
