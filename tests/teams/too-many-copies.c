// Functions with barriers are inlined, which must not go on until memory runs out.
// suite: slow
#define TWICE(name, callee)                                                                        \
    static void name(int *a)                                                                       \
    {                                                                                              \
        callee(a);                                                                                 \
        callee(a);                                                                                 \
    }
#define SIXTEEN_TIMES(name, callee)                                                                \
    TWICE(name##2, callee) TWICE(name##4, name##2) TWICE(name##8, name##4) TWICE(name, name##8)

static void step(int *a)
{
#pragma omp barrier
    ++*a;
}

SIXTEEN_TIMES(second, step)
SIXTEEN_TIMES(minute, second)
SIXTEEN_TIMES(hour, minute)
SIXTEEN_TIMES(day, hour)
SIXTEEN_TIMES(month, day)
SIXTEEN_TIMES(year, month)

void run(int *a)
{
#pragma omp target parallel map(a[ : 1]) // error: this region grows past
    year(a);
}
