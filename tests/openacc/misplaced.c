// What cannot be translated is an error, and does not stay on the host.
// flags: -fopenacc

int global;
#pragma acc update device(global) // error: 'update' must be a statement in a function

void misplaced(int n, double *a, double x)
{
#pragma acc parallel loop // error: 'parallel loop' must be followed by a 'for' loop
    while (n--)
        a[n] = 0;
#pragma acc parallel
    {
#pragma acc kernels // error: 'kernels' is not supported inside 'parallel'
        a[0] = 1;
    }
#pragma acc serial default(none) copy(a[0 : 1])
    a[0] = x; // error: 'x' is in no data clause of a 'serial' with default(none)
}
