/* All the queues of a thread are its one queue to the device, so that work runs in the program's
 * order. To wait for any of them is to wait for that. */
#include "openacc/calls.h"

static _Thread_local int default_queue;

void acc_wait_all(void)
{
    ompicc_catch_up();
}

void ompicc_acc_wait(void)
{
    acc_wait_all();
}

int acc_async_test_all(void)
{
    acc_wait_all();
    return 1;
}

int acc_async_test(int queue)
{
    (void)queue;
    return acc_async_test_all();
}

int acc_async_test_device(int queue, int device)
{
    (void)device;
    return acc_async_test(queue);
}

int acc_async_test_all_device(int device)
{
    (void)device;
    return acc_async_test_all();
}

int acc_wait_any(int count, int *queues) /* NOLINT(readability-non-const-parameter) */
{
    acc_wait_all();
    for (int i = 0; i < count; i++)
        if (queues[i] != acc_async_sync)
            return i;
    return -1;
}

int acc_wait_any_device(int count, int *queues, int device)
{
    (void)device;
    return acc_wait_any(count, queues);
}

int acc_get_default_async(void)
{
    return default_queue;
}

void acc_set_default_async(int queue)
{
    if (queue != acc_async_noval)
        default_queue = queue == acc_async_default ? 0 : queue;
}

void ompicc_acc_set_default_async(int queue)
{
    acc_set_default_async(queue);
}

/* A routine that is another but for its queues and devices. */
#define SAME_AS(call, name, ...)                                                                   \
    void acc_##name(__VA_ARGS__)                                                                   \
    {                                                                                              \
        acc_##call;                                                                                \
    }
#define UNUSED(name) int name __attribute__((unused))

SAME_AS(wait_all(), async_wait_all, void)
SAME_AS(wait_all(), async_wait, UNUSED(awaited))
SAME_AS(wait_all(), wait, UNUSED(awaited))
SAME_AS(wait_all(), wait_device, UNUSED(awaited), UNUSED(device))
SAME_AS(wait_all(), wait_async, UNUSED(awaited), UNUSED(queue))
SAME_AS(wait_all(), wait_device_async, UNUSED(awaited), UNUSED(queue), UNUSED(device))
SAME_AS(wait_all(), wait_all_device, UNUSED(device))
SAME_AS(wait_all(), wait_all_async, UNUSED(queue))
SAME_AS(wait_all(), wait_all_device_async, UNUSED(queue), UNUSED(device))

#define MOVES(name) SAME_AS(name(host, size), name##_async, void *host, size_t size, UNUSED(queue))
MOVES(copyin)
MOVES(create)
MOVES(copyout)
MOVES(copyout_finalize)
MOVES(delete)
MOVES(delete_finalize)
MOVES(update_device)
MOVES(update_self)

#define COPIES(name)                                                                               \
    SAME_AS(name(to, from, size), name##_async, void *to, void *from, size_t size, UNUSED(queue))
COPIES(memcpy_to_device)
COPIES(memcpy_from_device)
COPIES(memcpy_device)
SAME_AS(memcpy_d2d(to, from, size, to_device, from_device), memcpy_d2d_async, void *to, void *from,
        size_t size, int to_device, int from_device, UNUSED(queue))

SAME_AS(attach(pointer), attach_async, void **pointer, UNUSED(queue))
SAME_AS(detach(pointer), detach_async, void **pointer, UNUSED(queue))
SAME_AS(detach_finalize(pointer), detach_finalize_async, void **pointer, UNUSED(queue))
