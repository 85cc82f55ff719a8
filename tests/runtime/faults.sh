#!/bin/bash
# A fault in a kernel or a copy names its construct, on every kind of device.
# modules: each
cat >fault.c <<'END'
#include <sys/mman.h>
int main(int count, char **arguments)
{
    char *closed = mmap(0, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#pragma omp target enter data map(to: closed[:1 << 20]) if(count > 1)
    int *wild = (int *)4096;
#pragma omp target teams distribute parallel for is_device_ptr(wild)
    for (int i = 0; i < 100000; i++)
        wild[i] = i;
}
END
ulimit -c 0
ompicc -O2 --devs="$MODULE" fault.c -o fault
fails_with "fault.c:7: error: " ./fault
fails_with "fault.c:5: error: " ./fault copy
