// A device that does come to a `target` under a condition stops the program.
// exit: nonzero
// stderr: the 'target' on line 8, in 'descend', cannot run on a device
static int descend(int depth)
{
    if (depth == 0)
        return 0;
#pragma omp target map(depth)
    depth = descend(depth - 1) + 1;
    return depth;
}

int main(void)
{
    descend(2);
    return 0;
}
