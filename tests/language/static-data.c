// Initial values of every shape reach the device, for globals and for long local tables.
#include "parts/against_host.h"
#include <stdint.h>

static int twice(int x)
{
    return 2 * x;
}

static int negated(int x)
{
    return -x;
}

#define TEN(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9
#define HUNDRED TEN(0), TEN(7), TEN(-3), TEN(50), TEN(9), TEN(1), TEN(2), TEN(3), TEN(4), TEN(5)

#pragma omp declare target
struct node {
    struct node *next;
    int (*apply)(int);
    unsigned small : 3;
    int negative : 9;
    union {
        float real;
        const char *text;
    };
    char code[3];
    long double unused;
};
extern struct node second;
struct node first = {&second, twice, 5, -200, .text = "first" + 2, "abc", 1.5L};
struct node second = {&first, negated, .text = "gone", .real = 2.5f};
struct {
    int count;
    short tail[];
} flexible = {3, {7, 8, 9}};
_Alignas(64) static char aligned[3] = "a";
int *literal = (int[]){4, 5, 6} + 1;
const uintptr_t as_number = (uintptr_t)&flexible.tail[1];
double grid[3][4] = {[1] = {[2] = 1.0 / 3}, [2][0] = -0.0, 1e308};
float _Complex rotation = 1 - 2.0fi;
int tentative[2];
int tentative[2];
#pragma omp end declare target

static void exercise(int seed, Notes *notes)
{
    const struct node *node = seed % 2 ? &first : first.next->next->next;
    NOTE(node->apply(seed) + node->small * 100 + node->negative + node->code[seed % 3]);
    NOTE(first.text[seed % 4]);
    NOTE_REAL(second.real);
    NOTE(flexible.tail[seed % flexible.count] + (uintptr_t)aligned % 64 + aligned[seed % 3]);
    NOTE(literal[seed % 3 - 1] + *(short *)as_number + tentative[seed % 2]);
    NOTE_REAL(grid[seed / 4][seed % 4]);
    NOTE_REAL(__imag__ rotation);

    const int table[] = {HUNDRED};
    short changed[120] = {HUNDRED};
    char banner[100] =
        "A string that is long enough to be copied from a global, not stored by letter.";
    changed[seed] += table[seed * 8];
    NOTE(changed[seed] + changed[seed * 10] + banner[seed * 8] + __func__[seed % 8]);
}
