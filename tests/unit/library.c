/* Every function of the portable device library can be lowered, also those that no test calls. */
#include "base/devlibs.h"
#include "base/table.h"
#include "lower/lower.h"
#include "parse/parse.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void every_function_is_lowered(void **state)
{
    (void)state;
    size_t count = 0;
    for (const DevlibFile *file = devlib_files; file->name; file++) {
        if (strcmp(file->folder, "portable") != 0)
            continue;
        Unit *unit = parse_unit(file->name, file->text, file->length);
        FOR_EACH (decl, unit->decls) {
            if (!(*decl)->definition || (*decl)->linkage != LINKAGE_EXTERNAL)
                continue;
            const IrFunction *function = library_function((*decl)->name);
            assert_true(function && function->is_defined && function->is_library);
            count++;
        }
    }
    assert_true(count > 0);
    assert_int_equal(diagnostic_error_count(), 0);
}

static void other_names_are_absent(void **state)
{
    (void)state;
    assert_null(library_function(intern("fopen")));
    assert_null(library_function(intern("swap_items")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_is_lowered),
        cmocka_unit_test(other_names_are_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
