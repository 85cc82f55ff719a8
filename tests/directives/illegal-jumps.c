// Control enters a construct at its top and leaves at its bottom.
int run(int n, int *a)
{
    for (int step = 0; step < n; step++) {
#pragma omp target
        if (a[0])
            continue; // error: 'continue' cannot leave a 'target' construct
#pragma omp target data map(a[0 : n])
        if (a[0])
            return 1; // error: 'return' cannot leave a 'target data' construct
    }
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < n; k++)
            if (a[k])
                break;
        if (a[i] > 0)
            continue;
        if (a[i] < 0)
            break; // error: 'break' cannot end the loop
    }
    if (n == 3)
        goto inside; // error: 'goto' cannot enter a 'target' construct
#pragma omp target
    {
    inside:
        if (a[1])
            goto done; // error: 'goto' cannot leave a 'target' construct
        if (a[2]--)
            goto inside;
    }
done:
    return 0;
}
