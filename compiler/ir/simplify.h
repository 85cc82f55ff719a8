/* Rewrites that are always right, and make code shorter. */
#pragma once

#include "ir/walk.h"

/* Makes an expression again from its operands, which folds what has become constant. It is an
 * IrExprVisitor, and takes no context. */
void simplify_expr(IrExpr **slot, void *unused);
/* Folds constants, and keeps only the branch that a constant condition takes. */
void simplify_block(IrBlock *block);
/* Removes the scalar variables of the block whose values nothing needs. */
void simplify_dead_variables(IrBlock *block);
/* Puts the statements of inner blocks in their place: variables are told apart without them. */
void simplify_open_blocks(IrBlock *block);
