// dump: combine-atomics
void counts(int n, const int *key, int *count)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        count[key[i]]++;
    }
    // shows: made in team memory first
}

void slots(int n, const int *in, int *out, int *next)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        if (in[i]) {
            int slot;
#pragma omp atomic capture
            slot = (*next)++;
            out[slot] = i;
        }
    // shows: one atomic capture for each team
    // lacks: team memory
}

void stores_first(int n, int *in, int *out, int *next)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        if (in[i]--) {
            int slot;
#pragma omp atomic capture
            slot = (*next)++;
            out[slot] = i;
        }
    // shows: 0. a flat loop
    // lacks: for each team
}

void looks_at_the_counts(int n, const int *key, int *count, int *seen)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        count[key[i]]++;
#pragma omp atomic read
        seen[i] = count[0];
    }
    // shows: 0. a flat loop
    // lacks: team memory
}
