#include "ir/library.h"

#include <string.h>

static const struct {
    const char *name;
    unsigned properties;
} functions[] = {
    {"ompicc_stack_allocate", LIBRARY_MANAGES_STACK | LIBRARY_ALLOCATES_STACK},
    {"ompicc_stack_release", LIBRARY_MANAGES_STACK | LIBRARY_RELEASES_STACK},
    {"ompicc_heap", LIBRARY_USES_HEAP},
    {"ompicc_output_buffer", LIBRARY_USES_OUTPUT},
    {"omp_get_num_devices", LIBRARY_COUNTS_DEVICES},
    {"ompicc_atomic_replace_bits", LIBRARY_UPDATES_WHOLE_WORD},
};

bool library_has(const IrFunction *function, LibraryProperty property)
{
    for (size_t i = 0; function && function->is_library && i < COUNT_OF(functions); i++)
        if ((functions[i].properties & property) && strcmp(functions[i].name, function->name) == 0)
            return true;
    return false;
}

bool library_is_called(const IrStmt *stmt, LibraryProperty property)
{
    return stmt->kind == IR_CALL && library_has(stmt->call.function, property);
}

bool library_is_used(const IrUnit *unit, LibraryProperty property)
{
    FOR_EACH (function, unit->functions)
        if (library_has(*function, property))
            return true;
    return false;
}
