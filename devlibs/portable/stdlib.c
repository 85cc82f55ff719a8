/* The parts of stdlib.h and inttypes.h that compute: quotients, reading integers,
 * searching and sorting. */

typedef unsigned long size_t;
typedef int Comparison(const void *left, const void *right);

typedef struct {
    int quot, rem;
} div_t;

typedef struct {
    long quot, rem;
} ldiv_t;

int isdigit(int c);
int isalpha(int c);
int isspace(int c);
int isxdigit(int c);
int tolower(int c);

div_t div(int dividend, int divisor)
{
    return (div_t){dividend / divisor, dividend % divisor};
}

ldiv_t ldiv(long dividend, long divisor)
{
    return (ldiv_t){dividend / divisor, dividend % divisor};
}

typedef struct {
    unsigned long magnitude;
    _Bool negative, overflowed;
} Integer;

static int digit_value(int c)
{
    return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : 36;
}

static Integer read_integer(const char *text, char **end, int base)
{
    const char *next = text;
    while (isspace(*next))
        next++;
    Integer integer = {0, *next == '-', 0};
    next += *next == '-' || *next == '+';
    if ((base == 0 || base == 16) && *next == '0' && tolower(next[1]) == 'x' && isxdigit(next[2])) {
        next += 2;
        base = 16;
    }
    if (base == 0)
        base = *next == '0' ? 8 : 10;

    const char *first = next;
    for (; digit_value(*next) < base; next++) {
        unsigned long digit = digit_value(*next);
        integer.overflowed |= integer.magnitude > (~0UL - digit) / base;
        integer.magnitude = integer.magnitude * base + digit;
    }
    if (end)
        *end = (char *)(next == first ? text : next);
    return integer;
}

unsigned long strtoul(const char *text, char **end, int base)
{
    Integer integer = read_integer(text, end, base);
    return integer.overflowed ? ~0UL : integer.negative ? -integer.magnitude : integer.magnitude;
}

long strtol(const char *text, char **end, int base)
{
    Integer integer = read_integer(text, end, base);
    unsigned long limit = (~0UL >> 1) + integer.negative;
    if (integer.overflowed || integer.magnitude > limit)
        integer.magnitude = limit;
    return (long)(integer.negative ? -integer.magnitude : integer.magnitude);
}

long atol(const char *text)
{
    return strtol(text, 0, 10);
}

int atoi(const char *text)
{
    return (int)strtol(text, 0, 10);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Comparison *compare)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

static void swap_items(char *left, char *right, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char byte = left[i];
        left[i] = right[i];
        right[i] = byte;
    }
}

static void sift_down(char *items, size_t root, size_t count, size_t size, Comparison *compare)
{
    for (size_t child = 2 * root + 1; child < count; root = child, child = 2 * root + 1) {
        if (child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0)
            child++;
        if (compare(items + root * size, items + child * size) >= 0)
            return;
        swap_items(items + root * size, items + child * size, size);
    }
}

/* Heapsort, which needs neither recursion nor memory. */
void qsort(void *items, size_t count, size_t size, Comparison *compare)
{
    for (size_t root = count / 2; root > 0; root--)
        sift_down(items, root - 1, count, size, compare);
    for (size_t unsorted = count; unsorted > 1; unsorted--) {
        swap_items(items, (char *)items + (unsorted - 1) * size, size);
        sift_down(items, 0, unsorted - 1, size, compare);
    }
}
