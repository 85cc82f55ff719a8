/* Reads the command line into `Options`. The table says what form each option has and what role;
 * this file carries the roles out. */
#include "driver/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/message.h"
#include "driver/option_table.h"

enum { MOST_RESPONSE_DEPTH = 32, MOST_JOBS = 1024, DECIMAL = 10 };

const char options_help[] =
    "Usage: ompicc [OPTION]... FILE...\n"
    "Compiles C with OpenMP, and runs its target regions on OpenCL, CUDA and CPU devices.\n"
    "\n"
    "  --devs=MODULES          build for these: a comma list of opencl, cuda and cpu, or all\n"
    "                          (default: all that are installed), and write the kernel files\n"
    "  --devopt -jN            build kernels in N parallel jobs\n"
    "  --devopt --no-prebuild  leave the vendor's compiler to the first launch\n"
    "  --devopt --arch=LIST    embed binaries for these CUDA architectures, such as sm_80,sm_90\n"
    "  -k                      keep the kernel files and the host's C\n"
    "  -K                      the same, and the cpu module's C\n"
    "  -Rpass=ompicc           say which form each target region got, and why\n"
    "  --nolineno              leave #line out of the kernels\n"
    "  --nomp                  ignore OpenMP directives\n"
    "  -v                      show the commands that are run\n"
    "  --help, --version\n"
    "\n"
    "Offload options of other compilers are accepted. All other options, such as -c, -o, -E, -I,\n"
    "-D, -O, -g, -std, -l and -L, go to the host compiler: $OMPICC_CC, or else cc.\n";

typedef struct {
    OptionRole role;
    Words words;       /* As they were given. */
    const char *value; /* Whether it was joined or separate. */
} Option;

static void expand_response_files(Words *arguments, const char *argument, int depth)
{
    if (argument[0] != '@' || !file_exists(argument + 1)) {
        LIST_PUSH(*arguments, argument);
        return;
    }
    if (depth == MOST_RESPONSE_DEPTH)
        message_fatal("response files are nested too deeply at '%s'", argument);
    const char *text = file_read(argument + 1).bytes;
    const char *byte_order_mark = "\xEF\xBB\xBF";
    Words words = words_parse(text + (starts_with(text, byte_order_mark) ? 3 : 0));
    FOR_EACH (word, words)
        expand_response_files(arguments, *word, depth + 1);
}

static bool takes_next_argument(OptionForm form, const char *joined)
{
    switch (form) {
    case FORM_ALONE:
    case FORM_JOINED:
        return false;
    case FORM_EITHER:
    case FORM_EQUALS:
        return *joined == '\0';
    case FORM_SEPARATE:
    case FORM_BOTH:
        break;
    }
    return true;
}

static Option read_option(Words arguments, size_t *index)
{
    const char *argument = arguments.items[*index];
    const OptionRow *row = option_table_find(argument);
    Option option = {.role = row ? row->role : ROLE_CODE};
    WORDS_ADD(&option.words, argument);
    if (!row)
        return option;

    option.value = argument + strlen(row->spelling);
    if (takes_next_argument(row->form, option.value)) {
        if (++*index == arguments.count)
            message_fatal("'%s' needs an argument", argument);
        option.value = arguments.items[*index];
        WORDS_ADD(&option.words, option.value);
    } else if (row->form == FORM_EQUALS) {
        option.value++;
    }
    return option;
}

static const char *valid_modules(ModuleSet installed)
{
    Words names = {0};
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (installed & 1U << dialect)
            WORDS_ADD(&names, module_names[dialect]);
    }
    WORDS_ADD(&names, "all");
    return words_join(names, ", ");
}

static ModuleSet modules_named(const char *name, ModuleSet installed)
{
    if (strcmp(name, "all") == 0)
        return installed;
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (strcmp(name, module_names[dialect]) != 0)
            continue;
        if (installed & 1U << dialect)
            return 1U << dialect;
        message_fatal("the module '%s' is not installed; --devs takes: %s", name,
                      valid_modules(installed));
    }
    message_fatal("unknown module '%s'; --devs takes: %s", name, valid_modules(installed));
}

static void choose_modules(Options *options, const char *list)
{
    ModuleSet installed = installation_modules();
    Words names = words_split(list, ",");
    if (!names.count)
        message_fatal("no module is named; --devs takes: %s", valid_modules(installed));
    FOR_EACH (name, names)
        options->modules |= modules_named(*name, installed);
    options->modules_chosen = true;
}

static void add_architecture(Options *options, const char *name, bool is_required)
{
    FOR_EACH (known, options->architectures) {
        if (strcmp(known->name, name) == 0) {
            known->is_required |= is_required;
            return;
        }
    }
    LIST_PUSH(options->architectures, (Architecture){name, is_required});
}

static bool is_numbered(const char *word, const char *prefix)
{
    return starts_with(word, prefix) && isdigit((unsigned char)word[strlen(prefix)]);
}

static void apply_device_option(Options *options, const char *option)
{
    if (strcmp(option, "--no-prebuild") == 0) {
        options->no_prebuild = true;
    } else if (starts_with(option, "-j")) {
        char *end = NULL;
        long jobs = strtol(option + strlen("-j"), &end, DECIMAL);
        if (*end || jobs < 1 || jobs > MOST_JOBS)
            message_fatal("'--devopt %s' needs a number from 1 to %d, as in -j4", option,
                          MOST_JOBS);
        options->jobs = (int)jobs;
    } else if (starts_with(option, "--arch=")) {
        Words names = words_split(option + strlen("--arch="), ",");
        FOR_EACH (name, names) {
            if (!is_numbered(*name, "sm_"))
                message_fatal("'%s' is not a CUDA architecture; --arch takes names like sm_80",
                              *name);
            add_architecture(options, *name, true);
        }
    } else {
        message_fatal("unknown device option '%s'; --devopt takes -jN, --no-prebuild and "
                      "--arch=LIST",
                      option);
    }
}

