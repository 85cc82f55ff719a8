/* Each kernel and each thing to build it for is one task. Worker processes take tasks from a board
 * in shared memory: vendors' compilers hold global locks, so threads would gain nothing, and a
 * crash in one must not take the build with it. A task that is not done here is done at the first
 * launch, so only an architecture from --arch can fail the build. */
#include "driver/prebuild.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/jobs.h"
#include "driver/kept.h"
#include "driver/message.h"
#include "driver/process.h"
#include "ompicc/tools.h"

enum { SECONDS_BEFORE_PROGRESS = 2 };

typedef struct {
    ImageKernel *kernel;
    ProgramUnit *unit;
    enum ompicc_dialect dialect;
    const Architecture *architecture; /* NULL for the visible devices. */
    bool is_plain;
} Task;

/* A binary, or the reason that there is none, is in the task's scratch file. */
typedef struct {
    bool is_finished;
    OmpiccPrebuildResult result;
    unsigned long source;
} Outcome;

typedef struct {
    atomic_size_t taken, finished;
    atomic_bool shows_progress, has_cuda_device;
    Outcome outcomes[];
} Board;

typedef struct {
    const Source *source;
    size_t kernel_count;
    LIST(Task) tasks;
    Board *board;
    time_t start;
    __typeof__(ompicc_prebuild) *prebuild;
} Work;

static const char *task_file(const Work *work, size_t index)
{
    return source_scratch_file(work->source, arena_format("task%zu", index));
}

/* An architecture also gets the plain variant, which serves any launch where there is no compiler.
 */
static void add_tasks(Work *work, Image *image, enum ompicc_dialect dialect,
                      const Architecture *architecture)
{
    FOR_EACH (kernel, image->kernels) {
        const BackendCode *code = kernel->dialects[dialect].code;
        if (!code || code->needs_other_files)
            continue;
        Task task = {kernel, image->backend, dialect, architecture, .is_plain = false};
        LIST_PUSH(work->tasks, task);
        task.is_plain = true;
        if (architecture)
            LIST_PUSH(work->tasks, task);
    }
}

static const char *source_for(const OmpiccTarget *target, const void *context)
{
    const Task *task = context;
    const KernelCode *kernel = &task->kernel->dialects[task->dialect];
    if (task->is_plain || kernel->likely_source)
        return task->is_plain ? kernel->code->source : kernel->likely_source;
    return backend_gpu_code(
               backend_likely(backend_request(task->unit, task->kernel->function, target)))
        .source;
}

static Outcome run_task(const Work *work, size_t index)
{
    Task task = work->tasks.items[index];
    struct ompicc_binary binary = {0};
    const char *why = "";
    OmpiccPrebuildRequest request = {task.dialect,
                                     task.kernel->function->name,
                                     task.kernel->dialects[task.dialect].code->traits.flags,
                                     task.unit->flags,
                                     task.architecture ? task.architecture->name : NULL,
                                     source_for,
                                     &task};
    OmpiccPrebuildResult result = work->prebuild(&request, &binary, &why);
    if (result != OMPICC_PREBUILT)
        file_write_text(task_file(work, index), why ? why : "");
    else if (task.architecture)
        file_write(task_file(work, index), (Contents){binary.bytes, binary.size});
    return (Outcome){.is_finished = true, .result = result, .source = binary.source};
}

static void show_progress(const Work *work)
{
    size_t finished = ++work->board->finished;
    if (!isatty(STDERR_FILENO) || time(NULL) - work->start < SECONDS_BEFORE_PROGRESS)
        return;
    work->board->shows_progress = true;
    fprintf(stderr, "\rompicc: %s: building kernels, %zu of %zu", work->source->path, finished,
            work->tasks.count);
}

/* Without --devs, the cache is filled only for the first module that has a device here, for that is
 * where the program will run unless it is told otherwise. */
static bool is_worth_doing(const Work *work, Task task)
{
    return task.dialect == OMPICC_CUDA || work->source->options->modules_chosen ||
           !work->board->has_cuda_device;
}

static bool run_worker(const void *context)
{
    const Work *work = context;
    for (size_t index; (index = work->board->taken++) < work->tasks.count;) {
        Task task = work->tasks.items[index];
        Outcome *outcome = &work->board->outcomes[index];
        if (is_worth_doing(work, task))
            *outcome = run_task(work, index);
        else
            *outcome = (Outcome){.is_finished = true, .result = OMPICC_PREBUILD_NO_DEVICE};
        if (task.dialect == OMPICC_CUDA && !task.architecture && outcome->result == OMPICC_PREBUILT)
            work->board->has_cuda_device = true;
        show_progress(work);
    }
    return true;
}

static size_t job_count(const Work *work)
{
    const Options *options = work->source->options;
    size_t most = options->jobs ? work->tasks.count : jobs_repaid(work->kernel_count);
    return MIN(jobs_allowed(options), most);
}

