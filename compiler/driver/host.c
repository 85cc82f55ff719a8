/* Puts together the options that the host compiler gets in each kind of step. */
#include "driver/host.h"

#include <string.h>

#include "base/arena.h"
#include "driver/files.h"

#define OPENMP_5_0 "201811"
#define OPENMP_5_2 "202111"
#define OPENACC_3_3 "202211"

/* Meson and CMake look _OPENMP up in tables that, in releases still in use, end before 5.2, and
 * then find no OpenMP or no version. Their probes are told the latest version that all know. */
static const struct {
    const char *file, *text;
} version_probes[] = {
    {"testfile.c", "MESON_GET_DEFINE_DELIMITER"},
    {"testfile.cpp", "MESON_GET_DEFINE_DELIMITER"},
    {"OpenMPCheckVersion.c", "ompver_str"},
    {"OpenMPCheckVersion.cpp", "ompver_str"},
};

static const char *openmp_version(const Options *options)
{
    FOR_EACH (input, options->inputs) {
        for (size_t i = 0; i < COUNT_OF(version_probes); i++) {
            if (strcmp(path_name(input->text), version_probes[i].file) == 0 &&
                file_exists(input->text) &&
                strstr(file_read(input->text).bytes, version_probes[i].text))
                return OPENMP_5_0;
        }
    }
    return OPENMP_5_2;
}

bool host_is_clang(void)
{
    static const char *macros;
    if (!macros) {
        Command command = {.words = installation_host_compiler(),
                           .output = arena_format("%smacros", files_scratch_folder())};
        WORDS_ADD(&command.words, "-E", "-dM", "-x", "c", "/dev/null");
        process_run(&command);
        macros = file_read(command.output).bytes;
    }
    return strstr(macros, "#define __clang__ ") != NULL;
}

Command host_command(const Options *options)
{
    Command command = {.words = installation_host_compiler()};
    words_append(&command.words, options->code);
    return command;
}

Command host_language_command(const Options *options)
{
    Command command = host_command(options);
    words_append(&command.words, options->language);
    /* From version 15, a gcc that has no devices of its own folds these routines to 0. */
    if (!options->no_openmp)
        WORDS_ADD(&command.words, "-fopenmp", "-fno-builtin-omp_get_num_devices",
                  "-fno-builtin-omp_get_initial_device");
    return command;
}

Command host_preprocessor_command(const Options *options)
{
    Command command = host_language_command(options);
    if (!options->no_openmp)
        WORDS_ADD(&command.words, "-U_OPENMP",
                  arena_format("-D_OPENMP=%s", openmp_version(options)), "-isystem",
                  installation_header_folder());
    if (options->openacc)
        WORDS_ADD(&command.words, "-D_OPENACC=" OPENACC_3_3);
    words_append(&command.words, options->preprocessor);
    return command;
}

Command host_source_command(const Source *source)
{
    const Options *options = source->options;
    switch (source->kind) {
    case SOURCE_C:
    case SOURCE_CXX:
    case SOURCE_OBJECTIVE_C:
    case SOURCE_HEADER:
        return host_preprocessor_command(options);
    case SOURCE_PREPROCESSED_C:
        return host_language_command(options);
    case SOURCE_PREPROCESSED_CXX:
    case SOURCE_FORTRAN:
    case SOURCE_FORTRAN_WITH_MACROS:
    case SOURCE_OTHER:
    case SOURCE_NONE:
        break;
    }
    Command command = host_command(options);
    words_append(&command.words, options->language);
    words_append(&command.words, options->preprocessor);
    if (!options->no_openmp)
        WORDS_ADD(&command.words, "-fopenmp");
    return command;
}

/* From gcc 14 and clang 16 some warnings are errors, which only the user's -Wno- options lift. */
void host_add_quiet(Command *command, const Options *options)
{
    FOR_EACH (option, options->warning) {
        if (starts_with(*option, "-Wno-"))
            WORDS_ADD(&command->words, *option);
    }
    WORDS_ADD(&command->words, "-w");
}

void host_add_source(Command *command, const Source *source)
{
    const char *language = source->language;
    if (!language && source->standard_input)
        language = "c";
    if (language)
        WORDS_ADD(&command->words, "-x", language);
    WORDS_ADD(&command->words, source->standard_input ? "-" : source->path);
    command->input = source->standard_input;
}

static const char *option_value(Words words, const char *option)
{
    for (size_t i = 0; i < words.count; i++) {
        if (starts_with(words.items[i], option))
            return words.items[i][strlen(option)] ? words.items[i] + strlen(option)
                                                  : words.items[i + 1];
    }
    return NULL;
}

static const char *rule_target(const Source *source)
{
    const char *output = source->options->output;
    return output ? output : arena_format("%s.o", path_without_suffix(path_name(source->path)));
}

void host_add_dependency_options(Command *command, const Source *source)
{
    const Options *options = source->options;
    Words given = options->dependency;
    words_append(&command->words, given);
    if (options->dependency_variables.count) {
        Words words = {0};
        WORDS_ADD(&words, "env");
        words_append(&words, options->dependency_variables);
        words_append(&words, command->words);
        command->words = words;
    }
    /* Here clang, unlike gcc, takes the rule's target from -o. */
    if (option_value(given, "-Wp,-M") && host_is_clang())
        WORDS_ADD(&command->words, "-MQ", rule_target(source));
    if (!words_contain(given, "-MD") && !words_contain(given, "-MMD"))
        return;

    const char *file = option_value(given, "-MF");
    if (!file) {
        file = arena_format("%s.d", options->output ? path_without_suffix(options->output)
                                                    : source->auxiliary_stem);
        WORDS_ADD(&command->words, "-MF", file);
    }
    files_output(file);
    if (!option_value(given, "-MT") && !option_value(given, "-MQ"))
        WORDS_ADD(&command->words, "-MQ", rule_target(source));
}

void host_add_inputs(Command *command, const Options *options)
{
    FOR_EACH (input, options->inputs) {
        if (input->language)
            WORDS_ADD(&command->words, "-x", input->language);
        WORDS_ADD(&command->words, input->text);
    }
}
