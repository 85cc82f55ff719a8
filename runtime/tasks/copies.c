/* The `_async` forms of the routines that copy and fill memory: the blocking routines as jobs.
 *
 * An omp_depend_t of gcc is two words and one of clang is one, so omp.h picks a symbol for each.
 * Under the standard names, the host's OpenMP library tells whose compiler it was. */
#include "base/report.h"
#include "base/shadowed.h"
#include "calls/routines.h"
#include "device/device.h"
#include "observe/activity.h"
#include "tasks/task.h"

#include <errno.h>
#include <string.h>

enum { VOLUME, TO_OFFSETS, FROM_OFFSETS, TO_SHAPE, FROM_SHAPE, ARRAY_COUNT };

typedef struct {
    void *to;
    const void *from;
    size_t size; /* of one element, or with rank 0 of all that is copied */
    int to_device, from_device;
    int rank;
} Copy;

typedef struct {
    Job job;
    Origin origin;
    Copy copy;
    size_t arrays[]; /* ARRAY_COUNT of them, each as long as the rank */
} CopyJob;

static void run_copy(Job *job)
{
    const Copy *copy = &((CopyJob *)job)->copy;
    const size_t *arrays = ((CopyJob *)job)->arrays, rank = (size_t)copy->rank;
    activity_act_for(((CopyJob *)job)->origin);
    int failure = rank ? ompicc_target_memcpy_rect(
                             copy->to, copy->from, copy->size, copy->rank, arrays + VOLUME * rank,
                             arrays + TO_OFFSETS * rank, arrays + FROM_OFFSETS * rank,
                             arrays + TO_SHAPE * rank, arrays + FROM_SHAPE * rank, copy->to_device,
                             copy->from_device)
                       : ompicc_target_memcpy(copy->to, copy->from, copy->size, 0, 0,
                                              copy->to_device, copy->from_device);
    if (failure)
        report_fatal(NULL, "an asynchronous copy from device %d to device %d failed: %s",
                     copy->from_device, copy->to_device, strerror(failure));
}

typedef struct {
    const char *objects;
    int count;
    size_t object_size;
} DependObjects;

static void submit_after(Job *job, DependObjects depend)
{
    Dependences dependences = {0};
    for (int i = 0; i < depend.count; i++)
        ompicc_depend_on_object(&dependences, depend.objects + i * depend.object_size,
                                depend.object_size);
    task_submit(job, &dependences);
}

static int submit(Copy copy, const size_t *const *arrays, DependObjects depend, const void *caller)
{
    const char *routine = arrays ? "omp_target_memcpy_rect_async" : "omp_target_memcpy_async";
    Device *device;
    if (!device_for_routine(copy.to_device, routine, &device) ||
        !device_for_routine(copy.from_device, routine, &device) ||
        (copy.size && (!copy.to || !copy.from)) || (arrays && copy.rank < 1))
        return EINVAL;

    size_t rank = (size_t)copy.rank;
    CopyJob *job = allocate_zeroed(sizeof *job + ARRAY_COUNT * rank * sizeof(size_t));
    job->job.run = run_copy;
    job->origin = activity_origin(caller, true);
    job->copy = copy;
    for (size_t i = 0; arrays && i < ARRAY_COUNT; i++)
        memcpy(job->arrays + i * rank, arrays[i], rank * sizeof(size_t));
    submit_after(&job->job, depend);
    return 0;
}

typedef struct {
    Job job;
    void *to;
    int byte, device;
    size_t size;
    Origin origin;
} FillJob;

static void run_fill(Job *job)
{
    const FillJob *fill = (FillJob *)job;
    activity_act_for(fill->origin);
    ompicc_target_memset(fill->to, fill->byte, fill->size, fill->device);
}

static void *submit_fill(FillJob fill, DependObjects depend, const void *caller)
{
    Device *device;
    if (!device_for_routine(fill.device, "omp_target_memset_async", &device))
        return NULL;
    FillJob *job = allocate_zeroed(sizeof *job);
    *job = fill;
    job->origin = activity_origin(caller, true);
    submit_after(&job->job, depend);
    return fill.to;
}

#define DEFINE_ASYNC_COPIES(prefix, suffix, object_size)                                           \
    EXPORT int prefix##_target_memcpy_async##suffix(                                               \
        char *to, const char *from, size_t size, size_t to_offset, size_t from_offset,             \
        int to_device, int from_device, int object_count, const void *objects)                     \
    {                                                                                              \
        Copy copy = {to ? to + to_offset : NULL,                                                   \
                     from ? from + from_offset : NULL,                                             \
                     size,                                                                         \
                     to_device,                                                                    \
                     from_device,                                                                  \
                     0};                                                                           \
        return submit(copy, NULL, (DependObjects){objects, object_count, object_size}, CALLER);    \
    }                                                                                              \
                                                                                                   \
    EXPORT int prefix##_target_memcpy_rect_async##suffix(                                          \
        void *to, const void *from, size_t element_size, int rank, const size_t *volume,           \
        const size_t *to_offsets, const size_t *from_offsets, const size_t *to_shape,              \
        const size_t *from_shape, int to_device, int from_device, int object_count,                \
        const void *objects)                                                                       \
    {                                                                                              \
        if (!to && !from) /* asks for the highest rank */                                          \
            return ompicc_target_memcpy_rect(NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL,       \
                                             to_device, from_device);                              \
        const size_t *arrays[] = {volume, to_offsets, from_offsets, to_shape, from_shape};         \
        return submit((Copy){to, from, element_size, to_device, from_device, rank}, arrays,        \
                      (DependObjects){objects, object_count, object_size}, CALLER);                \
    }                                                                                              \
                                                                                                   \
    EXPORT void *prefix##_target_memset_async##suffix(void *to, int byte, size_t size, int device, \
                                                      int object_count, const void *objects)       \
    {                                                                                              \
        return submit_fill((FillJob){{.run = run_fill}, to, byte, device, .size = size},           \
                           (DependObjects){objects, object_count, object_size}, CALLER);           \
    }

DEFINE_ASYNC_COPIES(ompicc, , 2 * sizeof(void *))
DEFINE_ASYNC_COPIES(ompicc, _llvm, sizeof(void *))
DEFINE_ASYNC_COPIES(omp, , (kmp_set_defaults ? 1 : 2) * sizeof(void *))
