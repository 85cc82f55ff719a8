// A global with no directive is the host's in each region that reaches it, whatever it points at.
#include "case.h"

#include <string.h>

static struct {
    const char *name;
    int steps;
} settings = {"default", 1};

static const char *names[] = {"one", "two", "three"};
static const unsigned char *bytes = (const unsigned char *)"\1\0\7" + 1;
static const char *title;

static int add(int a, int b)
{
    return a + b;
}

static int subtract(int a, int b)
{
    return a - b;
}

static int bias = 1;

static int add_with_bias(int a, int b)
{
    return a + b + bias;
}

static struct {
    int (*apply)(int, int);
    int operand;
} steps[] = {{add, 1}, {subtract, 2}, {add_with_bias, 3}};

static int *weights = (int[]){1, 2, 3};
static const int limits[] = {10, 20};
static int leaf = 1;
static int *middle = &leaf;
static int **const root = &middle;
static struct {
    const int *limit;
    int *counts[100];
    int used;
} wide = {&limits[1], {[99] = &leaf}, 0};

static int front[4] = {1}, back[4] = {2};
static int *current = front, *next = back, *cursor;
static const char *text = "abc";

static int real = 1;
extern int other_name __attribute__((alias("real")));
int renamed __asm__("other_symbol") = 1;

static int read_real(void)
{
    return other_name * renamed;
}
int first_alias(void) __attribute__((alias("read_real")));
static int read_alias(void) __attribute__((alias("first_alias")));

static int *const constant_middle = &leaf;
static int *const *const constant_root = &constant_middle;
static int released;

static void release(const int *amount)
{
    released += *amount;
}

static int with_cleanup(void)
{
    int amount __attribute__((cleanup(release))) = 2;
    return amount;
}

static int read_settings(void)
{
    return (int)strlen(settings.name) * 100 + settings.steps;
}

static int read_names(void)
{
    int length = 0;
    for (int i = 0; i < 3; i++)
        length = 10 * length + (names[i] ? (int)strlen(names[i]) : 0);
    return length;
}

static int read_texts(void)
{
    return bytes[-1] + bytes[1] + title[1];
}

static int apply_steps(void)
{
    int value = steps[0].apply == subtract;
    for (int i = 0; i < 3; i++)
        value = steps[i].apply(10 * value, steps[i].operand);
    return value;
}

static int follow_pointers(void)
{
    weights[0] = 8;
    return weights[2] + **root + *wide.limit + *wide.counts[99] + wide.used;
}

static int move_pointers(void)
{
    int *was = current;
    current = next;
    next = was;
    cursor = &front[2];
    return *current * 1000 + *text++;
}

#define ON_DEVICE(result, call)                                                                    \
    _Pragma("omp target map(from : got)") got = call;                                              \
    CHECK(got == result)

int main(void)
{
    int got;
    settings.steps = 50;
    ON_DEVICE(750, read_settings());
    settings.name = "other";
    ON_DEVICE(550, read_settings());

    names[0] = names[2];
    names[1] = NULL;
    ON_DEVICE(505, read_names());
    title = "xy";
    ON_DEVICE(8 + 'y', read_texts());

    steps[0].apply = subtract;
    steps[1].operand = 5;
    bias = 4;
    ON_DEVICE(857, apply_steps());

    weights[2] = 300;
    leaf = 7;
    wide.used = 1000;
    ON_DEVICE(1334, follow_pointers());
    CHECK(weights[0] == 8);

    ON_DEVICE(2000 + 'a', move_pointers());
    CHECK(current == back && next == front && cursor == &front[2] && *text == 'b');
    ON_DEVICE(1000 + 'b', move_pointers());
    CHECK(current == front);

    ON_DEVICE(7, **constant_root);
    released = 5;
    ON_DEVICE(2, with_cleanup());
    CHECK(released == 7);

    real = 9;
    renamed = 2;
    ON_DEVICE(18, read_alias());

    // What the program maps itself changes when it says so, and its strings are still the device's.
    const char *three = names[0];
#pragma omp target enter data map(to : names, bias)
    bias = 100;
    ON_DEVICE(505, read_names());
    ON_DEVICE(857, apply_steps());
    names[1] = "four";
    names[2] = NULL;
#pragma omp target update to(names)
    ON_DEVICE(540, read_names());
#pragma omp target exit data map(from : names) map(release : bias)
    CHECK(names[0] == three);
    return finish();
}
