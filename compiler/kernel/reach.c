#include "kernel/reach.h"

#include "base/arena.h"

#include <string.h>

IrGlobal *used_global(const IrUnit *unit, const char *name)
{
    return ir_find_global(unit, intern(name));
}

typedef struct {
    ReachCache *cache;
    Table seen[2]; /* The functions entered, outside and inside a `parallel`. */
    bool in_parallel;
    unsigned found;
} ReachSearch;

static void reach_expr(IrExpr **slot, void *context)
{
    ReachSearch *search = context;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_PURE_CALL && (expr->builtin == IR_BUILTIN_ompicc_team_id ||
                                       expr->builtin == IR_BUILTIN_ompicc_team_count))
        search->found |= REACH_GEOMETRY;
    if (expr->kind != IR_GLOBAL || !expr->global->is_per_thread)
        return;
    const char *name = expr->global->name;
    if (strcmp(name, LEVEL_GLOBAL) == 0 || strcmp(name, WANTED_GLOBAL) == 0 ||
        strcmp(name, SCHEDULE_GLOBAL) == 0)
        search->found |= REACH_GEOMETRY;
    if (strcmp(name, "ompicc_state_address") == 0)
        search->found |= REACH_STATE;
}

static bool reach_stmt(IrStmt *stmt, void *context);

static void reach_call(ReachSearch *search, IrFunction *function)
{
    /* What the cpu module calls in another file or through a pointer may do anything but start
     * threads of its own. */
    if (!function || !function->is_defined) {
        search->found |= REACH_GEOMETRY | REACH_FENCE | REACH_STATE | REACH_LOOP | REACH_ORDERED;
        return;
    }
    const unsigned *known = table_get(&search->cache->functions, function);
    Table *seen = &search->seen[search->in_parallel];
    if (known) {
        search->found |= search->in_parallel ? *known & ~(unsigned)REACH_BINDING : *known;
    } else if (!table_get(seen, function)) {
        table_put(seen, function, function);
        ir_walk_block(function->body, reach_stmt, search);
    }
}

static bool reach_stmt(IrStmt *stmt, void *context)
{
    ReachSearch *search = context;
    if (!stmt->is_setup)
        ir_walk_own_exprs(stmt, reach_expr, search);
    if (stmt->kind == IR_CALL)
        reach_call(search, stmt->call.function);
    if (stmt->is_ordered)
        search->found |= REACH_ORDERED;
    if (is_fence(stmt))
        search->found |= REACH_FENCE;
    if (stmt->kind == IR_LOOP || is_construct(stmt, IR_SHARE))
        search->found |= REACH_LOOP;
    if (is_construct(stmt, IR_PARALLEL)) {
        bool outer = search->in_parallel;
        search->found |= REACH_PARALLEL | (stmt->construct->counts_threads ? REACH_GEOMETRY : 0);
        search->in_parallel = true;
        ir_walk_block(stmt->body, reach_stmt, search);
        search->in_parallel = outer;
        return false;
    }
    if (stmt->kind == IR_CONSTRUCT && !search->in_parallel)
        search->found |= REACH_BINDING;
    return true;
}

unsigned reach_of_block(ReachCache *cache, IrBlock block)
{
    ReachSearch search = {.cache = cache};
    ir_walk_block(block, reach_stmt, &search);
    return search.found;
}

unsigned reach_of_function(ReachCache *cache, IrFunction *function)
{
    ReachSearch search = {.cache = cache};
    reach_call(&search, function);
    table_put(&cache->functions, function, arena_copy(&search.found, sizeof search.found));
    return search.found;
}
