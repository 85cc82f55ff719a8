/* Host threads start the device, build, map, launch and end, all at once. They are
 * plain threads, so that ThreadSanitizer can follow them. */
// flags: -pthread
#include "case.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 60, LENGTH = 3000 };

typedef struct {
    int length;
    const int *values;
} View;

static int table[LENGTH];
static View view = {LENGTH, table};
int weight = 2;
#pragma omp declare target(weight)

static void *work(void *wrong)
{
    int own[LENGTH], device = omp_get_default_device();
    for (int round = 0; round < ROUNDS; round++) {
        long sum = 0;
        int *memory = omp_target_alloc(sizeof(int) << round % 16, device);
#pragma omp target enter data map(to : view, view.values[ : LENGTH]) map(alloc : own)
#pragma omp target teams distribute parallel for reduction(+ : sum) is_device_ptr(memory)
        for (int i = 0; i < LENGTH; i++) {
            own[i] = view.values[i] * weight + round;
            sum += own[i];
            if (i == 0)
                *memory = round;
        }
#pragma omp target exit data map(release : view.values[ : LENGTH], view) map(from : own)
        int stored = -1;
        omp_target_memcpy(&stored, memory, sizeof stored, 0, 0, omp_initial_device, device);
        omp_target_free(memory, device);
        *(int *)wrong += sum != (2L + round) * LENGTH || own[7] != 2 + round || stored != round;
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int wrong[THREADS] = {0};
    for (int i = 0; i < LENGTH; i++)
        table[i] = 1;
    for (int wave = 0; wave < 2; wave++) {
        for (int i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, work, &wrong[i]);
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], NULL);
            CHECK(wrong[i] == 0);
        }
    }
    CHECK(!omp_target_is_present(table, omp_get_default_device()));
    return finish();
}
