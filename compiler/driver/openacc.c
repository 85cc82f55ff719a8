#include "driver/openacc.h"

#include "base/exhaustion.h"
#include "driver/lines.h"
#include "driver/meaning.h"
#include "driver/process.h"
#include "openacc/openacc.h"

#define OPENMP_FILE "openacc.i"

typedef struct {
    const Source *source;
    const char *text;
} Rewriting;

static bool find_directive(const Rewriting *rewriting, const char *words, Location *at)
{
    FOR_EACH_LINE (line, rewriting->source->path, rewriting->text) {
        *at = line.at;
        if (after_words(line.text, words))
            return true;
    }
    return false;
}

/* Many programs put a directive of each model on one loop, and choose by the compiler's options. */
static bool rewrite(const void *context)
{
    const Rewriting *rewriting = context;
    const Source *source = rewriting->source;
    exhaustion_guard(source->path);
    layout_options = meaning_layout(source->options);
    Location at;
    bool keeps_openmp =
        source->options->names_openmp || find_directive(rewriting, "# pragma omp target", &at);
    const char *text = openacc_translate(source->path, rewriting->text, keeps_openmp);
    if (text)
        file_write_text(source_scratch_file(source, OPENMP_FILE), text);
    return text;
}

bool openacc_rewrite(const Source *source, Contents *text)
{
    Rewriting rewriting = {source, text->bytes};
    Location at;
    if (!source->options->openacc || !find_directive(&rewriting, "# pragma acc", &at))
        return true;
    if (source->kind != SOURCE_C && source->kind != SOURCE_PREPROCESSED_C) {
        error_at(at, "ompicc offloads OpenACC from C only; move this code to a C file");
        return false;
    }
    if (!process_wait(process_fork("internal fault: the reading of OpenACC", rewrite, &rewriting)))
        return false;
    *text = file_read(source_scratch_file(source, OPENMP_FILE));
    return true;
}
