/* How large functions become once their callees are inlined, which decides what is. */
#include "print/printer.h"

#include "ir/usage.h"

enum { SMALL_FUNCTION = 300, LARGEST_INLINED = 4000 };

typedef struct {
    Table measures;
    Measure *current;
} Measuring;

static Measure *entry_of(Table *measures, const IrFunction *function)
{
    if (!table_get(measures, function))
        table_put(measures, function, NEW(Measure, 0));
    return table_get(measures, function);
}

static bool count_call(IrStmt *stmt, void *measures)
{
    if (stmt->kind == IR_CALL && stmt->call.function)
        entry_of(measures, stmt->call.function)->call_count++;
    return true;
}

static void count_expr(IrExpr **slot, void *measure)
{
    (void)slot;
    ((Measure *)measure)->size++;
}

static bool measure_stmt(IrStmt *stmt, void *context)
{
    Measuring *measuring = context;
    Measure *current = measuring->current;
    size_t before = current->size;
    ir_walk_own_exprs(stmt, count_expr, current);
    if (current->size - before > current->longest_stmt)
        current->longest_stmt = current->size - before;
    current->has_loop |= stmt->kind == IR_LOOP;
    current->meets_team |= is_meeting(stmt);
    if (stmt->kind != IR_CALL || !stmt->call.function)
        return true;
    /* Callees come first, so every cycle has one that is called before it has been measured. */
    Measure *callee = entry_of(&measuring->measures, stmt->call.function);
    callee->is_recursive |= !callee->is_measured;
    current->meets_team |= callee->meets_team;
    if (callee->is_inlined) {
        current->size += callee->size;
        current->has_loop |= callee->has_loop;
    }
    return true;
}

static bool is_worth_inlining(const IrFunction *function, const Measure *measure)
{
    bool has_one_caller = measure->call_count == 1 && !function->is_library;
    return function->linkage == IR_INTERNAL && !measure->is_recursive &&
           measure->size <= (has_one_caller ? LARGEST_INLINED : SMALL_FUNCTION);
}

Table measure_functions(IrFunctionList functions)
{
    Measuring measuring = {0};
    FOR_EACH (function, functions)
        ir_walk_block((*function)->body, count_call, &measuring.measures);
    FOR_EACH (function, functions) {
        Measure *measure = measuring.current = entry_of(&measuring.measures, *function);
        ir_walk_block((*function)->body, measure_stmt, &measuring);
        measure->is_measured = true;
        measure->is_inlined = is_worth_inlining(*function, measure);
    }
    return measuring.measures;
}
