/* The facts of builtins.def. */
#pragma once

#include "ir/ir.h"

typedef enum { BUILTIN_PURE, BUILTIN_COSTLY, BUILTIN_EFFECT } BuiltinKind;

const char *ir_builtin_name(IrBuiltin builtin);
BuiltinKind ir_builtin_kind(IrBuiltin builtin);
/* `name` is interned. */
bool ir_builtin_find(const char *name, IrBuiltin *builtin);
IrType *ir_builtin_result(IrBuiltin builtin);
size_t ir_builtin_parameter_count(IrBuiltin builtin);
IrType *ir_builtin_parameter(IrBuiltin builtin, size_t index);
