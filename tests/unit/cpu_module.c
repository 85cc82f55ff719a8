/* The cpu module's threads: every group once, barriers and stops. */
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>

#include "common/operations.h"
#include "ompicc/image.h"

enum { GROUPS = 7 * 5 * 3, TEAM = 5, ROUNDS = 20 };

typedef struct {
    atomic_int visits[GROUPS], faults;
} Tally;

static OmpiccStatus run(ompicc_cpu_entry *entry, Tally *tally, uint32_t group_size)
{
    OmpiccModuleDevice *device = device_find(0)->handle;
    OmpiccModuleQueue *queue;
    OmpiccLoadedKernel kernel;
    uint64_t word = (uintptr_t)tally;
    queue_create(device, &queue);
    kernel_load(device, &(OmpiccBinary){&(struct ompicc_code){.entry = entry}, 0}, "", &kernel);
    OmpiccStatus status = kernel_launch(
        queue, kernel.handle, &(OmpiccModuleLaunch){&word, 1, {7, 5, 3}, {group_size, 1, 1}});
    kernel_unload(kernel.handle);
    return status;
}

static void count_in_step(const unsigned long *words, unsigned variant,
                          const struct ompicc_place *place)
{
    (void)variant;
    Tally *tally = (Tally *)words[0];
    const unsigned *id = place->group_id;
    atomic_int *visits = &tally->visits[id[0] + 7 * (id[1] + 5 * id[2])];
    tally->faults += !place->stack_limit || (char *)__builtin_frame_address(0) < place->stack_limit;
    for (int round = 1; round <= 2; round++) {
        ++*visits;
        place->barrier(place);
        tally->faults += *visits != round * (int)place->local_size;
        place->barrier(place);
    }
}

static void *launch_repeatedly(void *faults)
{
    for (int round = 0; round < ROUNDS; round++) {
        Tally tally = {0};
        int size = round % 2 ? TEAM : 1;
        tally.faults += run(count_in_step, &tally, size) != OMPICC_OK;
        for (int group = 0; group < GROUPS; group++)
            tally.faults += tally.visits[group] != 2 * size;
        *(atomic_int *)faults += tally.faults;
    }
    return NULL;
}

static void host_threads_launch_at_once(void **state)
{
    (void)state;
    pthread_t threads[3];
    atomic_int faults = 0;
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, launch_repeatedly, &faults), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(faults, 0);
}

static void stop_between_barriers(const unsigned long *words, unsigned variant,
                                  const struct ompicc_place *place)
{
    (void)variant;
    place->barrier(place);
    if (place->local_id == place->local_size - 1)
        place->stop(place);
    place->barrier(place);
    ((Tally *)words[0])->faults++;
}

static void a_stop_ends_the_launch(void **state)
{
    (void)state;
    Tally tally = {0};
    assert_int_equal(run(stop_between_barriers, &tally, 1), OMPICC_OK);
    assert_int_equal(run(stop_between_barriers, &tally, TEAM), OMPICC_OK);
    assert_int_equal(tally.faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(host_threads_launch_at_once),
        cmocka_unit_test(a_stop_ends_the_launch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
