/* One row for each option that the driver acts on, or that only some steps may see, or whose value
 * is a separate argument and must not be taken for a file. */
#include "driver/option_table.h"

#include <ctype.h>
#include <string.h>

#include "driver/words.h"

static const OptionRow rows[] = {
    /* ompicc's own, most of them as OMPi spells them. */
    {"--help", FORM_ALONE, ROLE_HELP},
    {"-help", FORM_ALONE, ROLE_HELP},
    {"--version", FORM_ALONE, ROLE_VERSION},
    {"--devs", FORM_EQUALS, ROLE_DEVICES},
    {"--devopt", FORM_EQUALS, ROLE_DEVICE_OPTION},
    {"--arch=", FORM_JOINED, ROLE_STRAY_DEVICE_OPTION},
    {"--no-prebuild", FORM_ALONE, ROLE_STRAY_DEVICE_OPTION},
    {"-k", FORM_ALONE, ROLE_KEEP},
    {"-K", FORM_ALONE, ROLE_KEEP_ALL},
    {"--nomp", FORM_ALONE, ROLE_NO_OPENMP},
    {"--nolineno", FORM_ALONE, ROLE_NO_LINE_MARKERS},
    {"-Rpass=ompicc", FORM_ALONE, ROLE_REMARKS},
    {"-fno-openmp", FORM_ALONE, ROLE_NO_OPENMP},
    {"-fopenmp", FORM_ALONE, ROLE_OPENMP},
    {"-fopenmp=", FORM_JOINED, ROLE_OPENMP},

    /* What to make. */
    {"-E", FORM_ALONE, ROLE_PREPROCESS_ONLY},
    {"-M", FORM_ALONE, ROLE_PREPROCESS_ONLY},
    {"-MM", FORM_ALONE, ROLE_PREPROCESS_ONLY},
    {"-fsyntax-only", FORM_ALONE, ROLE_SYNTAX_ONLY},
    {"-S", FORM_ALONE, ROLE_ASSEMBLY_ONLY},
    {"-c", FORM_ALONE, ROLE_OBJECT_ONLY},
    {"--preprocess", FORM_ALONE, ROLE_PREPROCESS_ONLY},
    {"--assemble", FORM_ALONE, ROLE_ASSEMBLY_ONLY},
    {"--compile", FORM_ALONE, ROLE_OBJECT_ONLY},
    {"-o", FORM_EITHER, ROLE_OUTPUT},
    {"--output", FORM_EQUALS, ROLE_OUTPUT},
    {"-x", FORM_EITHER, ROLE_INPUT_LANGUAGE},
    {"--language", FORM_EQUALS, ROLE_INPUT_LANGUAGE},
    {"-v", FORM_ALONE, ROLE_VERBOSE},
    {"--verbose", FORM_ALONE, ROLE_VERBOSE},
    {"-###", FORM_ALONE, ROLE_QUESTION},
    {"-dumpfullversion", FORM_ALONE, ROLE_QUESTION},
    {"-dumpmachine", FORM_ALONE, ROLE_QUESTION},
    {"-dumpspecs", FORM_ALONE, ROLE_QUESTION},
    {"-dumpversion", FORM_ALONE, ROLE_QUESTION},
    {"-print-", FORM_JOINED, ROLE_QUESTION},
    {"--print-", FORM_JOINED, ROLE_QUESTION},
    {"--help=", FORM_JOINED, ROLE_QUESTION},

    /* The preprocessor's. */
    {"-D", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-I", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-U", FORM_EITHER, ROLE_PREPROCESSOR},
    {"--define-macro", FORM_EQUALS, ROLE_PREPROCESSOR},
    {"--undefine-macro", FORM_EQUALS, ROLE_PREPROCESSOR},
    {"--include", FORM_EQUALS, ROLE_PREPROCESSOR},
    {"--include-directory", FORM_EQUALS, ROLE_PREPROCESSOR},
    {"-idirafter", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-imacros", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-include", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-iprefix", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-iquote", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-isysroot", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-isystem", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-iwithprefix", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-iwithprefixbefore", FORM_EITHER, ROLE_PREPROCESSOR},
    {"-Xpreprocessor", FORM_SEPARATE, ROLE_PREPROCESSOR},
    {"-include-pch", FORM_SEPARATE, ROLE_PREPROCESSOR},
    {"-Wp,", FORM_JOINED, ROLE_PREPROCESSOR},
    {"-finput-charset=", FORM_JOINED, ROLE_PREPROCESSOR},
    {"-nostdinc", FORM_ALONE, ROLE_PREPROCESSOR},
    {"-fpreprocessed", FORM_ALONE, ROLE_PREPROCESSOR},
    {"-trigraphs", FORM_ALONE, ROLE_PREPROCESSOR},
    {"-undef", FORM_ALONE, ROLE_PREPROCESSOR},
    {"-MD", FORM_ALONE, ROLE_DEPENDENCY},
    {"-MMD", FORM_ALONE, ROLE_DEPENDENCY},
    {"-MG", FORM_ALONE, ROLE_DEPENDENCY},
    {"-MP", FORM_ALONE, ROLE_DEPENDENCY},
    {"-H", FORM_ALONE, ROLE_DEPENDENCY},
    {"-MF", FORM_EITHER, ROLE_DEPENDENCY},
    {"-MJ", FORM_EITHER, ROLE_DEPENDENCY},
    {"-MQ", FORM_EITHER, ROLE_DEPENDENCY},
    {"-MT", FORM_EITHER, ROLE_DEPENDENCY},
    {"-Wp,-M", FORM_JOINED, ROLE_DEPENDENCY},

    /* The compiler's and the assembler's. */
    {"-std=", FORM_JOINED, ROLE_LANGUAGE},
    {"--std", FORM_EQUALS, ROLE_LANGUAGE},
    {"-fexec-charset=", FORM_JOINED, ROLE_LANGUAGE},
    {"-fwide-exec-charset=", FORM_JOINED, ROLE_LANGUAGE},
    {"-fsso-struct=", FORM_JOINED, ROLE_LANGUAGE},
    {"-fpack-struct", FORM_JOINED, ROLE_LANGUAGE},
    {"-ansi", FORM_ALONE, ROLE_LANGUAGE},
    {"-fshort-enums", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-short-enums", FORM_ALONE, ROLE_LANGUAGE},
    {"-fsigned-char", FORM_ALONE, ROLE_LANGUAGE},
    {"-funsigned-char", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-signed-char", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-unsigned-char", FORM_ALONE, ROLE_LANGUAGE},
    {"-fsigned-bitfields", FORM_ALONE, ROLE_LANGUAGE},
    {"-funsigned-bitfields", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-signed-bitfields", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-unsigned-bitfields", FORM_ALONE, ROLE_LANGUAGE},
    {"-fshort-wchar", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-short-wchar", FORM_ALONE, ROLE_LANGUAGE},
    {"-fno-single-precision-constant", FORM_ALONE, ROLE_LANGUAGE},
    {"-fsingle-precision-constant", FORM_ALONE, ROLE_LANGUAGE},
    {"-fgnu89-inline", FORM_ALONE, ROLE_LANGUAGE},
    {"-W", FORM_JOINED, ROLE_WARNING},
    {"-pedantic", FORM_JOINED, ROLE_WARNING},
    {"--pedantic", FORM_JOINED, ROLE_WARNING},
    {"-w", FORM_ALONE, ROLE_WARNING},
    {"-aux-info", FORM_SEPARATE, ROLE_WARNING},
    {"--serialize-diagnostics", FORM_SEPARATE, ROLE_WARNING},
    {"--coverage", FORM_ALONE, ROLE_AUXILIARY},
    {"-coverage", FORM_ALONE, ROLE_AUXILIARY},
    {"-ftest-coverage", FORM_ALONE, ROLE_AUXILIARY},
    {"-fprofile-arcs", FORM_ALONE, ROLE_AUXILIARY},
    {"-fstack-usage", FORM_ALONE, ROLE_AUXILIARY},
    {"-gsplit-dwarf", FORM_ALONE, ROLE_AUXILIARY},
    {"-fprofile-generate", FORM_JOINED, ROLE_AUXILIARY},
    {"-fprofile-use", FORM_JOINED, ROLE_AUXILIARY},
    {"-fdump-", FORM_JOINED, ROLE_AUXILIARY},
    {"-save-temps", FORM_JOINED, ROLE_AUXILIARY},
    {"-Wa,", FORM_JOINED, ROLE_CODE},
    {"-B", FORM_EITHER, ROLE_CODE},
    {"--param", FORM_EQUALS, ROLE_CODE},
    {"--sysroot", FORM_EQUALS, ROLE_CODE},
    {"-specs", FORM_EQUALS, ROLE_CODE},
    {"-Xassembler", FORM_SEPARATE, ROLE_CODE},
    {"-dumpbase", FORM_SEPARATE, ROLE_CODE},
    {"-dumpdir", FORM_SEPARATE, ROLE_CODE},
    {"-fopenmp-simd", FORM_ALONE, ROLE_CODE},

    /* The linker's. */
    {"-L", FORM_EITHER, ROLE_LINKER},
    {"--library-directory", FORM_EQUALS, ROLE_LINKER},
    {"-T", FORM_EITHER, ROLE_LINKER},
    {"-l", FORM_EITHER, ROLE_LINKER},
    {"-Xlinker", FORM_SEPARATE, ROLE_LINKER},
    {"-e", FORM_SEPARATE, ROLE_LINKER},
    {"-u", FORM_SEPARATE, ROLE_LINKER},
    {"-z", FORM_SEPARATE, ROLE_LINKER},
    {"-Wl,", FORM_JOINED, ROLE_LINKER},
    {"-fuse-ld=", FORM_JOINED, ROLE_LINKER},
    {"--ld-path=", FORM_JOINED, ROLE_LINKER},
    {"-rtlib=", FORM_JOINED, ROLE_LINKER},
    {"--rtlib=", FORM_JOINED, ROLE_LINKER},
    {"-unwindlib=", FORM_JOINED, ROLE_LINKER},
    {"--unwindlib=", FORM_JOINED, ROLE_LINKER},
    {"-static-lib", FORM_JOINED, ROLE_LINKER},
    {"-no-pie", FORM_ALONE, ROLE_LINKER},
    {"-nodefaultlibs", FORM_ALONE, ROLE_LINKER},
    {"-nostartfiles", FORM_ALONE, ROLE_LINKER},
    {"-nostdlib", FORM_ALONE, ROLE_LINKER},
    {"-pie", FORM_ALONE, ROLE_LINKER},
    {"-r", FORM_ALONE, ROLE_LINKER},
    {"-rdynamic", FORM_ALONE, ROLE_LINKER},
    {"-s", FORM_ALONE, ROLE_LINKER},
    {"-shared", FORM_ALONE, ROLE_LINKER},
    {"-static", FORM_ALONE, ROLE_LINKER},
    {"-static-pie", FORM_ALONE, ROLE_LINKER},

    /* Offloading with clang and its relatives. */
    {"-fopenmp-", FORM_JOINED, ROLE_FOREIGN},
    {"-fno-openmp-", FORM_JOINED, ROLE_FOREIGN},
    {"--offload-", FORM_JOINED, ROLE_FOREIGN},
    {"--offload-arch", FORM_EQUALS, ROLE_FOREIGN},
    {"--no-offload-", FORM_JOINED, ROLE_FOREIGN},
    {"--cuda-", FORM_JOINED, ROLE_FOREIGN},
    {"--no-cuda-", FORM_JOINED, ROLE_FOREIGN},
    {"--rocm-", FORM_JOINED, ROLE_FOREIGN},
    {"--hip-", FORM_JOINED, ROLE_FOREIGN},
    {"--libomptarget-", FORM_JOINED, ROLE_FOREIGN},
    {"--ptxas-path=", FORM_JOINED, ROLE_FOREIGN},
    {"-fcuda-", FORM_JOINED, ROLE_FOREIGN},
    {"-fno-cuda-", FORM_JOINED, ROLE_FOREIGN},
    {"-fgpu-", FORM_JOINED, ROLE_FOREIGN},
    {"-fno-gpu-", FORM_JOINED, ROLE_FOREIGN},
    {"-march=sm_", FORM_JOINED, ROLE_FOREIGN},
    {"-march=gfx", FORM_JOINED, ROLE_FOREIGN},
    {"-mcode-object-version=", FORM_JOINED, ROLE_FOREIGN},
    {"-munsafe-fp-atomics", FORM_ALONE, ROLE_FOREIGN},
    {"-mno-unsafe-fp-atomics", FORM_ALONE, ROLE_FOREIGN},
    {"-mamdgpu-", FORM_JOINED, ROLE_FOREIGN},
    {"-mcumode", FORM_ALONE, ROLE_FOREIGN},
    {"-mwavefrontsize", FORM_JOINED, ROLE_FOREIGN},
    {"-mno-wavefrontsize", FORM_JOINED, ROLE_FOREIGN},
    {"-nogpu", FORM_JOINED, ROLE_FOREIGN},
    {"-nocuda", FORM_JOINED, ROLE_FOREIGN},
    {"-lomp", FORM_ALONE, ROLE_FOREIGN},
    {"-lomptarget", FORM_JOINED, ROLE_FOREIGN},
    {"-Xopenmp-target", FORM_BOTH, ROLE_FOREIGN},
    {"-Xoffload-linker", FORM_BOTH, ROLE_FOREIGN},
    {"-Xarch_device", FORM_BOTH, ROLE_FOREIGN},
    {"-Xarch_host", FORM_SEPARATE, ROLE_FOREIGN},
    {"-Xcuda-ptxas", FORM_BOTH, ROLE_FOREIGN},

    /* What else their Makefiles often hold, and gcc would refuse. */
    {"-Rpass", FORM_JOINED, ROLE_CLANG},
    {"-Qunused-arguments", FORM_ALONE, ROLE_CLANG},
    {"-Weverything", FORM_ALONE, ROLE_CLANG},
    {"-Wopenmp-mapping", FORM_ALONE, ROLE_CLANG},
    {"-Wopenmp-target", FORM_ALONE, ROLE_CLANG},
    {"-Xclang", FORM_SEPARATE, ROLE_CLANG},
    {"-mllvm", FORM_SEPARATE, ROLE_CLANG},
    {"--gcc-toolchain=", FORM_JOINED, ROLE_CLANG},
    {"-fcolor-diagnostics", FORM_ALONE, ROLE_CLANG},
    {"-fno-color-diagnostics", FORM_ALONE, ROLE_CLANG},
    {"-ferror-limit=", FORM_JOINED, ROLE_CLANG},
    {"-ffp-model=", FORM_JOINED, ROLE_CLANG},
    {"-flto=full", FORM_ALONE, ROLE_CLANG},
    {"-flto=thin", FORM_ALONE, ROLE_CLANG},
    {"-fslp-vectorize", FORM_ALONE, ROLE_CLANG},
    {"-fvectorize", FORM_ALONE, ROLE_CLANG},
    {"-gline-tables-only", FORM_ALONE, ROLE_CLANG},
    {"-mrelax", FORM_ALONE, ROLE_CLANG},
    {"-mno-relax", FORM_ALONE, ROLE_CLANG},
    {"-stdlib=", FORM_JOINED, ROLE_CLANG},
    {"-target", FORM_SEPARATE, ROLE_CLANG_TARGET},
    {"--target=", FORM_JOINED, ROLE_CLANG_TARGET},

    /* gcc's. */
    {"-fdirectives-only", FORM_ALONE, ROLE_FOREIGN}, /* It would lose the directives. */
    {"-fpch-preprocess", FORM_ALONE, ROLE_FOREIGN},  /* It would hide the header's text. */
    {"-foffload", FORM_JOINED, ROLE_FOREIGN},

    /* NVIDIA's. */
    {"-nomp", FORM_ALONE, ROLE_NO_OPENMP},
    {"-M", FORM_WORD, ROLE_FOREIGN},
    {"-Kieee", FORM_ALONE, ROLE_FOREIGN},
    {"-acc", FORM_ALONE, ROLE_FOREIGN},
    {"-acc=", FORM_JOINED, ROLE_FOREIGN},
    {"-noacc", FORM_ALONE, ROLE_FOREIGN},
    {"-arch=sm_", FORM_JOINED, ROLE_FOREIGN},
    {"-c99", FORM_ALONE, ROLE_FOREIGN},
    {"-c11", FORM_ALONE, ROLE_FOREIGN},
    {"-cuda", FORM_ALONE, ROLE_FOREIGN},
    {"-cudalib", FORM_JOINED, ROLE_FOREIGN},
    {"-fast", FORM_ALONE, ROLE_FOREIGN},
    {"-fastsse", FORM_ALONE, ROLE_FOREIGN},
    {"-gopt", FORM_ALONE, ROLE_FOREIGN},
    {"-gpu=", FORM_JOINED, ROLE_FOREIGN},
    {"-mp", FORM_ALONE, ROLE_FOREIGN},
    {"-mp=", FORM_JOINED, ROLE_FOREIGN},
    {"-static-nvidia", FORM_ALONE, ROLE_FOREIGN},
    {"-ta=", FORM_JOINED, ROLE_FOREIGN},
    {"-target=", FORM_JOINED, ROLE_FOREIGN},
    {"-tp", FORM_EQUALS, ROLE_FOREIGN},
    {"-traceback", FORM_ALONE, ROLE_FOREIGN},
    {"--diag_suppress", FORM_EQUALS, ROLE_FOREIGN},
    {"--display_error_number", FORM_ALONE, ROLE_FOREIGN},

    /* Intel's and IBM's. */
    {"-q", FORM_JOINED, ROLE_FOREIGN},
    {"-ansi-alias", FORM_ALONE, ROLE_FOREIGN},
    {"-ax", FORM_JOINED, ROLE_FOREIGN},
    {"-diag-", FORM_JOINED, ROLE_FOREIGN},
    {"-diag-disable", FORM_EQUALS, ROLE_FOREIGN},
    {"-fimf-", FORM_JOINED, ROLE_FOREIGN},
    {"-fiopenmp", FORM_JOINED, ROLE_FOREIGN},
    {"-fma", FORM_ALONE, ROLE_FOREIGN},
    {"-fno-alias", FORM_ALONE, ROLE_FOREIGN},
    {"-fp-model", FORM_EQUALS, ROLE_FOREIGN},
    {"-ip", FORM_ALONE, ROLE_FOREIGN},
    {"-ipo", FORM_ALONE, ROLE_FOREIGN},
    {"-no-fma", FORM_ALONE, ROLE_FOREIGN},
    {"-no-prec-", FORM_JOINED, ROLE_FOREIGN},
    {"-restrict", FORM_ALONE, ROLE_FOREIGN},
    {"-xAVX", FORM_JOINED, ROLE_FOREIGN},
    {"-xCOMMON-", FORM_JOINED, ROLE_FOREIGN},
    {"-xCORE-", FORM_JOINED, ROLE_FOREIGN},
    {"-xHOST", FORM_ALONE, ROLE_FOREIGN},
    {"-xHost", FORM_ALONE, ROLE_FOREIGN},
    {"-xhost", FORM_ALONE, ROLE_FOREIGN},
    {"-xSSE", FORM_JOINED, ROLE_FOREIGN},
    {"-Xptxas", FORM_SEPARATE, ROLE_FOREIGN},
    {"-Xs", FORM_SEPARATE, ROLE_FOREIGN},

    /* Cray's. */
    {"-h", FORM_WORD, ROLE_FOREIGN},
    {"-h", FORM_SEPARATE, ROLE_FOREIGN},
    {"-craype-", FORM_JOINED, ROLE_FOREIGN},
    {"-fcray-", FORM_JOINED, ROLE_FOREIGN},
    {"-fno-cray", FORM_JOINED, ROLE_FOREIGN},
    {"-fsave-loopmark", FORM_ALONE, ROLE_FOREIGN},
    {"-target-accel=", FORM_JOINED, ROLE_FOREIGN},
};

static bool fits(const OptionRow *row, const char *argument)
{
    if (!starts_with(argument, row->spelling))
        return false;
    char next = argument[strlen(row->spelling)];
    switch (row->form) {
    case FORM_ALONE:
    case FORM_SEPARATE:
        return next == '\0';
    case FORM_WORD:
        return islower((unsigned char)next);
    case FORM_EQUALS:
        return next == '\0' || next == '=';
    case FORM_JOINED:
    case FORM_EITHER:
    case FORM_BOTH:
        break;
    }
    return true;
}

const OptionRow *option_table_find(const char *argument)
{
    const OptionRow *best = NULL;
    for (const OptionRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (fits(row, argument) && (!best || strlen(row->spelling) > strlen(best->spelling)))
            best = row;
    }
    return best;
}
