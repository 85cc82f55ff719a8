/* The libFuzzer target for the stages that read the user's text. */
#include "base/arena.h"
#include "lower/lower.h"
#include "parse/parse.h"
#include "plan/plan.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    diagnostic_reset();
    Unit *unit = parse_unit("input.c", arena_string((const char *)bytes, size), size);
    const Plan *plan = diagnostic_error_count() ? NULL : plan_unit(unit);
    if (!diagnostic_error_count())
        lower_unit(unit, plan);
    /* A body can declare more functions, so the list may grow. */
    for (size_t i = 0; i < unit->decls.count; i++)
        parse_function_body(unit->decls.items[i]);
    return 0;
}
