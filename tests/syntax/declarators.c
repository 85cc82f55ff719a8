/* Names that are types in one place and variables in another, and the declarators that C allows. */
// flags: -std=gnu17
#include "case.h"

typedef int T;
typedef int (*Unary)(int);

static int twice(int x)
{
    return 2 * x;
}

/* The parentheses hold a parameter list: `apply` takes a function of a T. */
static int apply(int(T), T);
static int apply(int function(T), T value)
{
    return function(value);
}

static int hides_type(long T)
{
    return T * (T) + sizeof(T);
}

static int (*chooser(int unused))(int)
{
    (void)unused;
    return twice;
}

static double old_style(a, b, c)
float b;
int a;
char *c;
{
    return a + b + *c;
}

static int last(int n, int rows[static const n][n])
{
    return rows[n - 1][n - 1];
}

static int scopes(void)
{
    int sum = 0;
    for (int T = 0; T < 3; T++)
        if (T)
            sum += T;
    T after_loop = 10;
    {
        T T = 100, other = T + 1;
        sum += other;
    }
    {
        enum { T = 1000 };
        sum += T;
    }
    struct {
        T T;
        unsigned : 3;
        const T : 2;
    } holder = {.T = 10000};
    goto T;
    sum = 0;
T:
    return sum + after_loop + holder.T;
}

struct tag {
    char outer;
};

static int tags(void)
{
    struct tag;
    struct tag *inner;
    struct tag {
        long a, b;
    };
    return sizeof *inner;
}

int main(void)
{
    int r[7];
#pragma omp target map(from : r)
    {
        int square[2][2] = {1, 2, 3, 4};
        long unsigned const long typedef Big;
        r[0] = apply(twice, 4);
        r[1] = hides_type(3);
        r[2] = chooser(0)(5);
        r[3] = 2 * old_style(1, 0.5, "\2");
        r[4] = last(2, square) + (Big)-1 / (1ull << 63);
        r[5] = scopes();
        r[6] = tags();
    }
    for (int i = 0; i < 7; i++)
        printf("%d%c", r[i], i < 6 ? ' ' : '\n'); // out: 8 17 10 7 5 11114 16
}
