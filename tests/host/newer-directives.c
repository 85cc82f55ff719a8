// Host directives that gcc 12 would ignore or refuse keep their meaning.
#include "case.h"
#include <stdint.h>
#include <string.h>

static void transformations(int rows, int columns)
{
    char order[32] = "", *next = order;
#pragma omp tile sizes(2, 2)
    for (int i = 0; i < rows; i++)
        for (int j = columns; j > 0; j -= 1)
            *next++ = (char)('a' + i * columns + columns - j);
    CHECK(!strcmp(order, "abdecfghi"));

    next = order;
#pragma omp interchange
    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= 4; j += 2)
            *next++ = (char)('a' + i * columns + j / 2);
    CHECK(!strcmp(order, "adgbehcfi"));

    char reversed[10] = "";
    next = reversed;
#pragma omp reverse
    for (char *letter = order; letter < order + 9; letter++)
        *next++ = *letter;
    CHECK(!strcmp(reversed, "ifchebgda"));

    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
#pragma omp tile sizes(4)
    for (int i = 0; i < 10; i++)
        sum += i;
#pragma omp unroll partial(2)
    for (int i = 0; i < 3; i++)
        sum += 100;
    CHECK(sum == 345);
}

static void choices(int wide)
{
    int threads = 0;
#pragma omp metadirective when(user = {condition(wide)} : parallel num_threads(3)) otherwise()
    {
#pragma omp atomic
        threads++;
    }
    CHECK(threads == (wide ? 3 : 1));
}

static void tasks(void)
{
    int a = 0, b = 0, seen = 0, copy = 4;
#pragma omp parallel num_threads(2)
    {
#pragma omp single
        {
#pragma omp task depend(inoutset : a)
            a = 1;
#pragma omp task depend(out : omp_all_memory)
            b = a + 1;
#pragma omp task depend(in : b)
            seen = b;
        }
#pragma omp scope firstprivate(copy)
        copy++;
    }
    CHECK(seen == 2 && copy == 4);
}

static void add_on_device(int *values)
{
#pragma omp target is_device_ptr(values)
    values[0] += 100;
}

#pragma omp declare variant(add_on_device) match(construct = {dispatch})                           \
    adjust_args(need_device_ptr : values)
static void add(int *values)
{
    values[0] += 1;
}

static void dispatch(int plain)
{
    int values[1] = {0};
#pragma omp target data map(to : values)
    {
#pragma omp dispatch novariants(plain)
        add(values);
#pragma omp target update from(values) if (!plain)
    }
    CHECK(values[0] == (plain ? 1 : 100));
}

int main(void)
{
    char aligned[3];
#pragma omp allocate(aligned) align(128)
    CHECK((uintptr_t)aligned % 128 == 0);
#pragma omp assume no_parallelism
    transformations(opaque(3), opaque(3));
    choices(opaque(0));
    choices(opaque(1));
    tasks();
    dispatch(opaque(0));
    dispatch(opaque(1));
    return finish();
}
