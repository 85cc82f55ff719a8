/* What describe.c, which walks the statements, shares with values.c, which evaluates expressions.
 */
#pragma once

#include "nest/describe/describe.h"

typedef struct {
    Description *description;
    Usage usage;     /* Of all the code. */
    Table variables; /* From a variable to its Value; to nothing if that is unknown. */
    IrVariableList written_past_jumps;
    const IrStmt *stmt;
    const Loop *loop;
    bool is_conditional;
} Walk;

Access *walk_note_access(Walk *walk, IrExpr *place, Value address, bool writes);
void walk_note_anything(Walk *walk);
/* Whether a pointer could reach the place. */
bool walk_is_in_memory(const Walk *walk, const IrExpr *place);

/* Notes the expression's loads and the values of its parts. Takes NULL, and returns NULL for what
 * is neither an integer nor a pointer. */
const Value *evaluate(Walk *walk, IrExpr *expr);
Value evaluate_address(Walk *walk, IrExpr *place);
/* The same value, as a sum that does not wrap. */
Value widen(const Walk *walk, Value value, IrType *type);
/* NULL for what is neither an integer nor a pointer. */
const Value *value_of_factor(IrExpr *factor);
