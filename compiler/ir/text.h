/* The IR as text, for those who work on a pass. Nothing reads it back. */
#pragma once

#include "ir/ir.h"

#include <stdio.h>

const char *ir_type_text(const IrType *type);
const char *ir_expr_text(const IrExpr *expr);
void ir_print_block(FILE *out, IrBlock block, int depth);
void ir_print_function(FILE *out, const IrFunction *function);
