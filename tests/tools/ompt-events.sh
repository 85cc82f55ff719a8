#!/bin/bash
# An OMPT tool is told the same events, with places in the program's code, by either form of the
# callbacks and by the trace.
# modules: each
cc -shared -fPIC -I"$PREFIX/include/ompicc" "$HERE/parts/tool.c" -o tool.so
ompicc --devs="$MODULE" -O2 -rdynamic "$HERE/parts/work.c"
export OMP_TOOL_LIBRARIES=./tool.so

TOOL_FORM=emi ./a.out >told
host=$(sed -n 's/^start, with the host as //p' told)
same "$(<told)" "$(sed "s/HOST/$host/" "$HERE/parts/events")"
TOOL_FORM=plain prints "$(<told)" ./a.out
TOOL_FORM=trace prints "$(grep -v ^map told)" ./a.out
