/* The steps for one source. C is preprocessed and surveyed. If it has no device directive, the host
 * compiler gets the original, as it does for other languages. Otherwise a process of its own
 * translates it into host code and the cpu module's kernels, which are compiled side by side and
 * merged. C++ is first split into its host code and a companion in C, which then goes that way. */
#include "driver/compile.h"

#include <string.h>

#include "base/arena.h"
#include "driver/cpu_parts.h"
#include "driver/cxx.h"
#include "driver/files.h"
#include "driver/fortran.h"
#include "driver/host.h"
#include "driver/kept.h"
#include "driver/meaning.h"
#include "driver/merge.h"
#include "driver/message.h"
#include "driver/openacc.h"
#include "driver/survey.h"
#include "driver/translate.h"
#include "driver/warnings.h"
#include "splice/splice.h"

static void add_goal(Command *command, const Options *options, const char *output)
{
    if (options->goal == GOAL_SYNTAX)
        WORDS_ADD(&command->words, "-fsyntax-only");
    else
        WORDS_ADD(&command->words, options->goal == GOAL_ASSEMBLY ? "-S" : "-c", "-o", output);
}

/* The step that preprocesses such a source writes its dependencies. */
static bool is_translatable(const Source *source)
{
    return source->kind == SOURCE_C || source->kind == SOURCE_CXX;
}

static bool is_foreign_language(const Source *source)
{
    return source->kind == SOURCE_PREPROCESSED_CXX || source->kind == SOURCE_OBJECTIVE_C ||
           source->kind == SOURCE_FORTRAN || source->kind == SOURCE_FORTRAN_WITH_MACROS;
}

static bool compile_unchanged(const Source *source)
{
    const Options *options = source->options;
    Command command = host_source_command(source);
    words_append(&command.words, options->warning);
    words_append(&command.words, options->auxiliary);
    if (!is_translatable(source) || options->no_openmp)
        host_add_dependency_options(&command, source);
    if (options->verbose)
        WORDS_ADD(&command.words, "-v");
    add_goal(&command, options, source->output);
    host_add_source(&command, source);
    return process_run(&command);
}

static Contents read_source(const Source *source)
{
    return file_read(source->standard_input ? source->standard_input : source->path);
}

