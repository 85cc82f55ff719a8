/* What a piece of code reads, writes, declares and holds. */
#pragma once

#include "ir/walk.h"

/* What statements do themselves. The tables have variables for keys and for values. */
typedef struct {
    Table read, written, addressed;
    IrVariableList reads, writes;     /* The same variables, each once. */
    bool reads_memory, writes_memory; /* Anything that is not a variable. A call does both. */
    bool is_impure; /* Running it twice, or on another thread, is not the same as once. */
} Usage;

Usage usage_of_block(IrBlock block);
Usage usage_of_stmt(IrStmt *stmt);
Usage usage_of_expr(IrExpr *expr);
bool usage_mentions(const Usage *usage, const IrVariable *variable);

/* The variables that the block declares, however deep, for keys and for values. */
Table declared_variables(IrBlock block);
bool is_fence(const IrStmt *stmt);
/* A barrier or a shuffle within a sub-group; and any that several threads must reach together. */
bool is_among_lanes(const IrStmt *stmt);
bool is_meeting(const IrStmt *stmt);
bool is_construct(const IrStmt *stmt, IrConstructKind kind);
/* Whether the statement is a construct of any kind, or has one in it. */
bool holds_construct(const IrStmt *stmt);
bool contains_construct(IrBlock block, IrConstructKind kind);
/* The statements and expressions in it, as a measure of the code that it makes. */
size_t block_size(IrBlock block);
/* The pointer variable that a place in memory is reached from, without a load between; or NULL. */
IrVariable *place_base(const IrExpr *place);
/* A block of that one statement. */
IrBlock block_of(IrStmt *stmt);
/* A block of the statements from `first` up to `end`. */
IrBlock block_part(IrBlock block, size_t first, size_t end);
