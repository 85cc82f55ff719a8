/* A test defines `facts`, which notes values with FACT. They must be the same on the device, where
 * our front end has worked them out, as on the host, where the host compiler has. */
#include <omp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    int count;
    struct {
        int line;
        unsigned long long value;
    } items[512];
} Facts;

static void note(Facts *noted, int line, unsigned long long value)
{
    noted->items[noted->count].line = line;
    noted->items[noted->count++].value = value;
}

static inline void note_bytes(Facts *noted, int line, const void *object, size_t size)
{
    unsigned long long hash = size;
    for (size_t i = 0; i < size; i++)
        hash = hash * 257 + ((const unsigned char *)object)[i];
    note(noted, line, hash);
}

#define FACT(...) note(noted, __LINE__, (__VA_ARGS__))
#define BYTES(...) note_bytes(noted, __LINE__, &(__VA_ARGS__), sizeof(__VA_ARGS__))
#define LAYOUT(...) FACT(sizeof(__VA_ARGS__) * 1000 + _Alignof(__VA_ARGS__))
#define TYPE_OF(...)                                                                               \
    FACT(_Generic((__VA_ARGS__),                                                                   \
             _Bool: 1,                                                                             \
             char: 2,                                                                              \
             signed char: 3,                                                                       \
             unsigned char: 4,                                                                     \
             short: 5,                                                                             \
             unsigned short: 6,                                                                    \
             int: 7,                                                                               \
             unsigned: 8,                                                                          \
             long: 9,                                                                              \
             unsigned long: 10,                                                                    \
             long long: 11,                                                                        \
             unsigned long long: 12,                                                               \
             float: 13,                                                                            \
             double: 14,                                                                           \
             long double: 15,                                                                      \
             float _Complex: 16,                                                                   \
             double _Complex: 17,                                                                  \
             void *: 18,                                                                           \
             const void *: 19,                                                                     \
             char *: 20,                                                                           \
             const char *: 21,                                                                     \
             int *: 22,                                                                            \
             const int *: 23,                                                                      \
             default: 0))

static void facts(Facts *noted);

int main(void)
{
    static Facts host, device;
    int on_host = 1, differences = 0;
#pragma omp target map(device, on_host)
    {
        on_host = omp_is_initial_device();
        facts(&device);
    }
    facts(&host);
    for (int i = 0; i < host.count; i++) {
        if (host.items[i].value != device.items[i].value) {
            printf("line %d: %llu on the host, %llu on the device\n", host.items[i].line,
                   host.items[i].value, device.items[i].value);
            differences++;
        }
    }
    return on_host || differences || host.count == 0 || host.count != device.count;
}
