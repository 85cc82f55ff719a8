/* A libnvrtc of version MAJOR.4 that builds for the capabilities KNOWN, at once and with no result
 * that could run. It says what it was asked for if STAND_IN_TELL is set, and rejects the source if
 * STAND_IN_REJECT is. */
#include "stand_in.h"

enum { SUCCESS, COMPILATION = 6, INTERNAL_ERROR = 11 };

static const int known[] = {KNOWN};
static const char output[] = "what the stand-in wrote";

#define CALL(name, parameters, ...)                                                                \
    int name parameters                                                                            \
    {                                                                                              \
        if (must_fail(#name))                                                                      \
            return INTERNAL_ERROR;                                                                 \
        __VA_ARGS__;                                                                               \
        return SUCCESS;                                                                            \
    }
#define GIVES_OUTPUT(name)                                                                         \
    CALL(name##Size, (void *program, size_t *size), *size = sizeof output)                         \
    CALL(name, (void *program, char *bytes), memcpy(bytes, output, sizeof output))

const char *nvrtcGetErrorString(int result)
{
    return "NVRTC_ERROR_INTERNAL_ERROR";
}

static int compile(const char *first_option)
{
    if (getenv("STAND_IN_TELL"))
        printf("CUDA %d %s\n", MAJOR, first_option);
    return getenv("STAND_IN_REJECT") ? COMPILATION : SUCCESS;
}

CALL(nvrtcVersion, (int *major, int *minor), *major = MAJOR; *minor = 4)
CALL(nvrtcGetNumSupportedArchs, (int *count), *count = sizeof known / sizeof *known)
CALL(nvrtcGetSupportedArchs, (int *capabilities), memcpy(capabilities, known, sizeof known))
CALL(nvrtcCreateProgram, (void **program), *program = malloc(1))
CALL(nvrtcDestroyProgram, (void **program), free(*program))
CALL(nvrtcCompileProgram, (void *program, int count, const char **options),
     return compile(options[0]))
GIVES_OUTPUT(nvrtcGetProgramLog)
GIVES_OUTPUT(nvrtcGetCUBIN)
GIVES_OUTPUT(nvrtcGetPTX)
