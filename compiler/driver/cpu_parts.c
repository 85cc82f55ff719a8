/* The cpu module's clones take the host compiler longer than all the rest of a file, so the
 * translation deals the kernels out to a few C files, which are compiled side by side. */
#include "driver/cpu_parts.h"

#include "backend/backend.h"
#include "base/arena.h"
#include "driver/host.h"
#include "driver/jobs.h"
#include "driver/kept.h"
#include "driver/meaning.h"
#include "driver/merge.h"
#include "driver/message.h"
#include "driver/translate.h"

struct CpuParts {
    const Source *source;
    unsigned flags; /* enum ompicc_image_flag */
    size_t count;
    LIST(pid_t) started;
};

static const char *output_of(const CpuParts *parts, size_t index)
{
    return source_scratch_file(parts->source, arena_format("cpu%zu.part", index));
}

static const char *log_of(const CpuParts *parts, size_t index)
{
    return source_scratch_file(parts->source, arena_format("cpu%zu.log", index));
}

static void start_next(CpuParts *parts)
{
    const Source *source = parts->source;
    const Options *options = source->options;
    size_t index = parts->started.count;
    Command command = host_command(options);
    WORDS_ADD(&command.words, meaning_kernel_position(options),
              meaning_kernel_optimisation(options));
    words_add(&command.words, backend_cpu_options(&(ProgramUnit){.flags = parts->flags}));
    merge_prepare_part(&command, options);
    if (options->goal == GOAL_ASSEMBLY)
        WORDS_ADD(&command.words, "-g0");
    if (words_contain(options->code, "-fwhole-program"))
        WORDS_ADD(&command.words, "-fno-whole-program");
    /* The folder's name is random, and the same source is to give the same object. */
    WORDS_ADD(&command.words, arena_format("-fdebug-prefix-map=%s=ompicc/", source->scratch));
    WORDS_ADD(&command.words, options->goal == GOAL_ASSEMBLY ? "-S" : "-c", "-o",
              output_of(parts, index));
    /* An error elsewhere ends this step early, and with -pipe that leaves no temporary file. */
    WORDS_ADD(&command.words, "-w", "-pipe", "-x", "c", translate_cpu_file(source, index));
    command.errors = log_of(parts, index);
    pid_t process = process_start(&command);
    LIST_PUSH(parts->started, process);
}

CpuParts *cpu_parts_start(const Source *source, Contents preprocessed)
{
    size_t count = 0;
    while (file_exists(translate_cpu_file(source, count)))
        count++;
    if (!count || source->options->goal == GOAL_SYNTAX)
        return NULL;
    CpuParts *parts = NEW(CpuParts, .source = source, .count = count,
                          .flags = meaning_image_flags(source->options, preprocessed.bytes));
    for (size_t jobs = jobs_allowed(source->options); jobs && parts->started.count < count; jobs--)
        start_next(parts);
    return parts;
}

static void report_rejection(const CpuParts *parts, size_t index)
{
    const Source *source = parts->source;
    const char *log = file_read(log_of(parts, index)).bytes;
    const char *code = file_read(translate_cpu_file(source, index)).bytes;
    message_error("the host compiler rejected the cpu module's kernels for '%s', which is a fault "
                  "in ompicc; its log and the kernels are in '%s'",
                  source->path, kept_write_rejected(source, "cpu", log, code));
}

bool cpu_parts_finish(CpuParts *parts, Words *outputs)
{
    for (size_t index = 0; index < parts->count; index++) {
        /* The job that compiled the host code is free now, and so is that of each earlier part. */
        if (parts->started.count < parts->count)
            start_next(parts);
        if (!process_wait(parts->started.items[index])) {
            report_rejection(parts, index);
            return false;
        }
        WORDS_ADD(outputs, output_of(parts, index));
    }
    return true;
}
