/* For the source app.c: app_ompicc_01.cl and app_ompicc_01.cu for its first target region,
 * app_ompicc.c for the host, and app_ompicc_cpu.c for the cpu module. */
#include "driver/kept.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "driver/cxx.h"
#include "driver/files.h"
#include "driver/translate.h"

static const char *const suffixes[] = {[OMPICC_OPENCL] = "cl", [OMPICC_CUDA] = "cu"};

bool kept_wants_kernels(const Options *options)
{
    return (options->modules_chosen || options->keeps_host_code) && options->goal != GOAL_SYNTAX;
}

static const char *kernel_file(const char *stem, size_t dialect, size_t index)
{
    return arena_format("%s_ompicc_%02zu.%s", stem, index + 1, suffixes[dialect]);
}

void kept_note_kernel(const Source *source, enum ompicc_dialect dialect, size_t index,
                      const char *text)
{
    if (kept_wants_kernels(source->options))
        file_write_text(kernel_file(source->scratch, dialect, index), text);
}

static bool copy_if_present(const char *from, const char *to)
{
    if (!file_exists(from))
        return false;
    file_write(to, file_read(from));
    return true;
}

void kept_write_kernels(const Source *source)
{
    const Options *options = source->options;
    for (size_t dialect = 0; dialect < COUNT_OF(suffixes); dialect++) {
        if (!kept_wants_kernels(options) || !(options->modules & 1U << dialect))
            continue;
        size_t index = 0;
        while (copy_if_present(kernel_file(source->scratch, dialect, index),
                               kernel_file(source->stem, dialect, index)))
            index++;
        /* An earlier version of the source may have had more regions. */
        while (unlink(kernel_file(source->stem, dialect, index)) == 0)
            index++;
    }
}

void kept_write_code(const Source *source)
{
    if (source->options->keeps_host_code)
        copy_if_present(source_scratch_file(source, HOST_FILE),
                        arena_format("%s_ompicc.c", source->stem));
    if (source->options->keeps_cpu_code)
        copy_if_present(translate_cpu_file(source, 0),
                        arena_format("%s_ompicc_cpu.c", source->stem));
}

void kept_write_cxx(const Source *source)
{
    if (!source->options->keeps_host_code)
        return;
    copy_if_present(source_scratch_file(source, CXX_HOST_FILE),
                    arena_format("%s_ompicc.cpp", source->stem));
    copy_if_present(source_scratch_file(source, COMPANION_FILE),
                    arena_format("%s_ompicc_device.c", source->stem));
}

void kept_write_header_stand_in(const Source *source)
{
    static const char mark[] = "/* ompicc reads this in place of the precompiled header. */\n";
    /* NAME.gch is the output, or the folder of it. */
    const char *suffix = strstr(source->output, ".gch");
    char original[PATH_MAX];
    if (!suffix || !realpath(source->path, original))
        return;
    const char *path = arena_string(source->output, suffix - source->output);
    if (!file_exists(path) || starts_with(file_read(path).bytes, mark))
        file_write_text(path,
                        arena_format("%s#if __has_include(\"%s%s\")\n#include \"%s\"\n"
                                     "#else\n#include_next <%s>\n#endif\n",
                                     mark, path_name(path), suffix, original, path_name(path)));
}

const char *kept_write_rejected(const Source *source, const char *name, const char *log,
                                const char *code)
{
    const char *path = arena_format("%s_ompicc_%s.log", source->stem, name);
    file_write_text(path, arena_format("%s\n\n%s", log, code));
    return path;
}
