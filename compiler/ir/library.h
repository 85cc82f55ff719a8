/* The properties of base/library.h, for functions of the IR. */
#pragma once

#include "base/library.h"
#include "ir/ir.h"

/* Takes NULL, and the user's functions, which have no property. */
bool library_has(const IrFunction *function, LibraryProperty property);
bool library_is_called(const IrStmt *stmt, LibraryProperty property);
/* Whether any function of the unit has it. */
bool library_is_used(const IrUnit *unit, LibraryProperty property);
