// The best variant whose condition holds is called, whatever names the caller has declared.
#include "case.h"

#pragma omp begin declare target
int level;

static double high(const int *values)
{
    return values[0] + 0.5;
}
static double middle(const int *values)
{
    return values[1] + 0.25;
}
#pragma omp declare variant(middle) match(user = {condition(score(1) : level > 0)})
#pragma omp declare variant(high) match(user = {condition(score(9) : level > 1)})
static double pick(const int *values)
{
    return values[2];
}

static double pick_at(int wanted)
{
    level = wanted;
    int level = -1, calls = 0;
    double value = pick((int[]){10 + calls++, 20, 30});
    return value + calls + level;
}
#pragma omp end declare target

static int dispatched(void)
{
    return 2;
}
static int raised(void)
{
    return 1;
}
#pragma omp declare variant(dispatched)                                                            \
    match(construct = {dispatch}, user = {condition(score(4) : level)})
#pragma omp declare variant(raised) match(user = {condition(level)})
static int which(void)
{
    return 0;
}

int main(void)
{
    const double wanted[] = {30, 20.25, 10.5};
    double got[3];
#pragma omp target map(from : got)
    for (int i = 0; i < 3; i++)
        got[i] = pick_at(i);
    for (int i = 0; i < 3; i++)
        CHECK(got[i] == wanted[i] && pick_at(i) == wanted[i]);

    for (int i = 0; i < 4; i++) {
        int result, asked = 0;
        level = i / 2;
#pragma omp dispatch nocontext(++asked &&i % 2)
        result = which();
        CHECK(asked == 1 && result == (level ? 2 - i % 2 : 0));
    }
    return finish();
}
