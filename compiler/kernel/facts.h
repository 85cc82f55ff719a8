/* What a piece of code does, as far as the choice of a kernel's form depends on it. */
#pragma once

#include "ir/walk.h"

/* What code does itself or in the functions that it calls. */
typedef enum {
    REACH_PARALLEL = 1 << 0, /* A `parallel` construct. */
    REACH_BINDING = 1 << 1,  /* A construct that binds to a `parallel` around the code. */
    REACH_GEOMETRY = 1 << 2, /* It can learn team or thread numbers, or count threads. */
    REACH_FENCE = 1 << 3,    /* A lock, a flush or an ordered atomic. */
    REACH_STATE = 1 << 4,    /* It prints, allocates or stops. */
    REACH_LOOP = 1 << 5,
} Reach;

/* Remembers the answers for functions. A zeroed one is ready. */
typedef struct {
    Table functions;
} ReachCache;

unsigned reach_of_block(ReachCache *cache, IrBlock block);
unsigned reach_of_function(ReachCache *cache, IrFunction *function);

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

/* The device library's per-thread globals that tell a thread where it stands. Only the outermost
 * `parallel` region has more than one thread. */
#define LEVEL_GLOBAL "ompicc_level"
#define THREAD_GLOBAL "ompicc_outer_thread"
#define SIZE_GLOBAL "ompicc_outer_size"
#define WANTED_GLOBAL "ompicc_wanted_threads"

/* NULL if no code of the unit uses it. */
IrGlobal *used_global(const IrUnit *unit, const char *name);
