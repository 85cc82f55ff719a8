/* Everything is found from the executable's own path, so a prefix can be moved. */
#include "driver/installation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/message.h"

/* Set for the host compiler, in case that is ompicc again, perhaps behind a wrapper. */
#define ACTIVE_VARIABLE "OMPICC_ACTIVE"

const char *const module_names[OMPICC_DIALECT_COUNT] = {
    [OMPICC_OPENCL] = "opencl",
    [OMPICC_CUDA] = "cuda",
    [OMPICC_CPU] = "cpu",
};

static const char *in_prefix(const char *path)
{
    static char *prefix;
    if (!prefix) {
        prefix = realpath("/proc/self/exe", NULL);
        if (!prefix)
            message_fatal("cannot find where ompicc is installed: %s", strerror(errno));
        *strrchr(prefix, '/') = '\0';
        char *bin = strrchr(prefix, '/');
        if (bin)
            *bin = '\0';
    }
    return arena_format("%s/%s", prefix, path);
}

ModuleSet installation_modules(void)
{
    ModuleSet modules = 0;
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (file_exists(arena_format("%s/%s.so", in_prefix(MODULE_DIR), module_names[dialect])))
            modules |= 1U << dialect;
    }
    return modules;
}

const char *installation_header_folder(void)
{
    return in_prefix(HEADER_DIR);
}

const char *installation_library_folder(void)
{
    return in_prefix(LIBRARY_DIR);
}

const char *installation_runtime(void)
{
    return in_prefix(LIBRARY_DIR "/libompicc.so");
}

const char *installation_link_helper(void)
{
    return in_prefix(HELPER_DIR "/ompicc-link");
}

const char *installation_cxx_helper(void)
{
    return in_prefix(HELPER_DIR "/ompicc-cxx");
}

bool installation_is_cxx(void)
{
    return strstr(program_invocation_short_name, "xx") ||
           strstr(program_invocation_short_name, "++");
}

Words installation_host_compiler(void)
{
    static Words compiler;
    if (!compiler.count) {
        const char *variable = installation_is_cxx() ? "OMPICC_CXX" : "OMPICC_CC";
        const char *chosen = getenv(variable);
        if (chosen && strchr(chosen, '/') && file_exists(chosen))
            WORDS_ADD(&compiler, chosen);
        else if (chosen)
            compiler = words_parse(chosen);
        if (!compiler.count)
            WORDS_ADD(&compiler, installation_is_cxx() ? "c++" : "cc");
        if (getenv(ACTIVE_VARIABLE))
            message_fatal("the host compiler '%s' runs ompicc again; set %s to gcc or clang",
                          words_join(compiler, " "), variable);
        setenv(ACTIVE_VARIABLE, "1", true);
    }
    Words words = {0};
    words_append(&words, compiler);
    return words;
}
