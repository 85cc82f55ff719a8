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
