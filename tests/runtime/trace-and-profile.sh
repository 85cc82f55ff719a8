#!/bin/bash
# modules: each
cp "$HERE/parts/repeat.c" 'a "b".c'
ompicc --devs="$MODULE" 'a "b".c' -o repeat

OMPICC_TRACE=1 prints 2497500 ./repeat 2>trace
same "$(grep -c "^a \"b\".c:11: trace: .* copy 'table' to the device, 4000 bytes" trace)" 5
same "$(grep -c ' launch ' trace)" 5
same "$(grep -c " unmap 'table'" trace)" 5

OMPICC_PROFILE=1 prints 2497500 ./repeat 2>table
grep -Eq '^a "b".c:11 +5 +[0-9.]+ +20.0 kB +[0-9.]+ +20 bytes' table
contains "$(cat table)" "hint: 'table' was copied 4 times"

OMPI_COMM_WORLD_RANK=3 OMPICC_PROFILE=run.json prints 2497500 ./repeat
prints 5 python3 -c '
import json
events = json.load(open("run.3.json"))
print(sum(event["name"] == "kernel a \"b\".c:11" and event["pid"] == 3 for event in events))'

OMPICC_PROFILE=absent/run.json prints 2497500 ./repeat 2>said
contains "$(cat said)" "cannot write the timeline"

# A copy that undoes a kernel's work is needed; and children that exit leave the timeline alone.
cat >reset.c <<'END'
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
double state[1000];
int main(void)
{
#pragma omp target data map(alloc : state)
#pragma omp parallel num_threads(2)
#pragma omp sections
    {
        for (int round = 0; round < 500; round++) {
#pragma omp target update to(state)
#pragma omp target
            state[round]++;
        }
#pragma omp section
        for (int child = 0; child < 50; child++)
            fork() ? (void)wait(NULL) : exit(0);
    }
}
END
[[ $MODULE == cpu && -z ${ASAN_OPTIONS-} ]] || exit 0
ompicc --devs=cpu reset.c -o reset
OMPICC_PROFILE=1 ./reset 2>table
[[ $(cat table) == *launches* && $(cat table) != *hint* ]]
OMPICC_PROFILE=forks.json ./reset
prints 500 python3 -c '
import json
print(sum(event.get("cat") == "kernel" for event in json.load(open("forks.json"))))'
