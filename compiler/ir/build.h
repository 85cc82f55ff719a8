/* Constructors for the IR. Those for expressions apply C's conversions to their operands and fold
 * integer constants, so what they return need not be of the kind that was asked for. */
#pragma once

#include "ir/ir.h"
#include "ir/type.h"

/* `value` is wrapped to the type. */
IrExpr *ir_integer(IrType *type, uint64_t value);
IrExpr *ir_int(int value);
IrExpr *ir_real(IrType *type, double value);
/* The number of that type at `offset` in the global's initial value. */
IrExpr *ir_initial_number(const IrGlobal *global, uint64_t offset, IrType *type);
IrExpr *ir_variable(IrVariable *variable);
IrExpr *ir_global(IrGlobal *global);
IrExpr *ir_dereference(IrExpr *pointer);
IrExpr *ir_element(IrExpr *base, IrExpr *index);
IrExpr *ir_member(IrExpr *record, size_t field);
IrExpr *ir_address(IrExpr *place);
IrExpr *ir_function_address(IrFunction *function);
IrExpr *ir_unary(IrOperator op, IrExpr *operand);
IrExpr *ir_binary(IrOperator op, IrExpr *left, IrExpr *right);
IrExpr *ir_select(IrExpr *condition, IrExpr *if_true, IrExpr *if_false);
/* Returns `value` itself if it has that type. An array decays first. */
IrExpr *ir_cast(IrType *type, IrExpr *value);
/* An integer that is zero exactly when the scalar `value` is. */
IrExpr *ir_condition(IrExpr *value);
IrExpr *ir_pure_call(IrBuiltin builtin, IrExprList arguments);

bool ir_is_place(const IrExpr *expr);
/* Takes NULL. */
bool ir_is_variable(const IrExpr *expr, const IrVariable *variable);
bool ir_is_constant(const IrExpr *expr, int64_t value);
/* The variable that `place` is, or is a member or an array element of; else NULL. */
IrVariable *ir_root_variable(const IrExpr *place);
const char *ir_operator_spelling(IrOperator op);
int ir_operator_precedence(IrOperator op);

IrVariable *ir_new_variable(const char *name, IrType *type);
IrLabel *ir_new_label(const char *name);
/* Finds or adds the per-thread global of that name. */
IrGlobal *ir_thread_global(IrUnit *unit, const char *name, IrType *type);
/* `name` is interned. NULL if absent. */
IrGlobal *ir_find_global(const IrUnit *unit, const char *name);

/* Appends statements to a block. To fill another block, use ir_into. */
typedef struct {
    IrUnit *unit;
    IrBlock *block;
    Location at;
} IrBuilder;

IrBuilder ir_into(const IrBuilder *builder, IrBlock *block);
/* Appends an empty statement for the caller to fill. */
IrStmt *ir_emit(const IrBuilder *builder, IrStmtKind kind);
void ir_emit_block(const IrBuilder *builder, IrBlock block);
/* Puts `first` before what the block holds. */
void ir_prepend(IrBlock *block, IrBlock first);
IrVariable *ir_declare(const IrBuilder *builder, const char *name, IrType *type);
/* Declares a variable that starts with `value`. */
IrVariable *ir_define(const IrBuilder *builder, const char *name, IrExpr *value);
void ir_assign(const IrBuilder *builder, IrExpr *target, IrExpr *value);
/* `target` may be NULL. Arguments and the result are converted. */
void ir_call(const IrBuilder *builder, IrExpr *target, IrFunction *function, IrExprList arguments);
void ir_effect(const IrBuilder *builder, IrExpr *target, IrBuiltin builtin, IrExprList arguments);
IrStmt *ir_construct(const IrBuilder *builder, IrConstructKind kind);
