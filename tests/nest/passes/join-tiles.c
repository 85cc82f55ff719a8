// dump: join-inner-tiles
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void transpose(int n, int size, const float *a, float *b)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int it = 0; it < n; it += size)
        for (int jt = 0; jt < n; jt += size) {
            int end = jt + size;
            if (end > n)
                end = n;
            for (int i = it; i < it + size && i < n; i++)
                for (int j = jt; j < end; j++)
                    b[i * n + j] = a[j * n + i];
        }
    // shows: distribute for (i from 0 by 1, ompicc_max(0, (long)n) times) (j from 0 by 1
    // lacks: counted
}

void product(int n, int size, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for
    for (int it = 0; it < n; it += size)
        for (int kt = 0; kt < n; kt += size)
            for (int i = it; i < MIN(it + size, n); i++)
                for (int j = 0; j < n; j++)
                    for (int k = kt; k < MIN(kt + size, n); k++)
                        c[i * n + j] += a[i * n + k] * b[k * n + j];
    // shows: distribute for (i from 0
    // shows: counted (k from 0 by 1, ompicc_max(0, (long)n) times)
}

void sums_of_tiles(int n, const float *a, float *sums)
{
#pragma omp target teams distribute parallel for
    for (int it = 0; it < n; it += 32)
        for (int i = it; i < MIN(it + 32, n); i++)
            sums[it / 32] += a[i];
    // shows: distribute for (it from 0
}

void running_within_tiles(int n, float *a)
{
#pragma omp target teams distribute parallel for
    for (int it = 0; it < n; it += 32) {
        float sum = 0;
        for (int i = it; i < MIN(it + 32, n); i++)
            a[i] = sum += a[i];
    }
    // shows: distribute for (it from 0
}

void gaps(int n, float *a)
{
#pragma omp target teams distribute parallel for
    for (int it = 0; it < n; it += 32)
        for (int i = it; i < MIN(it + 31, n); i++)
            a[i] = 0;
    // shows: distribute for (it from 0
}
