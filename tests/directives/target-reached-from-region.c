// A region that calls a function with another region in it is refused.
static int twice(int value)
{
#pragma omp target map(value) // error: 'target' cannot run on a device
    value *= 2;
    return value;
}

int run(int value)
{
#pragma omp target map(value) // note: reached from this target region through 'twice'
    value = twice(value);
    return value;
}
