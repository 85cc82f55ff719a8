#!/bin/bash
# A tool is found in the program, preloaded or by OMP_TOOL_LIBRARIES, and may be turned off.
cc -shared -fPIC -I"$PREFIX/include/ompicc" "$HERE/parts/tool.c" -o tool.so
cc -shared -fPIC -x c -o unwilling.so - <<<'void *ompt_start_tool(void) { return 0; }'
ompicc --devs=cpu -O2 -rdynamic "$HERE/parts/work.c" -o alone
ompicc --devs=cpu -O2 "$HERE/parts/work.c" "$HERE/parts/tool.c" -o joined
events=$(sed s/HOST/1/ "$HERE/parts/events")

prints '' ./alone
contains "$(./joined)" 'kernel of 3 teams'
prints "$events" env LD_PRELOAD=./tool.so ./alone
OMP_TOOL_LIBRARIES=./absent.so:./unwilling.so:./tool.so prints "$events" ./alone 2>said
contains "$(<said)" 'a library of OMP_TOOL_LIBRARIES is passed over: ./absent.so'

OMP_TOOL=disabled prints '' ./joined
OMP_TOOL=perhaps fails_with 'use enabled or disabled' ./joined
TOOL_FORM=declining prints 'start, with the host as 1' ./joined
