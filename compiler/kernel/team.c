/* The guarded form: every thread of a team walks the team's sequential code.
 *
 * A statement that only computes variables is run by all, each on its own copies, which keeps
 * uniform values in registers. Any other is run by the leader alone. A variable that one thread
 * writes and another reads goes to team memory, and barriers go between accesses that conflict. */
#include "kernel/expansion.h"
#include "kernel/predicate.h"

#include "base/arena.h"

typedef enum {
    HOME_REPLICATED, /* Every thread has a copy, all with the same value. */
    HOME_LEADER,     /* Only the leader's copy means anything. */
    HOME_SHARED,
} Home;

typedef struct {
    bool reads, writes;
} Accesses;

typedef struct {
    Expansion *expansion;
    Table homes; /* From the variables of the sequential code to their Home. */
    bool changed;
    Accesses by_all, by_leader; /* To memory that others see, since the last barrier. */
    IrBlock grid_reduces;
    IrStmt *open_guard; /* The leader's last block, while more may join it. */
} Team;

static IrVariable *flag_of(const IrStmt *item, const IrStmt *construct)
{
    return item == construct ? NULL : item->value->variable;
}

/* Homes ---------------------------------------------------------------------------------------- */

static Home home_of(const Team *team, const IrVariable *variable)
{
    const Home *home = table_get(&team->homes, variable);
    return home ? *home : HOME_REPLICATED;
}

static void move_up(Team *team, const IrVariable *variable, Home least)
{
    Home *home = table_get(&team->homes, variable);
    if (home && *home < least) {
        *home = least;
        team->changed = true;
    }
}

static void find_variables(Team *team, IrBlock items, const Usage *whole)
{
    FOR_EACH (item, items) {
        if (predicate_is_loop(*item))
            find_variables(team, (*item)->body, whole);
        if ((*item)->kind != IR_DECLARE)
            continue;
        IrVariable *variable = (*item)->variable;
        bool is_shared = table_get(&whole->addressed, variable) || variable->type->kind == IR_ARRAY;
        Home home = is_shared ? HOME_SHARED : HOME_REPLICATED;
        table_put(&team->homes, variable, arena_copy(&home, sizeof home));
    }
}

static bool is_leaders(const Team *team, const Usage *usage)
{
    FOR_EACH (variable, usage->writes)
        if (home_of(team, *variable) != HOME_REPLICATED)
            return true;
    return usage->is_impure || usage->writes_memory;
}

static void note_read_by_all(Team *team, const Usage *usage)
{
    FOR_EACH (variable, usage->reads)
        if (home_of(team, *variable) == HOME_LEADER)
            move_up(team, *variable, HOME_SHARED);
}

/* Whether every thread can fold the total into its own copy of the original. */
static bool reduces_to_all(const Team *team, const IrStmt *stmt)
{
    return is_construct(stmt, IR_REDUCE) && stmt->construct->level == IR_LEVEL_THREADS &&
           stmt->target && stmt->target->kind == IR_VARIABLE && !stmt->arguments.count &&
           table_get(&team->homes, stmt->target->variable) &&
           home_of(team, stmt->target->variable) == HOME_REPLICATED;
}

/* What a `parallel` item does, but for the reductions that all its threads finish. */
static Usage usage_of_parallel(const Team *team, const IrStmt *item, const IrStmt *parallel)
{
    IrBlock rest = {0};
    FOR_EACH (stmt, parallel->body)
        if (!reduces_to_all(team, *stmt))
            LIST_PUSH(rest, *stmt);
    LIST_PUSH(rest, NEW(IrStmt, IR_IF, .value = item->value));
    LIST_PUSH(rest, NEW(IrStmt, IR_IF, .value = parallel->value));
    return usage_of_block(rest);
}

static void settle_homes(Team *team, IrBlock items)
{
    FOR_EACH (next, items) {
        IrStmt *item = *next, *construct = predicate_construct(item);
        if (predicate_is_loop(item)) {
            settle_homes(team, item->body);
            Usage usage = usage_of_expr(item->value);
            note_read_by_all(team, &usage);
        } else if (construct && is_construct(construct, IR_PARALLEL)) {
            Usage usage = usage_of_parallel(team, item, construct);
            note_read_by_all(team, &usage);
            FOR_EACH (variable, usage.writes)
                move_up(team, *variable, HOME_SHARED);
        } else if (!construct) {
            Usage usage = usage_of_stmt(item);
            if (!is_leaders(team, &usage))
                note_read_by_all(team, &usage);
            else
                FOR_EACH (variable, usage.writes)
                    move_up(team, *variable, HOME_LEADER);
        }
    }
}

