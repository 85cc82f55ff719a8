/* Only jumps that go backwards or into a loop are led through a loop's head. */
// dump: reduce-jumps

void into_a_loop(int n, int *a)
{
#pragma omp target
    {
        a[0] = 1;
        if (n % 2)
            goto inside;
        while (n-- > 0) {
            a[n] += 2;
        inside:
            a[n] += 3;
        }
    }
    // shows: a[0] = 1
    // shows: switch next
    // shows: goto inside
    // shows: next = 1
}

void out_of_a_loop(int n, int *a)
{
#pragma omp target
    {
        while (n-- > 0)
            if (a[n])
                goto found;
        a[0] = 1;
    found:
        a[1] = n;
    }
    // shows: goto found
    // lacks: switch
}
