/* The graph of direct calls. */
#include "program/program.h"

#include "base/arena.h"

static bool note_callee(IrStmt *stmt, void *context)
{
    IrFunctionList *callees = context;
    if (stmt->kind == IR_CALL && stmt->call.function)
        LIST_PUSH(*callees, stmt->call.function);
    return true;
}

static IrFunctionList callees_of(const IrFunction *function)
{
    IrFunctionList callees = {0};
    ir_walk_block(function->body, note_callee, &callees);
    return callees;
}

static void add_post_order(IrFunctionList functions, Table *seen, IrFunctionList *order)
{
    FOR_EACH (function, functions) {
        if (table_get(seen, *function))
            continue;
        table_put(seen, *function, *function);
        add_post_order(callees_of(*function), seen, order);
        LIST_PUSH(*order, *function);
    }
}

IrFunctionList graph_post_order(IrFunctionList roots)
{
    IrFunctionList order = {0};
    add_post_order(roots, &(Table){0}, &order);
    return order;
}

static bool call_copy(IrStmt *stmt, void *copies)
{
    if (stmt->kind == IR_CALL && stmt->call.function)
        stmt->call.function = table_get(copies, stmt->call.function);
    return true;
}

IrFunctionList graph_copy(IrFunctionList functions, Table *copies)
{
    IrFunctionList copied = {0};
    FOR_EACH (function, functions) {
        LIST_PUSH(copied, ir_copy_function(*function));
        table_put(copies, *function, LIST_LAST(copied));
    }
    FOR_EACH (function, copied)
        ir_walk_block((*function)->body, call_copy, copies);
    return copied;
}

/* Tarjan's search for strongly connected components. */
typedef struct {
    size_t depth; /* Where it stands on the stack. */
    bool is_on_stack;
} Visit;

typedef struct {
    Table visits, cycles;
    IrFunctionList stack;
} Search;

static void pop_component(Search *search, size_t depth, bool is_cycle)
{
    IrFunctionList *component = NEW(IrFunctionList, 0);
    for (size_t i = depth; i < search->stack.count; i++) {
        IrFunction *member = search->stack.items[i];
        ((Visit *)table_get(&search->visits, member))->is_on_stack = false;
        LIST_PUSH(*component, member);
        if (is_cycle)
            table_put(&search->cycles, member, component);
    }
    search->stack.count = depth;
}

/* Returns the lowest place on the stack that the function leads to, or SIZE_MAX for none. */
static size_t search_from(Search *search, IrFunction *function)
{
    const Visit *visit = table_get(&search->visits, function);
    if (visit)
        return visit->is_on_stack ? visit->depth : SIZE_MAX;
    size_t depth = search->stack.count, lowest = SIZE_MAX;
    table_put(&search->visits, function, NEW(Visit, depth, true));
    LIST_PUSH(search->stack, function);
    IrFunctionList callees = callees_of(function);
    FOR_EACH (callee, callees) {
        size_t reached = search_from(search, *callee);
        lowest = reached < lowest ? reached : lowest;
    }
    if (lowest < depth)
        return lowest;
    pop_component(search, depth, lowest == depth);
    return SIZE_MAX;
}

Table graph_cycles(const IrUnit *unit)
{
    Search search = {0};
    FOR_EACH (function, unit->functions)
        search_from(&search, *function);
    return search.cycles;
}

static bool calls_marked(const IrStmt *stmt, const void *marked)
{
    return stmt->kind == IR_CALL && table_get(marked, stmt->call.function);
}

void graph_mark_callers(const IrUnit *unit, Table *marked)
{
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH (function, unit->functions) {
            if (table_get(marked, *function) ||
                !ir_any_stmt((*function)->body, calls_marked, marked))
                continue;
            table_put(marked, *function, *function);
            grew = true;
        }
    }
}
