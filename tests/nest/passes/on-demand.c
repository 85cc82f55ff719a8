/* Threads take chunks from a count only where iterations may be uneven. */
// dump: generate

void uneven(int n, float *a, float *b)
{
#pragma omp target parallel
    {
#pragma omp for schedule(dynamic)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < i; j++)
                a[i] += b[j];
#pragma omp single
        b[0] = a[0];
    }
    // shows: ompicc_atomic_add32(&chunks_taken, 1
}

void even(int n, float *a, float *b)
{
#pragma omp target parallel
    {
#pragma omp for schedule(dynamic)
        for (int i = 0; i < n; i++)
            a[i] += b[i];
#pragma omp single
        b[0] = a[0];
    }
    // shows: ompicc_team_thread()
    // lacks: chunks_taken
}