/* The host compiler's own messages about such a file mislead. */
static void explain_utf16(const Source *source)
{
    const char *start = file_exists(source->path) ? read_source(source).bytes : "";
    if (starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF"))
        message_error("'%s' is saved as UTF-16; save it as UTF-8", source->path);
}

/* Returns NULL after an error. Warnings are left to a later step. */
static const Contents *preprocess(const Source *source)
{
    const char *output = source_scratch_file(source, "preprocessed");
    Command command = host_source_command(source);
    if (is_translatable(source))
        host_add_dependency_options(&command, source);
    host_add_quiet(&command, source->options);
    WORDS_ADD(&command.words, "-E", "-dD", "-o", output);
    host_add_source(&command, source);
    if (!process_run(&command)) {
        explain_utf16(source);
        return NULL;
    }
    Contents text = file_read(output);
    return arena_copy(&text, sizeof text);
}

static Command host_code_command(const Source *source, const char *file, const char *language,
                                 const char *output)
{
    const Options *options = source->options;
    Command command = host_language_command(options);
    if (output != source->output)
        merge_prepare_part(&command, options);
    /* gcc's link-time optimiser would move such an alias to the definition that wins. */
    if (merge_uses_link_time_optimisation(options) &&
        strstr(file_read(file).bytes, WEAK_ALIAS_PREFIX))
        WORDS_ADD(&command.words, "-fno-lto");
    host_add_quiet(&command, options);
    words_append(&command.words, options->auxiliary);
    add_goal(&command, options, output);
    WORDS_ADD(&command.words, "-x", language, file);
    return command;
}

static bool compile_host_code(const Source *source, const char *output)
{
    Command command =
        host_code_command(source, source_scratch_file(source, HOST_FILE), "cpp-output", output);
    return process_run(&command);
}

static bool translate_and_compile(const Source *source, Contents text)
{
    if (!openacc_rewrite(source, &text))
        return false;
    pid_t translation = translate_start(source, text);
    CpuParts *cpu = cpu_parts_start(source, text);
    if (!process_wait(translation))
        return false;
    kept_write_code(source);
    if (!cpu)
        return compile_host_code(source, source->output);

    const char *host_part = source_intermediate(source, "part");
    Words cpu_parts = {0};
    return compile_host_code(source, host_part) && cpu_parts_finish(cpu, &cpu_parts) &&
           merge_parts(source, host_part, cpu_parts);
}

/* The host compiler works on the C++ while its companion is translated. */
static bool split_and_compile(const Source *source, Contents text)
{
    if (!cxx_split(source, text))
        return false;
    kept_write_cxx(source);
    const char *host_part = source_intermediate(source, "host");
    Command command = host_code_command(source, source_scratch_file(source, CXX_HOST_FILE),
                                        "c++-cpp-output", host_part);
    pid_t host = process_start(&command);
    const Source *companion = cxx_companion(source);
    bool translated =
        translate_and_compile(companion, file_read(source_scratch_file(source, COMPANION_FILE)));
    Words parts = {0};
    WORDS_ADD(&parts, companion->output);
    return translated && process_wait(host) &&
           (source->options->goal == GOAL_SYNTAX || merge_parts(source, host_part, parts));
}

static bool can_translate(const Source *source, Contents text)
{
    const Options *options = source->options;
    const char *lost = meaning_lost_on_devices(options);
    if (words_contain(options->code, "-emit-llvm"))
        lost = "-emit-llvm";
    if (lost)
        message_error("'%s' has device directives, and cannot be compiled with '%s'", source->path,
                      lost);
    else if (strstr(text.bytes, "\n#define __SIZEOF_POINTER__ 4\n"))
        message_error("'%s' has device directives, which need a 64-bit host", source->path);
    else
        return true;
    return false;
}

/* gcc prints these even under -w, and the pass for warnings has printed them. */
static Contents without_messages(Contents text)
{
    static const char pragma[] = "\n#pragma message";
    if (!strstr(text.bytes, pragma))
        return text;
    char *copy = arena_string(text.bytes, text.length);
    for (char *line = copy; (line = strstr(line, pragma)); line++)
        memset(line + 1, ' ', strcspn(line + 1, "\n"));
    return (Contents){copy, text.length};
}

static bool compile_text(const Source *source, Contents text)
{
    if (!words_contain(source->options->warning, "-w"))
        survey_warn_of_near_misses(source->path, text.bytes);
    if (!survey_check_attributes(source->path, text.bytes))
        return false;
    if (!openacc_is_used(source, text) && !survey_needs_translation(text.bytes))
        return compile_unchanged(source);
    if (!can_translate(source, text))
        return false;
    const WarningCheck *check = warnings_start(source, text.bytes);
    return (source->kind == SOURCE_CXX ? split_and_compile : translate_and_compile)(
               source, check ? without_messages(text) : text) &&
           warnings_finish(source, check);
}

bool compile_source(const Source *source)
{
    const Options *options = source->options;
    if (options->goal != GOAL_SYNTAX)
        files_output(source->output);

    const Contents *text = NULL;
    if (options->openacc && is_foreign_language(source) && file_exists(source->path) &&
        !openacc_refuse(source, read_source(source).bytes))
        return false;
    switch (options->no_openmp ? SOURCE_OTHER : source->kind) {
    case SOURCE_C:
    case SOURCE_CXX:
        text = preprocess(source);
        return text && compile_text(source, *text);
    case SOURCE_PREPROCESSED_C:
        return compile_text(source, read_source(source));
    case SOURCE_PREPROCESSED_CXX:
        return survey_refuse_targets(
                   source->path, read_source(source).bytes,
                   "ompicc cannot offload from preprocessed C++; give it the source") &&
               compile_unchanged(source);
    case SOURCE_OBJECTIVE_C:
        text = preprocess(source);
        return text && survey_refuse_targets(source->path, text->bytes, OTHER_LANGUAGE) &&
               compile_unchanged(source);
    case SOURCE_FORTRAN_WITH_MACROS:
        text = preprocess(source);
        return text && fortran_check(source->path, text->bytes, options->preprocessor) &&
               compile_unchanged(source);
    case SOURCE_FORTRAN:
        return fortran_check(source->path, read_source(source).bytes, options->preprocessor) &&
               compile_unchanged(source);
    case SOURCE_HEADER:
        kept_write_header_stand_in(source);
        break;
    case SOURCE_OTHER:
    case SOURCE_NONE:
        break;
    }
    return compile_unchanged(source);
}
