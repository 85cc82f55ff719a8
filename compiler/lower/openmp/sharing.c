/* The data-sharing clauses: each private copy is a variable declared inside the construct. */
#include "lower/openmp/construct.h"

#include "ast/constant.h"
#include "ast/walk.h"

static const Clause *clause_naming(const Line *line, ClauseKind kind, const Decl *variable)
{
    FOR_EACH_LEAF (leaf, line)
        FOR_EACH (clause, leaf->clauses)
            FOR_EACH (item, clause->items)
                if (clause->kind == kind && item->variable == variable)
                    return clause;
    return NULL;
}

static bool is_loop_variable(const Line *line, const Decl *variable)
{
    if (line->last->nest)
        FOR_EACH (loop, line->last->nest->loops)
            if (loop->variable == variable)
                return true;
    return false;
}

/* Whose values a reduction of `variable` on this line combines. */
static IrLevel reduction_level(const Line *line, const Decl *variable)
{
    unsigned level = 0;
    FOR_EACH_LEAF (leaf, line) {
        if (!directive_item(leaf, CLAUSE_REDUCTION, variable))
            continue;
        if (leaf->kind == DIRECTIVE_TEAMS)
            level |= IR_LEVEL_TEAMS | line->level;
        else if (directive_is(leaf, ON(PARALLEL) | ON_WORKSHARING))
            level |= IR_LEVEL_THREADS;
        else if (leaf->kind == DIRECTIVE_LOOP)
            level |= line->level;
    }
    /* A `teams` on another line may have given each team a copy already. */
    const Directive *teams = directive_enclosing(line->first, ON(TEAMS));
    if (teams && directive_item(teams, CLAUSE_REDUCTION, variable))
        level &= ~(unsigned)IR_LEVEL_TEAMS;
    return (IrLevel)level;
}

/* A task works on its thread's copy of the reduction that it joins. One in another function cannot
 * name that copy, and must make its own. */
static bool needs_reduction_copy(const Line *line, const Clause *clause, const Decl *variable)
{
    if (clause->kind != CLAUSE_IN_REDUCTION)
        return clause->kind == CLAUSE_REDUCTION;
    for (const Directive *outer = line->first->parent; outer; outer = outer->parent)
        if (directive_item(outer, CLAUSE_REDUCTION, variable) ||
            directive_item(outer, CLAUSE_TASK_REDUCTION, variable) ||
            directive_item(outer, CLAUSE_IN_REDUCTION, variable))
            return false;
    return true;
}

/* Teams combine their totals as the kernel ends. By then the device stack, where a large copy lies,
 * may have been used again. And where there is one team, the code after a `loop` may use its
 * result: by name, through a pointer or in a function. */
static bool later_code_can_tell(const Line *line, const Reduction *reduction)
{
    const Directive *teams = directive_enclosing(line->first, ON(TEAMS));
    const Decl *variable = reduction->item->variable;
    bool has_other_names = !variable || !variable->function || variable->is_address_taken ||
                           reduction->item->base_pointer.expr;
    bool is_named = false;
    FOR_EACH (stmt, line->later)
        if ((*stmt)->kind != STMT_DIRECTIVE ||
            !directive_item((*stmt)->directive.directive, CLAUSE_REDUCTION, variable))
            is_named |= stmt_mentions(*stmt, variable);
    return line->later.count &&
           (is_named || has_other_names || !ir_root_variable(reduction->copy) || !teams ||
            directive_clause(teams, CLAUSE_NUM_TEAMS));
}

bool sharing_is_needed_at_once(const Line *line, const Reduction *reduction)
{
    return line->may_repeat || later_code_can_tell(line, reduction);
}

