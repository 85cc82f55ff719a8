# shellcheck shell=bash
# Starts a Slurm cluster of two nodes in the current folder, each with 32 cores and 4 GPUs on paper.
# It asks for no credentials, so it belongs in network and process namespaces of its own.
start_cluster() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # With 127.0.0.1 alone, getaddrinfo takes IPv4 for absent.
    mkdir state spool-n1 spool-n2
    export SLURM_CONF=$PWD/slurm.conf
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthType=auth/none
CredType=cred/none
MpiDefault=pmix
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
GresTypes=gpu
ReturnToService=2
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
TmpFS=$PWD/spool-%n
SlurmdLogFile=$PWD/%n.log
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/%n.pid
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=7001 CPUs=32 Gres=gpu:4
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=7002 CPUs=32 Gres=gpu:4
PartitionName=all Nodes=n1,n2 Default=YES
END
    echo 'Name=gpu File=/dev/null,/dev/zero,/dev/full,/dev/random' >gres.conf
    slurmctld -D >controller.log 2>&1 &
    slurmd -D -N n1 2>/dev/null &
    slurmd -D -N n2 2>/dev/null &
}
