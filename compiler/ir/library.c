#include "ir/library.h"

bool library_has(const IrFunction *function, LibraryProperty property)
{
    return function && function->is_library && library_name_has(function->name, property);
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
