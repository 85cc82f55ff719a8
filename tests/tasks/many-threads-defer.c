/* Plain threads defer chains of constructs and copies at once, and each joins its own. */
// flags: -pthread
#include "case.h"

#include <pthread.h>

enum { THREADS = 6, ROUNDS = 25, LENGTH = 500 };

static int steps[LENGTH];

static void *work(void *wrong)
{
    int values[LENGTH] = {0}, copy[LENGTH], device = omp_get_default_device();
    int *spare = omp_target_alloc(sizeof values, device);
    omp_depend_t after_values;
#pragma omp depobj(after_values) depend(inout : values)
    for (int round = 1; round <= ROUNDS; round++) {
#pragma omp target enter data nowait map(to : values, steps) depend(out : values)
#pragma omp target teams distribute parallel for nowait is_device_ptr(spare) depend(inout : values)
        for (int i = 0; i < LENGTH; i++)
            spare[i] = values[i] += steps[i];
        omp_target_memcpy_async(copy, spare, sizeof copy, 0, 0, omp_initial_device, device, 1,
                                &after_values);
#pragma omp target exit data nowait map(from : values) map(release : steps) depend(inout : values)
        if (round % 5 == 0) {
#pragma omp taskwait
            *(int *)wrong += values[7] != 2 * round || copy[LENGTH - 1] != 2 * round;
        }
    }
#pragma omp depobj(after_values) destroy
    omp_target_free(spare, device);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int wrong[THREADS] = {0};
    for (int i = 0; i < LENGTH; i++)
        steps[i] = 2;
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, &wrong[i]);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        CHECK(wrong[i] == 0);
    }
    return finish();
}
