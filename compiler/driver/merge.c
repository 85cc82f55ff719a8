/* The host code and the cpu module's kernels are compiled apart, because they take different
 * options, yet a build system expects one file for one source. Objects are merged by the linker.
 * Assembly is put end to end. */
#include "driver/merge.h"

#include <ctype.h>
#include <string.h>

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "driver/files.h"
#include "driver/host.h"

static size_t symbol_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return length;
}

/* Returns the name that a line of assembly defines, interned, or NULL. */
static const char *defined_by(const char *line)
{
    static const char *const directives[] = {".local", ".lcomm", ".set", ".equ", ".equiv"};
    Words words = words_split(line, " \t,");
    for (size_t i = 0; i < COUNT_OF(directives) && words.count > 1; i++) {
        if (strcmp(words.items[0], directives[i]) == 0)
            return intern(words.items[1]);
    }
    size_t length = symbol_length(line);
    bool is_definition = line[length] == ':' || starts_with(line + length, " = ");
    return length && is_definition && !isdigit((unsigned char)*line) ? intern_span(line, length)
                                                                     : NULL;
}

static Table defined_symbols(const char *assembly)
{
    Table defined = {0};
    Words lines = words_split(assembly, "\n");
    FOR_EACH (line, lines) {
        const char *name = defined_by(*line);
        if (name)
            table_put(&defined, name, name);
    }
    return defined;
}

static size_t string_length(const char *text)
{
    size_t length = 1;
    while (text[length] && !strchr("\"\n", text[length]))
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

/* A name that both parts define, such as `.L5`, is local to each. Here it gets a suffix. */
static void write_renamed(FILE *out, const char *assembly, const Table *taken, const char *suffix)
{
    Table own = defined_symbols(assembly);
    while (*assembly) {
        size_t length = *assembly == '"' ? string_length(assembly) : symbol_length(assembly);
        const char *token = intern_span(assembly, length ? length : 1);
        fprintf(out, "%s%s", token,
                table_get(&own, token) && table_get(taken, token) ? suffix : "");
        assembly += strlen(token);
    }
}

static void merge_assembly(const Source *source, const char *host_part, const char *cpu_part)
{
    Text merged;
    FILE *out = text_open(&merged);
    const char *host = file_read(host_part).bytes;
    Table taken = defined_symbols(host);
    fputs(host, out);
    write_renamed(out, file_read(cpu_part).bytes, &taken,
                  arena_format(".%s", path_without_suffix(path_name(cpu_part))));
    const char *text = text_close(&merged);
    if (strcmp(source->output, "-") == 0)
        fputs(text, stdout);
    else
        file_write_text(source->output, text);
}

bool merge_uses_link_time_optimisation(const Options *options)
{
    FOR_EACH (option, options->code)
        if (starts_with(*option, "-flto"))
            return true;
    return false;
}

/* Only gcc's slim objects come out of a merge still fit for link-time optimisation, and its fat
 * ones crash it. */
void merge_prepare_part(Command *command, const Options *options)
{
    if (merge_uses_link_time_optimisation(options) &&
        (options->goal == GOAL_ASSEMBLY || words_contain(options->code, "-ffat-lto-objects") ||
         host_is_clang()))
        WORDS_ADD(&command->words, "-fno-lto");
}

bool merge_parts(const Source *source, const char *host_part, Words cpu_parts)
{
    if (source->options->goal == GOAL_ASSEMBLY) {
        merge_assembly(source, host_part, cpu_parts.items[0]);
        return true;
    }
    Command command = host_command(source->options);
    merge_prepare_part(&command, source->options);
    /* clang would link a sanitizer's runtime into the object. */
    WORDS_ADD(&command.words, "-fno-sanitize=all", "-w", "-r", "-nostdlib", "-o", source->output,
              host_part);
    words_append(&command.words, cpu_parts);
    return process_run(&command);
}
