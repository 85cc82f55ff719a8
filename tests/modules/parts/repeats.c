/* Long runs of regions with changing arguments. Each kernel takes an array and two numbers. */
static int cells[4096];

#define REGION(count, value)                                                                       \
    do {                                                                                           \
        int n = (count), added = (value);                                                          \
        _Pragma("omp target teams loop") for (int i = 0; i < n; i++) cells[i] += added;            \
    } while (0)

static void simulate(int steps, int first)
{
    for (int step = first; step < steps; step++) {
        if (step > first)
            REGION(100, step);
        REGION(1 + step * 5 % 4096, 7);
        REGION(100, 1);
    }
}

int main(void)
{
#pragma omp target data map(cells)
    for (int round = 0; round < 3; round++) {
        simulate(500 + round, round);
#pragma omp target update to(cells)
        /* These do not repeat, and then a copy comes between those that do. */
        for (unsigned step = 0, random = 1; step < 400; step++) {
            random = random * 1103515245 + 12345;
            if (random >> 16 & 1)
                REGION(10, step);
            else
                REGION(20, step);
        }
        for (int step = 0; step < 900; step++) {
            REGION(30, step);
            if (step % 400 == 399) {
#pragma omp target update from(cells)
            }
        }
    }
}
