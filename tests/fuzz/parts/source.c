/* Takes preprocessed text through every stage of the compiler. With FUZZ_IMAGES set, the IR of each
 * valid input is saved in that folder, as a seed for image.c. */
#include "target.h"

#include "base/arena.h"
#include "base/text.h"
#include "lower/lower.h"
#include "parse/parse.h"
#include "planner/transcribe/transcribe.h"
#include "serial/serial.h"
#include "splice/splice.h"
#include "warn/warn.h"

#include <stdlib.h>

static void check_image(const ProgramUnit *unit)
{
    static int count;
    size_t size;
    const char *problem, *folder = getenv("FUZZ_IMAGES");
    const void *bytes = serial_write(unit, &size);
    if (!serial_read(bytes, size, &problem))
        abort();
    FILE *file = folder ? fopen(arena_format("%s/%d", folder, count++), "wb") : NULL;
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

static Image *generate(IrUnit *ir, const Plan *plan, enum ompicc_dialect dialect)
{
    Image *image = NEW(Image, NEW(ProgramUnit, ir, .identity = "0"), .modules = 1U << dialect);
    BackendCpuFile file =
        dialect == OMPICC_CPU ? backend_cpu_file(image->backend, 1, NULL) : (BackendCpuFile){0};
    for (size_t i = 0; i < plan->kernel_count; i++) {
        ImageKernel kernel = {.function = ir->functions.items[i]};
        if (dialect == OMPICC_CPU) {
            kernel.dialects[dialect].code = table_get(&file.codes, kernel.function);
        } else {
            BackendCode code = backend_gpu_code(backend_likely(
                backend_request(image->backend, kernel.function, ompicc_target_row(dialect))));
            kernel.dialects[dialect].code = arena_copy(&code, sizeof code);
        }
        LIST_PUSH(image->kernels, kernel);
    }
    return image;
}

static void translate(Unit *unit, enum ompicc_dialect dialect)
{
    const Decisions *decisions = decisions_make(unit);
    if (diagnostic_error_count())
        return;
    warn_of_regions(decisions);
    IrUnit *ir = lower_unit(unit, decisions);
    if (diagnostic_error_count())
        return;
    const Plan *plan = transcribe_unit(unit, decisions, false);
    if (diagnostic_error_count())
        return;
    const Image *image = generate(ir, plan, dialect);
    if (diagnostic_error_count())
        return;
    Text host;
    splice_unit(text_open(&host), plan, image, (SpliceOptions){0});
    text_close(&host);
    check_image(image->backend);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    make_fresh();
    Unit *unit = parse_unit("input.c", arena_string((const char *)bytes, size), size);
    /* One dialect an input keeps the runs short. */
    if (!diagnostic_error_count())
        translate(unit, size % OMPICC_DIALECT_COUNT);
    /* A body can declare more functions, so the list may grow. */
    for (size_t i = 0; i < unit->decls.count; i++)
        parse_function_body(unit->decls.items[i]);
    return 0;
}
