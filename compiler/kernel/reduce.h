/* What reduce_grid.c uses of reduce.c. `reduce` is an IR_REDUCE. */
#pragma once

#include "kernel/expansion.h"

const char *reduce_name(const IrStmt *reduce);
/* NULL for a scalar. */
IrExpr *reduce_length(const IrStmt *reduce);
/* The length as thread 0 has it, which is zero unless `is_active`. Every thread comes here. */
IrExpr *reduce_uniform_length(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                              IrExpr *is_active);
IrExpr *reduce_element(IrExpr *first, IrVariable *index);
/* Threads with no value pass one all the same, so this one starts as zeros. */
IrVariable *reduce_declare_value(const IrBuilder *out, const IrStmt *reduce);
/* The first emits `into = into op from`, and the second returns it. */
void reduce_combine(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from);
IrBlock reduce_combined(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from);
/* Gives every thread of the team the total of `value` in the first `count`. */
void reduce_total(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce, IrExpr *value,
                  IrExpr *count);

/* A variable that holds a value of any type, seen also as words of one width. */
typedef struct {
    IrExpr *value, *words;
    int count;
} Parcel;

Parcel parcel_declare(const IrBuilder *out, IrType *type, IrType *word);
