#!/bin/bash
# The entries of -MJ name the user's sources and objects, and hold commands that work.
needs clang-19 python3
export OMPICC_CC=clang-19
cat >sum.c <<'END'
int sum(void)
{
    int total = 0;
#pragma omp target map(total)
    total = sizeof TEXT;
    return total;
}
END
echo 'const char *text = TEXT;' >plain.c
entries() {
    python3 -c '
import json, subprocess
for entry in json.loads("[" + open("entries.json").read().strip().rstrip(",") + "]"):
    subprocess.run(entry["arguments"], cwd=entry["directory"], check=True)
    print(entry["file"], entry["output"])'
}
ompicc --devs=cpu '-DTEXT="a\\b"' -MJ entries.json -c sum.c -o other.o
prints "sum.c other.o" entries
ompicc --devs=cpu '-DTEXT=""' -MJentries.json -c sum.c plain.c
prints $'sum.c sum.o\nplain.c plain.o' entries