/* Barriers ------------------------------------------------------------------------------------- */

static void emit_barrier(Team *team, const IrBuilder *out)
{
    QUOTE(out, "ompicc_team_barrier();");
    team->by_all = team->by_leader = (Accesses){0};
}

static bool conflict(Accesses a, Accesses b)
{
    return (a.writes && (b.reads || b.writes)) || (a.reads && b.writes);
}

static void order_after_others(Team *team, const IrBuilder *out, const Usage *usage, bool by_leader)
{
    Accesses now = {usage->reads_memory, usage->writes_memory};
    FOR_EACH (variable, usage->reads)
        now.reads |= home_of(team, *variable) == HOME_SHARED;
    FOR_EACH (variable, usage->writes)
        now.writes |= home_of(team, *variable) == HOME_SHARED;
    if (conflict(now, team->by_all) || (!by_leader && conflict(now, team->by_leader)))
        emit_barrier(team, out);
    Accesses *so_far = by_leader ? &team->by_leader : &team->by_all;
    so_far->reads |= now.reads;
    so_far->writes |= now.writes;
}

static void settle_accesses(Team *team, const IrBuilder *out)
{
    Accesses any = {true, true};
    if (conflict(any, team->by_all) || conflict(any, team->by_leader))
        emit_barrier(team, out);
}

/* Inside a parallel region --------------------------------------------------------------------- */

typedef struct {
    Team *team;
    IrExpr *size;
    IrExpr *is_running; /* Whether the team runs the region at all. */
    Table top_reduces;  /* Those for which reduces_to_all held. */
} Region;

static void expand_reduce(Region *region, const IrBuilder *out, IrStmt *reduce, IrExpr *is_active)
{
    Team *team = region->team;
    reduce_over_team(team->expansion, out, reduce, region->size, is_active);
    if (reduce->construct->level & IR_LEVEL_TEAMS) {
        LIST_PUSH(team->grid_reduces, reduce);
        return;
    }
    if (!reduce->target)
        return;
    IrBlock finish = {0};
    IrBuilder inner = ir_into(out, &finish);
    reduce_alone(&inner, reduce, reduce->target, reduce->value);
    if (table_get(&region->top_reduces, reduce))
        QUOTE(out, "if ($1) $2", region->is_running, &finish);
    else
        QUOTE(out, "if (ompicc_team_thread() == 0 && $1) $2", is_active, &finish);
}

static bool join_guards(IrBlock *block, const IrStmt *item)
{
    IrStmt *last = block->count ? LIST_LAST(*block) : NULL;
    if (!last || last->kind != IR_IF || item->kind != IR_IF || last->other.count ||
        item->other.count || last->value->kind != IR_VARIABLE ||
        !ir_same_expr(last->value, item->value))
        return false;
    Usage usage = usage_of_block(last->body);
    if (table_get(&usage.written, last->value->variable) || usage.writes_memory)
        return false;
    FOR_EACH (stmt, item->body)
        LIST_PUSH(last->body, *stmt);
    return true;
}

static void expand_in_region(Region *region, const IrBuilder *outer, IrBlock items)
{
    FOR_EACH (next, items) {
        IrStmt *item = *next, *construct = predicate_construct(item);
        IrBuilder out = {outer->unit, outer->block, item->at};
        IrExpr *is_active = !construct || item == construct ? ir_int(1) : item->value;
        if (predicate_is_loop(item)) {
            IrVariable *again = ir_declare(&out, "again", IR_INT);
            IrBlock body = {0};
            IrBuilder inner = ir_into(&out, &body);
            expand_in_region(region, &inner, item->body);
            QUOTE(&out, "do { $1 $2 = ompicc_team_any($3, &$4); } while ($2);", &body, again,
                  item->value, team_variable(region->team->expansion, "vote", IR_INT));
        } else if (!construct) {
            if (!join_guards(out.block, item))
                LIST_PUSH(*out.block, item);
        } else if (is_construct(construct, IR_REDUCE)) {
            expand_reduce(region, &out, construct, is_active);
        } else if (is_construct(construct, IR_BROADCAST)) {
            team_broadcast(region->team->expansion, &out, construct->target, is_active);
        } else {
            QUOTE(&out, "ompicc_team_barrier();");
        }
    }
}

