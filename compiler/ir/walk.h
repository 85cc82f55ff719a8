/* Visiting, rewriting and copying the IR. */
#pragma once

#include "base/table.h"
#include "ir/build.h"

/* Calls `visit` on each statement before those inside it, which it skips by returning false. */
typedef bool IrStmtVisitor(IrStmt *stmt, void *context);
void ir_walk_stmt(IrStmt *stmt, IrStmtVisitor *visit, void *context);
void ir_walk_block(IrBlock block, IrStmtVisitor *visit, void *context);

/* Calls `visit` on each expression after its operands. It may store a replacement in `slot`. */
typedef void IrExprVisitor(IrExpr **slot, void *context);
void ir_walk_expr(IrExpr **slot, IrExprVisitor *visit, void *context);
/* The target, value and arguments of this statement alone. */
void ir_walk_own_exprs(IrStmt *stmt, IrExprVisitor *visit, void *context);
/* Every expression in the block, however deep. */
void ir_walk_exprs(IrBlock block, IrExprVisitor *visit, void *context);

/* Rebuilds a block, innermost statements first. `rewrite` either emits what replaces `stmt` and
 * returns true, or returns false to keep it, after anything that it emitted. */
typedef bool IrRewriter(const IrBuilder *out, IrStmt *stmt, void *context);
void ir_rewrite_block(IrUnit *unit, IrBlock *block, IrRewriter *rewrite, void *context);

/* Whether `test` holds for any statement, or any expression, however deep. */
bool ir_any_stmt(IrBlock block, bool (*test)(const IrStmt *, const void *), const void *context);
bool ir_any_expr(IrExpr *expr, bool (*test)(const IrExpr *, const void *), const void *context);
bool ir_holds_stmt(IrBlock block, const IrStmt *stmt);
bool ir_mentions(IrExpr *expr, const IrVariable *variable);

/* Replaces each use of a variable by a copy of the expression that `places` has for it. */
void ir_substitute(IrBlock block, const Table *places);
void ir_substitute_expr(IrExpr **slot, const Table *places);

/* The copy refers to the same variables. Takes NULL. */
IrExpr *ir_copy_expr(const IrExpr *expr);
/* The copy has variables and labels of its own for those that the block declares. `renamed` maps
 * old variables and labels to new; it may come with entries, and may be NULL. */
IrBlock ir_copy_block(IrBlock block, Table *renamed);
/* The copy calls the same functions and uses the same globals. It belongs to no unit. */
IrFunction *ir_copy_function(const IrFunction *function);
bool ir_same_expr(const IrExpr *a, const IrExpr *b);
