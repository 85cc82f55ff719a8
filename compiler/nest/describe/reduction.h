/* The recogniser of reductions and scans: which statements fold a value into a place by an
 * operator that is associative and commutative, or would be but for rounding. */
#pragma once

#include "ir/usage.h"

typedef enum {
    FOLD_NONE,
    FOLD_ADD,
    FOLD_MULTIPLY,
    FOLD_BIT_AND,
    FOLD_BIT_OR,
    FOLD_BIT_XOR,
    FOLD_AND,
    FOLD_OR,
    FOLD_MIN,
    FOLD_MAX,
} FoldOperator;

/* `place = place op operand`, however it is spelt. The operand does not mention the place. */
typedef struct {
    FoldOperator op;
    IrExpr *place, *operand;
    bool subtracts;
} Fold;

/* `op` is FOLD_NONE for any other statement. */
Fold reduction_fold(const IrStmt *stmt);
/* `if (value > best) { best = value; where = ...; }`: an extreme, and what is noted with it. */
typedef struct {
    IrStmt *stmt;
    IrVariable *best;
    IrExpr *value;
    IrVariableList variables; /* All that it assigns. */
} Selection;

/* The one such statement of the block, if nothing else there mentions its variables; or NULL. */
const Selection *reduction_selection(IrBlock block);
/* That of an IR_REDUCE whose copies start as its identity; else FOLD_NONE. */
FoldOperator reduction_operator(const IrStmt *reduce);
/* Whether two IR_REDUCEs combine values in the same way. */
bool reduction_same_combiner(const IrStmt *a, const IrStmt *b);
/* The IR_REDUCE among the statements whose private copy is the variable, or NULL. */
IrStmt *reduction_of_variable(IrBlock stmts, const IrVariable *variable);
/* Whether all that the block does with the variable is to fold values into it. A block that reads
 * the running total as well is a scan. */
bool reduction_only_accumulates(IrBlock block, const IrVariable *variable, FoldOperator op);