/* For each part of the variable that `leaf` has in a clause of this kind. */
static void begin_reductions(Lowering *lowering, Line *line, const Directive *leaf, ClauseKind kind,
                             const Decl *variable)
{
    size_t first = line->reductions.count;
    FOR_EACH (clause, leaf->clauses)
        FOR_EACH (item, clause->items)
            if (clause->kind == kind && item->variable == variable)
                LIST_PUSH(line->reductions,
                          (Reduction){item, .level = reduction_level(line, variable),
                                      .is_scanned = clause_has_modifier(clause, MODIFIER_INSCAN),
                                      .is_contended = kind == CLAUSE_IN_REDUCTION});
    Reduction *parts = line->reductions.items + first;
    size_t count = line->reductions.count - first;
    reduction_begin(lowering, parts, count);
    for (size_t i = 0; i < count; i++)
        parts[i].is_needed_at_once = sharing_is_needed_at_once(line, &parts[i]);
}

static IrExpr *new_copy(Lowering *lowering, const Line *line, Decl *variable)
{
    const Clause *allocate = clause_naming(line, CLAUSE_ALLOCATE, variable);
    int64_t alignment = 0;
    if (allocate && allocate->lower.expr)
        constant_integer(allocate->lower.expr, &alignment);
    return lower_new_aligned_local(lowering, variable, (int)alignment);
}

static void begin_private(Lowering *lowering, Line *line, Decl *variable)
{
    const Clause *linear = clause_naming(line, CLAUSE_LINEAR, variable);
    const Clause *last = linear ? linear : clause_naming(line, CLAUSE_LASTPRIVATE, variable);
    bool counts = is_loop_variable(line, variable);
    bool starts = !counts && (linear || line_item(line, CLAUSE_FIRSTPRIVATE, variable));
    Outgoing outgoing = {variable, last,
                         .original = starts || last ? lower_variable(lowering, variable) : NULL};
    if (linear && !counts) {
        outgoing.start = lower_saved(lowering, "start", ir_copy_expr(outgoing.original));
        outgoing.step = linear->value.expr
                            ? lower_operand(lowering, "step", linear->value.expr, IR_LONG)
                            : ir_int(1);
    }
    /* The loop declares its own variables. */
    if (!counts) {
        outgoing.copy = new_copy(lowering, line, variable);
        object_begin(lowering, variable->type, outgoing.copy, starts ? outgoing.original : NULL);
    }
    line->reads_outgoing |= starts && last;
    if (last)
        LIST_PUSH(line->outgoing, outgoing);
}

static bool privatises(ClauseKind kind)
{
    return kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE || kind == CLAUSE_LASTPRIVATE ||
           kind == CLAUSE_LINEAR;
}

void sharing_begin(Lowering *lowering, Line *line)
{
    line->mark = lower_open_scope(lowering);
    Table done = {0};
    /* Inductions and reductions first: their steps and their sections' bounds mean the originals.
     */
    FOR_EACH (clause, line->last->clauses)
        FOR_EACH (item, clause->items)
            if (clause->kind == CLAUSE_INDUCTION) {
                table_put(&done, item->variable, item);
                induction_begin(lowering, line, clause, item);
            }
    FOR_EACH_LEAF (leaf, line)
        FOR_EACH (clause, leaf->clauses)
            FOR_EACH (item, clause->items)
                if (needs_reduction_copy(line, clause, item->variable) &&
                    !table_get(&done, item->variable)) {
                    table_put(&done, item->variable, item);
                    begin_reductions(lowering, line, leaf, clause->kind, item->variable);
                }
    FOR_EACH_LEAF (leaf, line)
        FOR_EACH (clause, leaf->clauses)
            FOR_EACH (item, clause->items)
                if (privatises(clause->kind) && !table_get(&done, item->variable)) {
                    table_put(&done, item->variable, item);
                    begin_private(lowering, line, item->variable);
                }
}

void sharing_end(Lowering *lowering, Line *line)
{
    FOR_EACH (reduction, line->reductions)
        if (!reduction->is_scanned)
            reduction_end(lowering, reduction);
    lower_close_scope(lowering, line->mark);
}
