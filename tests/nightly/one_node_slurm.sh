#!/usr/bin/env bash
# Sourced by a test: starts a Slurm of one node on loopback, with its own key and ports, until the shell exits.

slurm=$PWD/slurm
mkdir -m 755 "$slurm" "$slurm/state" "$slurm/spool"
export PATH=$PATH:/usr/sbin SLURM_CONF=$slurm/slurm.conf
read -r controller_port node_port < <(/usr/bin/python3 -c '
import socket
print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]))')

cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$slurm/munge.socket,cred_expire=5
StateSaveLocation=$slurm/state
SlurmdSpoolDir=$slurm/spool
SlurmctldPidFile=$slurm/slurmctld.pid
SlurmdPidFile=$slurm/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
GresTypes=gpu
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:4
PartitionName=day Nodes=node Default=YES
PartitionName=night Nodes=node
PartitionName=gpu Nodes=node
END
# Slurm takes any file for a GPU's device.
touch "$slurm"/gpu{0..3}
echo "Name=gpu File=$slurm/gpu[0-3]" >"$slurm/gres.conf"

daemons=()
trap 'kill "${daemons[@]}"; wait' EXIT
mungekey --create --keyfile "$slurm/key"
munged --foreground --force --key-file "$slurm/key" --socket "$slurm/munge.socket" --pid-file "$slurm/munged.pid" \
  --seed-file "$slurm/seed" &>"$slurm/munged.log" &
daemons+=($!)

# await COMMAND...    Ends the shell, with the daemons' logs, unless COMMAND comes to succeed.
await() {
  for _ in {1..600}; do
    "$@" &>/dev/null && return
    sleep 0.1
  done
  echo "gave up waiting for: $*" >&2
  tail "$slurm"/*.log >&2
  exit 1
}

await test -S "$slurm/munge.socket"
slurmctld -D &>"$slurm/slurmctld.log" &
daemons+=($!)
await sinfo
slurmd -D -N node &>"$slurm/slurmd.log" &
daemons+=($!)
await bash -c 'sinfo -h -o %t | grep -qx idle'
