#!/bin/bash
# Under mpirun each rank writes a whole timeline, whatever its file's name and however it ends.
needs mpirun
name=$'d\xe9j\xc3\xa0 \\ \t\xed\xa0\x80.c'
cat >"$name" <<'END'
#include <omp.h>
#include <stdlib.h>
int main(int count, char **arguments)
{
    int a[8] = {0};
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    if (omp_get_num_devices() && rank && *rank == '2')
        return 0;
#pragma omp target map(a)
    a[0] = 1;
#pragma omp target update to(present: a) if(count > 1)
}
END
ompicc -O1 --devs=cpu "$name" -o app
mkdir 'my runs.d'
kernels_in() {
    python3 -c '
import json, sys
for path in sys.argv[1:]:
    events = [event for event in json.load(open(path, encoding="utf-8")) if event["ph"] == "X"]
    print(*{event["pid"] for event in events},
          *(ascii(event["name"]) for event in events if event["cat"] == "kernel"))' "$@"
}
kernel="'kernel d\\xe9j\\xe0 \\\\ \\t\\xed\\xa0\\x80.c:9'"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
[[ $(mpirun --version) == *"Open MPI"* ]] || skip "mpirun is not Open MPI's"
OMPICC_DEVICES=local-rank OMPICC_PROFILE='my runs.d/é.json' mpirun -n 3 ./app
prints "0 $kernel"$'\n'"1 $kernel" kernels_in 'my runs.d'/é.{0,1,2}.json
OMPICC_PROFILE=1 mpirun -n 2 ./app 2>tables
same "$(grep -a 'profile of rank' tables | sort | xargs)" "ompicc: profile of rank 0 ompicc: profile of rank 1"

OMPICC_PROFILE=failed.json fails_with "'present' modifier" ./app fail
prints "0 $kernel" kernels_in failed.json
ln -s /dev/full full.json
OMPICC_PROFILE=full.json ./app 2>said
same "$(cat said)" "ompicc: warning: cannot write the timeline to full.json: No space left on device"
OMPICC_PROFILE=run.txt fails_with "OMPICC_PROFILE is 'run.txt'" ./app
