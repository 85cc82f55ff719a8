/* On a device that has only atomics of 32 bits, each of 64 becomes a call of the device library,
 * which does it under a lock. */
#include "legalise/legalise.h"

/* As in devlibs/portable/long_atomic.c. */
typedef enum {
    LOAD,
    SWAP,
    COMPARE_SWAP,
    ADD,
    AND,
    OR,
    XOR,
    UNSIGNED_MIN,
    UNSIGNED_MAX,
    MIN,
    MAX,
    ADD_DOUBLE
} Operation;

static const struct {
    IrBuiltin builtin;
    Operation operation;
} operations[] = {
    {IR_BUILTIN_ompicc_atomic_load64, LOAD},
    {IR_BUILTIN_ompicc_atomic_store64, SWAP},
    {IR_BUILTIN_ompicc_atomic_swap64, SWAP},
    {IR_BUILTIN_ompicc_atomic_compare_swap64, COMPARE_SWAP},
    {IR_BUILTIN_ompicc_atomic_add64, ADD},
    {IR_BUILTIN_ompicc_atomic_and64, AND},
    {IR_BUILTIN_ompicc_atomic_or64, OR},
    {IR_BUILTIN_ompicc_atomic_xor64, XOR},
    {IR_BUILTIN_ompicc_atomic_umin64, UNSIGNED_MIN},
    {IR_BUILTIN_ompicc_atomic_umax64, UNSIGNED_MAX},
    {IR_BUILTIN_ompicc_atomic_min64, MIN},
    {IR_BUILTIN_ompicc_atomic_max64, MAX},
    {IR_BUILTIN_ompicc_atomic_add_double, ADD_DOUBLE},
};

static const Operation *operation_of(const IrStmt *stmt)
{
    for (size_t i = 0; stmt->kind == IR_EFFECT && i < COUNT_OF(operations); i++)
        if (operations[i].builtin == stmt->builtin)
            return &operations[i].operation;
    return NULL;
}

bool is_long_atomic(const IrStmt *stmt)
{
    return operation_of(stmt);
}

static bool emulate(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    const Operation *operation = operation_of(stmt);
    if (!operation)
        return false;
    IrExpr *const *arguments = stmt->arguments.items;
    IrExpr *value = *operation == LOAD ? ir_int(0) : LIST_LAST(stmt->arguments);
    IrVariable *old = ir_declare(out, "old", *operation == ADD_DOUBLE ? value->type : IR_WORD);
    if (*operation == ADD_DOUBLE)
        QUOTE(out, "$1 = ompicc_atomic_locked_add($2, $3);", old, arguments[0], value);
    else
        QUOTE(out, "$1 = ompicc_atomic_locked($2, $3, $4, $5);", old, arguments[0], (int)*operation,
              value, *operation == COMPARE_SWAP ? arguments[1] : ir_int(0));
    if (stmt->target)
        QUOTE(out, "$1 = $2;", stmt->target, old);
    return true;
}

void long_atomics_emulate(Program *program)
{
    IrFunctionList functions = graph_post_order(program->roots);
    FOR_EACH (function, functions)
        ir_rewrite_block(&program->unit, &(*function)->body, emulate, NULL);
    program_prune(program);
}
