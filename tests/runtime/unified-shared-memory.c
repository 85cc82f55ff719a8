/* With shared memory nothing needs a map, and a map makes no second copy. */
#include "case.h"

#include <string.h>
#include <sys/mman.h>

#pragma omp requires unified_shared_memory

enum { LARGE = 1 << 20 };

int scale = 2;
#pragma omp declare target(scale)
static int zeroed[LARGE];
static const int primes[] = {2, 3, 5, 7};

typedef struct Node {
    const int *value;
    struct Node *next;
} Node;

static long sum(const int *values, int count)
{
    long total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < count; i++)
        total += values[i];
    return total;
}

static void fill(int *values, int count, int value)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; i++)
        values[i] = value;
}

static void needs_no_map(void)
{
    int *values = calloc(10, sizeof *values), mapped[1] = {0};
    scale = 3;
#pragma omp target map(to : mapped)
    mapped[0] = values[4] = scale;
    CHECK(values[4] == 3 && mapped[0] == 3);
    free(values);
    fill(zeroed, LARGE, 2);
    CHECK(zeroed[0] == 2 && zeroed[LARGE - 1] == 2 && sum(primes, 4) == 17);
}

static void follows_pointers(void)
{
    int on_stack = 100, total = 0;
    Node *on_heap = malloc(sizeof *on_heap), last = {&primes[3], NULL};
    *on_heap = (Node){&on_stack, &last};
    Node first = {&zeroed[LARGE - 1], on_heap};
#pragma omp target map(tofrom : total)
    for (const Node *node = &first; node; node = node->next)
        total += *node->value;
    CHECK(total == 109);
    free(on_heap);
}

/* The same addresses get other pages. */
static void sees_reused_memory(void)
{
    size_t size = LARGE * sizeof(int);
    int *place = NULL;
    for (int round = 1; round <= 3; round++) {
        place = mmap(place, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | (place ? MAP_FIXED : 0), -1, 0);
        place[5] = round;
        CHECK(sum(place, LARGE) == round);
        int *block = calloc(LARGE, sizeof *block);
        fill(block, LARGE, round);
        CHECK(block[LARGE - 1] == round);
        free(block);
    }
    munmap(place, size);
}

static void copies_by_host_addresses(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device();
    int from[3] = {1, 2, 3}, to[3] = {0}, *between = omp_target_alloc(sizeof from, device);
    omp_target_memcpy(between, omp_get_mapped_ptr(from, device), sizeof from, 0, 0, device, device);
    omp_target_memcpy(to, between, sizeof from, 0, 0, device, device);
    CHECK(!memcmp(to, from, sizeof from));
    omp_target_memcpy(to, primes, sizeof to, 0, 0, device, host);
    CHECK(to[2] == 5);
    between[1] = 10;
#pragma omp target is_device_ptr(between)
    between[2] += between[1];
    CHECK(between[2] == 13);
    omp_target_free(between, device);
}

/* The host works on one half of a mapped array while a kernel has the other. */
static void shares_an_array(void)
{
    int *values = calloc(LARGE, sizeof *values);
#pragma omp target teams distribute parallel for map(values[0 : LARGE]) nowait
    for (int i = 0; i < LARGE / 2; i++)
        values[i] = 1;
    for (int i = LARGE / 2; i < LARGE; i++)
        values[i] = 3;
#pragma omp taskwait
    CHECK(sum(values, LARGE) == 2L * LARGE);
    free(values);
}

static void serves_several_threads(void)
{
    long total = 0;
#pragma omp parallel for num_threads(4) reduction(+ : total)
    for (int round = 0; round < 12; round++) {
        int *block = malloc(LARGE * sizeof *block);
        fill(block, LARGE, round);
        total += sum(block, LARGE) / LARGE;
        free(block);
    }
    CHECK(total == 66);
}

int main(void)
{
    needs_no_map();
    follows_pointers();
    sees_reused_memory();
    copies_by_host_addresses();
    shares_an_array();
    serves_several_threads();
    return finish();
}
