/* Tells an input's language as `cc` does, and names its products as `cc` would. */
#include "driver/source.h"

#include <string.h>

#include "base/arena.h"
#include "driver/files.h"

/* Each list has spaces around every word. */
static const struct {
    SourceKind kind;
    const char *languages, *suffixes;
} kinds[] = {
    {SOURCE_C, " c ", " .c "},
    {SOURCE_PREPROCESSED_C, " cpp-output ", " .i "},
    {SOURCE_CXX, " c++ ", " .cc .cp .cxx .cpp .CPP .c++ .C "},
    {SOURCE_OBJECTIVE_C, " objective-c objective-c++ ", " .m .mm "},
    {SOURCE_FORTRAN, " f77 f95 ", " .f .for .ftn .f90 .f95 .f03 .f08 "},
    {SOURCE_FORTRAN_WITH_MACROS, " f77-cpp-input f95-cpp-input ",
     " .fpp .F .FOR .FTN .FPP .F90 .F95 .F03 .F08 "},
    {SOURCE_HEADER, " c-header c++-header ", " .h .hh .hpp .hxx .H "},
    {SOURCE_PREPROCESSED_CXX, " c++-cpp-output ", " .ii "},
    {SOURCE_OTHER, "", " .s .S .sx "},
};

SourceKind source_kind(const Input *input)
{
    if (!input->is_file)
        return SOURCE_NONE;
    if (!input->language && strcmp(input->text, "-") == 0)
        return SOURCE_C;
    if (!input->language && installation_is_cxx() && strcmp(path_suffix(input->text), ".c") == 0)
        return SOURCE_CXX;
    const char *word =
        arena_format(" %s ", input->language ? input->language : path_suffix(input->text));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strstr(input->language ? kinds[i].languages : kinds[i].suffixes, word))
            return kinds[i].kind;
    }
    return input->language ? SOURCE_OTHER : SOURCE_NONE;
}

const char *source_scratch_file(const Source *source, const char *name)
{
    return arena_format("%s%s", source->scratch, name);
}

const char *source_intermediate(const Source *source, const char *suffix)
{
    /* The host compiler names its notes after the file that it writes. */
    if (source->options->auxiliary.count)
        return files_temporary(arena_format("%s.ompicc-%s", source->auxiliary_stem, suffix));
    return arena_format("%s%s.%s", source->scratch, path_name(source->stem), suffix);
}

static bool stem_is_taken(const char *stem, SourceList earlier)
{
    FOR_EACH (other, earlier) {
        if (strcmp((*other)->stem, stem) == 0)
            return true;
    }
    return false;
}

static void name_for_linking(Source *source, const char *base, SourceList earlier)
{
    const char *program = source->options->output ? source->options->output : "a.out";
    const char *folder = file_is_special(program) ? source->scratch : path_folder(program);
    source->stem = arena_format("%s%s", folder, base);
    for (int copy = 2; stem_is_taken(source->stem, earlier); copy++)
        source->stem = arena_format("%s%s_%d", folder, base, copy);

    const char *name = strcmp(path_name(program), "a.out") == 0 ? "a" : path_name(program);
    bool is_namesake = strcmp(name, base) == 0;
    source->auxiliary_stem =
        is_namesake ? source->stem : arena_format("%s%s-%s", folder, name, base);
    source->output = source_intermediate(source, "o");
}

static void name_for_compiling(Source *source, const char *base)
{
    const Options *options = source->options;
    if (options->output)
        source->output = options->output;
    else if (source->kind == SOURCE_HEADER)
        source->output = arena_format("%s.gch", source->path);
    else
        source->output = arena_format("%s.%c", base, options->goal == GOAL_ASSEMBLY ? 's' : 'o');
    bool is_stream = strcmp(source->output, "-") == 0 || file_is_special(source->output);
    source->stem = is_stream ? base : path_without_suffix(source->output);
    source->auxiliary_stem = source->stem;
}

Source *source_prepare(const Options *options, const Input *input, SourceList earlier)
{
    Source *source =
        NEW(Source, .options = options, .kind = source_kind(input), .path = input->text,
            .language = input->language, .scratch = files_scratch_folder());
    if (source->kind == SOURCE_FORTRAN && words_contain(options->code, "-cpp"))
        source->kind = SOURCE_FORTRAN_WITH_MACROS;
    bool is_standard_input = strcmp(input->text, "-") == 0;
    if (is_standard_input || file_is_special(input->text)) {
        source->standard_input = source_scratch_file(source, "input");
        file_write(source->standard_input, file_read(input->text));
    }

    const char *base = is_standard_input ? "stdin" : path_without_suffix(path_name(input->text));
    if (options->goal == GOAL_LINK && source->kind != SOURCE_HEADER)
        name_for_linking(source, base, earlier);
    else
        name_for_compiling(source, base);
    return source;
}
