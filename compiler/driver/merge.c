/* The host code and the cpu module's kernels are compiled apart, because they take different
 * options, yet a build system expects one file for one source. Objects are merged by the linker.
 * Assembly is put end to end. */
#include "driver/merge.h"

#include <string.h>

#include "base/text.h"
#include "driver/files.h"
#include "driver/host.h"

/* Both parts number their local labels from zero, so `.L5` becomes `.Lcpu5`. */
static void write_with_own_labels(FILE *out, const char *assembly)
{
    bool in_string = false;
    for (const char *at = assembly; *at; at++) {
        fputc(*at, out);
        if (in_string && *at == '\\' && at[1])
            fputc(*++at, out);
        else if (*at == '"' || *at == '\n')
            in_string = *at == '"' && !in_string;
        else if (!in_string && *at == 'L' && at > assembly && at[-1] == '.')
            fputs("cpu", out);
    }
}

static void merge_assembly(const Source *source, const char *host_part, const char *cpu_part)
{
    Text merged;
    FILE *out = text_open(&merged);
    fputs(file_read(host_part).bytes, out);
    write_with_own_labels(out, file_read(cpu_part).bytes);
    const char *text = text_close(&merged);
    if (strcmp(source->output, "-") == 0)
        fputs(text, stdout);
    else
        file_write_text(source->output, text);
}

bool merge_parts(const Source *source, const char *host_part, const char *cpu_part)
{
    if (source->options->goal == GOAL_ASSEMBLY) {
        merge_assembly(source, host_part, cpu_part);
        return true;
    }
    Command command = host_command(source->options);
    /* clang would link a sanitizer's runtime into the object. */
    WORDS_ADD(&command.words, "-fno-sanitize=all", "-w", "-r", "-nostdlib", "-o", source->output,
              host_part, cpu_part);
    return process_run(&command);
}