static void warn_of_shared_memory(const char *option)
{
    message_warning("'%s' is ignored: data must be mapped, unless the source says "
                    "'#pragma omp requires unified_shared_memory'",
                    option);
}

/* Every compiler has its own way to name a GPU, but it always comes down to sm_80 or cc80. */
static void apply_foreign_option(Options *options, const char *option)
{
    Words parts = words_split(option, " =,:");
    FOR_EACH (part, parts) {
        if (is_numbered(*part, "sm_"))
            add_architecture(options, *part, false);
        else if (is_numbered(*part, "cc"))
            add_architecture(options, arena_format("sm_%s", *part + strlen("cc")), false);
    }
    if (words_contain(parts, "managed") || words_contain(parts, "unified"))
        warn_of_shared_memory(option);
}

static void set_goal(Options *options, Goal goal, Option option)
{
    if (goal < options->goal)
        options->goal = goal;
    words_append(&options->mode, option.words);
}

/* `language` is the state that -x sets. */
static void apply(Options *options, Option option, const char **language)
{
    switch (option.role) {
    case ROLE_CODE:
        words_append(&options->code, option.words);
        break;
    case ROLE_LANGUAGE:
        words_append(&options->language, option.words);
        break;
    case ROLE_PREPROCESSOR:
        words_append(&options->preprocessor, option.words);
        break;
    case ROLE_DEPENDENCY:
        words_append(&options->dependency, option.words);
        break;
    case ROLE_WARNING:
        words_append(&options->all_warnings, option.words);
        if (!strstr(option.words.items[0], "ompicc-"))
            words_append(&options->warning, option.words);
        break;
    case ROLE_AUXILIARY:
        words_append(&options->auxiliary, option.words);
        break;
    case ROLE_LINKER:
        FOR_EACH (word, option.words)
            LIST_PUSH(options->inputs, (Input){.text = *word});
        break;
    case ROLE_HELP:
        set_goal(options, GOAL_HELP, option);
        break;
    case ROLE_VERSION:
        set_goal(options, GOAL_VERSION, option);
        break;
    case ROLE_QUESTION:
        set_goal(options, GOAL_ANSWER, option);
        break;
    case ROLE_PREPROCESS_ONLY:
        set_goal(options, GOAL_PREPROCESS, option);
        break;
    case ROLE_SYNTAX_ONLY:
        set_goal(options, GOAL_SYNTAX, option);
        break;
    case ROLE_ASSEMBLY_ONLY:
        set_goal(options, GOAL_ASSEMBLY, option);
        break;
    case ROLE_OBJECT_ONLY:
        set_goal(options, GOAL_OBJECT, option);
        break;
    case ROLE_OUTPUT:
        options->output = option.value;
        break;
    case ROLE_INPUT_LANGUAGE:
        *language = strcmp(option.value, "none") == 0 ? NULL : option.value;
        break;
    case ROLE_VERBOSE:
        options->verbose = true;
        break;
    case ROLE_DEVICES:
        choose_modules(options, option.value);
        break;
    case ROLE_DEVICE_OPTION:
        apply_device_option(options, option.value);
        break;
    case ROLE_KEEP:
    case ROLE_KEEP_ALL:
        options->keeps_host_code = true;
        options->keeps_cpu_code |= option.role == ROLE_KEEP_ALL;
        break;
    case ROLE_OPENMP:
    case ROLE_NO_OPENMP:
        options->no_openmp = option.role == ROLE_NO_OPENMP;
        options->names_openmp = option.role == ROLE_OPENMP;
        break;
    case ROLE_NO_LINE_MARKERS:
        options->no_line_markers = true;
        break;
    case ROLE_REMARKS:
        options->remarks = true;
        break;
    case ROLE_FOREIGN:
        apply_foreign_option(options, words_join(option.words, " "));
        break;
    case ROLE_FAST:
        WORDS_ADD(&options->code, "-O2");
        break;
    case ROLE_SHARED_MEMORY:
        warn_of_shared_memory(option.words.items[0]);
        break;
    }
}

static void check_architectures(const Options *options)
{
    FOR_EACH (architecture, options->architectures) {
        if (architecture->is_required && !(options->modules & 1U << OMPICC_CUDA))
            message_fatal("--arch=%s needs the cuda module, which is not %s", architecture->name,
                          installation_modules() & 1U << OMPICC_CUDA ? "in --devs" : "installed");
    }
}

const Options *options_parse(int argc, char **argv)
{
    Words arguments = {0};
    for (int i = 1; i < argc; i++)
        expand_response_files(&arguments, argv[i], 0);

    Options *options = NEW(Options, .goal = GOAL_LINK);
    const char *language = NULL;
    for (size_t i = 0; i < arguments.count; i++) {
        const char *argument = arguments.items[i];
        if (argument[0] == '-' && argument[1])
            apply(options, read_option(arguments, &i), &language);
        else
            LIST_PUSH(options->inputs, (Input){argument, language, .is_file = true});
    }
    if (!options->modules_chosen)
        options->modules = installation_modules();
    check_architectures(options);
    return options;
}
