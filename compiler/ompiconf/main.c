/* ompiconf tells people and scripts about the installation: its devices, and how to link with it.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/text.h"
#include "ompiconf/doctor.h"
#include "ompiconf/listing.h"
#include "ompiconf/selftest.h"

enum { ALL_MODULES = (1 << OMPICC_DIALECT_COUNT) - 1 };

static const char usage[] =
    "Usage: ompiconf OPTION...\n"
    "\n"
    "  --devinfo[=MODULES]   the numbers of each module's devices\n"
    "  --devvinfo[=MODULES]  a description of each device\n"
    "  --json[=MODULES]      the same for scripts\n"
    "  --doctor[=MODULES]    what is missing and how to get it; tries each device\n"
    "  --selftest[=MODULES]  check atomics, locks, reductions, pointers and barriers on each "
    "device\n"
    "  --cflags              options for a file that another compiler builds with our omp.h\n"
    "  --libs                options for linking ompicc's objects with another compiler\n"
    "  --version, --help\n"
    "\n"
    "MODULES is a comma list of opencl, cuda and cpu, or all. Devices have the numbers that\n"
    "they have in a program built with --devs=MODULES.\n";

static _Noreturn void refuse(const char *text)
{
    fprintf(stderr, "ompiconf: error: %s\n", text);
    exit(EXIT_FAILURE);
}

static ModuleSet module_named(const char *name)
{
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (strcmp(name, module_names[dialect]) == 0)
            return 1U << dialect;
    }
    return strcmp(name, "all") == 0 ? installation_modules() : 0;
}

static _Noreturn void refuse_module(const char *name)
{
    Words valid = {0};
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (installation_modules() & 1U << dialect)
            WORDS_ADD(&valid, module_names[dialect]);
    }
    refuse(arena_format("'%s' is not an installed module; choose from %s, all", name,
                        words_join(valid, ", ")));
}

/* `list` is NULL for every one of `known`. */
static ModuleSet choose_modules(const char *list, ModuleSet known)
{
    if (!list)
        return known;
    ModuleSet modules = 0;
    Words names = words_split(list, ",");
    if (!names.count)
        refuse_module("");
    FOR_EACH (name, names) {
        if (!(module_named(*name) & known))
            refuse_module(*name);
        modules |= module_named(*name);
    }
    return modules;
}

/* A program that is started with OMPICC_DEVICES numbers only the modules named there. */
static ModuleSet allowed_modules(void)
{
    const char *setting = getenv("OMPICC_DEVICES");
    Words names = words_split(setting ? setting : "", ", ");
    ModuleSet allowed = 0;
    FOR_EACH (name, names) {
        if (!module_named(*name) && strcmp(*name, "local-rank") != 0)
            refuse(arena_format("OMPICC_DEVICES names '%s', which stops every program; use a comma "
                                "list of cuda, opencl, cpu, all and local-rank",
                                *name));
        allowed |= module_named(*name);
    }
    return allowed ? allowed : ALL_MODULES;
}

static Inventory visible_devices(const char *list)
{
    return inventory_take(choose_modules(list, installation_modules()) & allowed_modules());
}

/* With backslashes, as pkg-config does: a shell, make and xargs all read those. */
static const char *escaped(const char *path)
{
    Text text;
    FILE *out = text_open(&text);
    for (; *path; path++) {
        if (isspace((unsigned char)*path) || strchr("\\'\"`$&|;<>()[]{}*?#!~", *path))
            fputc('\\', out);
        fputc(*path, out);
    }
    return text_close(&text);
}

static void print_compile_options(void)
{
    printf("-isystem %s -fopenmp\n", escaped(installation_header_folder()));
}

/* The host's OpenMP library must stay although the runtime uses it only weakly. */
static void print_link_options(void)
{
    const char *folder = escaped(installation_library_folder());
    printf("-L%s -Xlinker -rpath -Xlinker %s -lompicc -lm -Wl,--no-as-needed -fopenmp\n", folder,
           folder);
}

static bool act_on(const char *argument)
{
    const char *equals = strchr(argument, '='), *list = equals ? equals + 1 : NULL;
    const char *name = arena_string(argument, strcspn(argument, "="));
    if (strcmp(name, "--devinfo") == 0)
        listing_brief(visible_devices(list));
    else if (strcmp(name, "--devvinfo") == 0)
        listing_detailed(visible_devices(list));
    else if (strcmp(name, "--json") == 0)
        listing_json(visible_devices(list));
    else if (strcmp(name, "--doctor") == 0)
        return doctor_examine(list ? choose_modules(list, ALL_MODULES) : allowed_modules());
    else if (strcmp(name, "--selftest") == 0)
        return selftest_run(choose_modules(list, installation_modules()) & allowed_modules());
    else if (strcmp(argument, "--cflags") == 0)
        print_compile_options();
    else if (strcmp(argument, "--libs") == 0)
        print_link_options();
    else if (strcmp(argument, "--version") == 0)
        puts("ompiconf " OMPICC_VERSION);
    else if (strcmp(argument, "--help") == 0)
        fputs(usage, stdout);
    else
        refuse(arena_format("unknown option '%s'; see 'ompiconf --help'", argument));
    return true;
}

int main(int argc, char **argv)
{
    bool succeeded = argc > 1 || act_on("--help");
    for (int i = 1; i < argc; i++)
        succeeded &= act_on(argv[i]);
    if (fflush(stdout) != 0 || ferror(stdout))
        refuse("cannot write the output");
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