static void expand_parallel(Team *team, const IrBuilder *out, IrStmt *item, IrStmt *parallel)
{
    Usage usage = usage_of_parallel(team, item, parallel);
    order_after_others(team, out, &usage, false);

    IrVariable *member = flag_of(item, parallel);
    Region region = {
        team, QUOTE_EXPR("ompicc_team_size()"), member ? ir_variable(member) : ir_int(1), {0}};
    if (parallel->value) {
        region.size = ir_variable(
            ir_define(out, "size", QUOTE_EXPR("$1 ? $2 : 1", region.is_running, parallel->value)));
        member = ir_define(
            out, "takes_part",
            QUOTE_EXPR("$1 && ompicc_team_thread() < $2", region.is_running, region.size));
    }
    FOR_EACH (stmt, parallel->body)
        if (reduces_to_all(team, *stmt))
            table_put(&region.top_reduces, *stmt, *stmt);
    /* A barrier at the very end is the business of what comes next. */
    while (parallel->body.count && is_construct(LIST_LAST(parallel->body), IR_BARRIER))
        parallel->body.count--;

    IrBlock items = {0};
    IrBuilder inner = ir_into(out, &items);
    predicate_block(&inner, parallel->body, member);
    expand_in_region(&region, out, items);
}

/* Sequential code ------------------------------------------------------------------------------ */

static void expand_sequential(Team *team, const IrBuilder *out, IrStmt *item)
{
    Usage usage = usage_of_stmt(item);
    bool by_leader = is_leaders(team, &usage);
    order_after_others(team, out, &usage, by_leader);
    if (by_leader && (!out->block->count || LIST_LAST(*out->block) != team->open_guard)) {
        QUOTE(out, "if (ompicc_team_thread() == 0) {}");
        team->open_guard = LIST_LAST(*out->block);
    }
    IrBlock *block = by_leader ? &team->open_guard->body : out->block;
    if (!join_guards(block, item))
        LIST_PUSH(*block, item);
}

static void expand_items(Team *team, const IrBuilder *outer, IrBlock items);

static void expand_loop(Team *team, const IrBuilder *out, IrStmt *loop)
{
    IrBlock items = loop->body;
    loop->body = (IrBlock){0};
    IrBuilder body = ir_into(out, &loop->body);
    expand_items(team, &body, items);
    if (home_of(team, loop->value->variable) == HOME_SHARED) {
        IrVariable *again = ir_declare(out, "again", IR_INT);
        Usage usage = usage_of_expr(loop->value);
        order_after_others(team, &body, &usage, false);
        ir_assign(&body, ir_variable(again), loop->value);
        loop->value = ir_variable(again);
    }
    settle_accesses(team, &body);
    LIST_PUSH(*out->block, loop);
}

static void expand_items(Team *team, const IrBuilder *outer, IrBlock items)
{
    FOR_EACH (next, items) {
        IrStmt *item = *next, *construct = predicate_construct(item);
        IrBuilder out = {outer->unit, outer->block, item->at};
        if (item->kind == IR_DECLARE && home_of(team, item->variable) == HOME_SHARED)
            LIST_PUSH(team->expansion->team_variables, item->variable);
        else if (item->kind == IR_DECLARE)
            LIST_PUSH(*out.block, item);
        else if (predicate_is_loop(item))
            expand_loop(team, &out, item);
        else if (!construct)
            expand_sequential(team, &out, item);
        else if (is_construct(construct, IR_PARALLEL))
            expand_parallel(team, &out, item, construct);
        else
            LIST_PUSH(team->grid_reduces, construct);
    }
}

/* A parameter that the code changes becomes a variable like any other. */
static void copy_parameters(const IrBuilder *out, IrFunction *kernel)
{
    Usage usage = usage_of_block(kernel->body);
    Table copies = {0};
    FOR_EACH (next, kernel->parameters)
        if (table_get(&usage.written, *next) || table_get(&usage.addressed, *next))
            table_put(&copies, *next,
                      ir_variable(ir_define(out, (*next)->name, ir_variable(*next))));
    ir_substitute(kernel->body, &copies);
}

void team_expand(Expansion *expansion)
{
    IrFunction *kernel = expansion->kernel->function;
    IrBlock items = {0};
    IrBuilder out = {expansion->kernel->unit, &items, kernel->at};
    copy_parameters(&out, kernel);
    predicate_block(&out, kernel->body, NULL);

    Team team = {.expansion = expansion};
    Usage whole = usage_of_block(items);
    find_variables(&team, items, &whole);
    do {
        team.changed = false;
        settle_homes(&team, items);
    } while (team.changed);

    kernel->body = (IrBlock){0};
    out.block = &kernel->body;
    expand_items(&team, &out, items);
    if (team.grid_reduces.count) {
        settle_accesses(&team, &out);
        reduce_over_grid(expansion, &out, team.grid_reduces);
    }
}