static void run_workers(Work *work)
{
    void *runtime = dlopen(installation_runtime(), RTLD_LAZY);
    work->prebuild = runtime ? dlsym(runtime, "ompicc_prebuild") : NULL;
    if (!work->prebuild)
        message_fatal("cannot load the runtime: %s", dlerror());
    work->board = mmap(NULL, sizeof(Board) + work->tasks.count * sizeof(Outcome),
                       PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (work->board == MAP_FAILED)
        message_fatal("cannot share memory with the build jobs: %s", strerror(errno));

    work->start = time(NULL);
    LIST(pid_t) workers = {0};
    for (size_t jobs = job_count(work); jobs; jobs--)
        LIST_PUSH(workers, process_fork(NULL, run_worker, work));
    FOR_EACH (worker, workers)
        process_wait(*worker);
    if (work->board->shows_progress)
        fputs("\r\033[K", stderr);
}

static void report_rejection(const Work *work, size_t index)
{
    Task task = work->tasks.items[index];
    const char *module = module_names[task.dialect];
    const char *path = kept_write_rejected(
        work->source, arena_format("%s_%s", task.kernel->function->name, module),
        file_read(task_file(work, index)).bytes,
        source_for(ompicc_target_row(task.dialect), &task));
    warning_at(task.kernel->function->at,
               "the %s compiler rejected the kernel of this region, which is a fault in ompicc; "
               "its log and the kernel are in '%s'",
               module, path);
}

/* Returns false if that fails the build. */
static bool report_unsupported(const Work *work, size_t index)
{
    const Architecture *architecture = work->tasks.items[index].architecture;
    if (!architecture || (index && work->tasks.items[index - 1].architecture == architecture))
        return true;
    const char *why = file_read(task_file(work, index)).bytes;
    if (architecture->is_required)
        message_error("cannot build for %s: %s", architecture->name, why);
    else
        message_warning("not building for %s: %s; the kernels will be built for the GPU that the "
                        "program finds",
                        architecture->name, why);
    return !architecture->is_required;
}

static void embed_binary(const Work *work, size_t index)
{
    Task task = work->tasks.items[index];
    Contents binary = file_read(task_file(work, index));
    LIST_PUSH(task.kernel->dialects[task.dialect].binaries,
              (struct ompicc_binary){.architecture = task.architecture->name,
                                     .source = work->board->outcomes[index].source,
                                     .size = binary.length,
                                     .bytes = binary.bytes});
}

static bool collect_outcomes(const Work *work)
{
    bool succeeded = true;
    for (size_t index = 0; index < work->tasks.count; index++) {
        Task task = work->tasks.items[index];
        Outcome outcome = work->board->outcomes[index];
        if (!outcome.is_finished) {
            if (index < work->board->taken)
                warning_at(task.kernel->function->at,
                           "the %s compiler crashed on the kernel of this region",
                           module_names[task.dialect]);
            continue;
        }
        switch (outcome.result) {
        case OMPICC_PREBUILT:
            if (task.architecture)
                embed_binary(work, index);
            break;
        case OMPICC_PREBUILD_NO_DEVICE:
            break;
        case OMPICC_PREBUILD_UNSUPPORTED:
            succeeded &= report_unsupported(work, index);
            break;
        case OMPICC_PREBUILD_REJECTED:
            if (!task.is_plain || work->board->outcomes[index - 1].result != outcome.result)
                report_rejection(work, index);
            break;
        }
    }
    return succeeded;
}

static bool carry_out(Work *work)
{
    if (!work->tasks.count)
        return true;
    run_workers(work);
    return collect_outcomes(work);
}

bool prebuild_kernels(const Source *source, Image *image)
{
    const Options *options = source->options;
    if (options->no_prebuild || options->goal == GOAL_SYNTAX)
        return true;

    Work work = {.source = source, .kernel_count = image->kernels.count};
    FOR_EACH (architecture, options->architectures)
        add_tasks(&work, image, OMPICC_CUDA, architecture);
    /* Only a launch knows which kernels run, and in which variants, so a build waits for a guess
     * at them only if -j asks for it. */
    if (options->jobs) {
        add_tasks(&work, image, OMPICC_CUDA, NULL);
        add_tasks(&work, image, OMPICC_OPENCL, NULL);
    }
    return carry_out(&work);
}

bool prebuild_for_architectures(const Source *program, ImageList images)
{
    Work work = {.source = program};
    FOR_EACH (image, images)
        work.kernel_count += image->kernels.count;
    FOR_EACH (architecture, program->options->architectures) {
        FOR_EACH (image, images)
            add_tasks(&work, image, OMPICC_CUDA, architecture);
    }
    return carry_out(&work);
}
