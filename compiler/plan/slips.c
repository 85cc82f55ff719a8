/* Three mistakes that OpenMP's defaults turn into wrong numbers without a word: a result stored in
 * a scalar that the region only has a copy of, a pointer whose memory nothing maps, and a sum that
 * many threads add to at once. */
#include "plan/slips.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "openmp/uses.h"
#include "plan/evidence.h"
#include "plan/maps.h"

#include <string.h>

static const char *const option_names[] = {
#define X(name, option) option,
    SLIPS(X)
#undef X
};

static struct {
    bool is_off, is_error, is_never_error;
} settings[SLIP_COUNT];
static bool is_silent, all_are_errors;

static bool is_option(const char *option, const char *prefix, const char *name)
{
    return strcmp(option, arena_format("%s%s", prefix, name)) == 0;
}

void slips_configure(const char *option)
{
    is_silent |= strcmp(option, "-w") == 0;
    if (strcmp(option, "-Werror") == 0 || strcmp(option, "-Wno-error") == 0)
        all_are_errors = strcmp(option, "-Werror") == 0;
    for (Slip slip = 0; slip < SLIP_COUNT; slip++) {
        const char *name = option_names[slip];
        bool is_error = is_option(option, "-Werror=", name);
        if (is_error || is_option(option, "-W", name) || is_option(option, "-Wno-", name))
            settings[slip].is_off = is_option(option, "-Wno-", name);
        if (is_error || is_option(option, "-Wno-error=", name)) {
            settings[slip].is_error = is_error;
            settings[slip].is_never_error = !is_error;
        }
    }
}

/* Returns false if the slip is turned off. */
static bool report(Slip slip, Location at, const char *message)
{
    if (is_silent || settings[slip].is_off)
        return false;
    bool is_error = settings[slip].is_error || (all_are_errors && !settings[slip].is_never_error);
    (is_error ? error_at : warning_at)(at, "%s [-W%s]", message, option_names[slip]);
    return true;
}

typedef struct {
    const Directive *innermost;
    bool picks_one_thread; /* The walk is under a test such as `if (i == 0)`. */
    bool takes_locks;
    ExprList updates;
} AccumulatorFinder;

/* The scalar variable that `expr` updates from its own value, or NULL. */
static Decl *accumulator_of(const Expr *expr)
{
    if (expr->kind == EXPR_INCREMENT)
        return expr_named_decl(expr->increment.target);
    if (expr->kind == EXPR_COMPOUND_ASSIGN)
        return expr_named_decl(expr->assign.target);
    if (expr->kind != EXPR_ASSIGN)
        return NULL;
    Decl *variable = expr_named_decl(expr->assign.target);
    const Expr *value = expr_without_implicit_casts(expr->assign.value);
    for (; value->kind == EXPR_BINARY; value = expr_without_implicit_casts(value->binary.left))
        if (expr_named_decl(value->binary.left) == variable ||
            expr_named_decl(value->binary.right) == variable)
            return variable;
    return NULL;
}

static bool asks_for_one(const Directive *directive)
{
    FOR_EACH (clause, directive->clauses)
        if (clause->kind == CLAUSE_IF ||
            ((clause->kind == CLAUSE_NUM_THREADS || clause->kind == CLAUSE_NUM_TEAMS) &&
             strcmp(clause->value.text, "1") == 0))
            return true;
    return false;
}

/* Whether the iterations of a loop around `innermost` run at once, on one copy of the variable. */
static bool is_raced_on(const Directive *innermost, const Decl *variable)
{
    const DirectiveSet guards = ON(ATOMIC) | ON(CRITICAL) | ON(SINGLE) | ON(MASKED) | ON(MASTER) |
                                ON(ORDERED) | ON(SECTIONS) | ON_TASKS;
    bool is_in_loop = false;
    for (const Directive *outer = innermost; outer; outer = outer->parent) {
        if (directive_is(outer, guards) || uses_is_privatized_by(outer, variable) ||
            (variable->function && variable->span.begin > outer->pragma.span.begin))
            return false;
        is_in_loop |= directive_is(outer, ON(FOR) | ON(DISTRIBUTE) | ON(LOOP));
        if (directive_is(outer, ON(PARALLEL) | ON(TEAMS)))
            return is_in_loop && !asks_for_one(outer);
    }
    return false;
}

static bool find_update(Walker *walker, Expr *expr)
{
    AccumulatorFinder *finder = walker->context;
    const Decl *callee = expr->kind == EXPR_CALL ? expr_called_function(expr) : NULL;
    finder->takes_locks |= callee && strstr(callee->name, "lock");
    const Decl *variable = accumulator_of(expr);
    if (variable && !(variable->type->qualifiers & QUALIFIER_ATOMIC) && !finder->picks_one_thread &&
        is_raced_on(finder->innermost, variable))
        LIST_PUSH(finder->updates, expr);
    return true;
}

static bool picks_one(const Expr *test)
{
    test = expr_without_implicit_casts(test);
    if (test->kind == EXPR_UNARY && test->unary.op == UNARY_NOT)
        return expr_without_implicit_casts(test->unary.operand)->kind != EXPR_INDEX;
    if (test->kind != EXPR_BINARY)
        return false;
    if (test->binary.op == BINARY_LOGICAL_AND)
        return picks_one(test->binary.left) || picks_one(test->binary.right);
    ExprKind left = expr_without_implicit_casts(test->binary.left)->kind;
    return test->binary.op == BINARY_EQUAL && left != EXPR_INDEX && left != EXPR_BINARY;
}

static bool follow_context(Walker *walker, Stmt *stmt)
{
    AccumulatorFinder *finder = walker->context, outer = *finder;
    if (stmt->kind == STMT_DIRECTIVE)
        finder->innermost = stmt->directive.directive;
    finder->picks_one_thread |= stmt->kind == STMT_IF && picks_one(stmt->branch.condition);
    walk_stmt_children(walker, stmt);
    finder->innermost = outer.innermost;
    finder->picks_one_thread = outer.picks_one_thread;
    return false;
}

static void report_accumulators(const DeviceConstruct *region, Table *reported)
{
    AccumulatorFinder finder = {0};
    walk_stmt(&(Walker){.stmt = follow_context, .expr = find_update, .context = &finder},
              region->stmt);
    FOR_EACH (update, finder.updates) {
        const Decl *variable = accumulator_of(*update);
        if (!finder.takes_locks && !table_get(reported, variable) &&
            report(
                SLIP_SHARED_ACCUMULATOR, (*update)->at,
                arena_format("many threads update '%s' at once; name it in a 'reduction' clause, "
                             "or use 'atomic'",
                             variable->name)))
            table_put(reported, variable, variable);
    }
}

static void report_lost_store(const DeviceConstruct *region, const Use *use)
{
    const char *name = use->variable->name;
    const Location *read = use->is_assigned ? evidence_later_read(region, use->variable) : NULL;
    if (read && report(SLIP_LOST_STORE, use->at,
                       arena_format("what the region stores in '%s' is lost, as a scalar is copied "
                                    "in and not back; add map(tofrom: %s)",
                                    name, name)))
        note_at(*read, "this reads the value that '%s' had before the region", name);
}

static void report_unmapped(const Plan *plan, const DeviceConstruct *region, const Decl *pointer)
{
    if (plan->requirements & REQUIRES_UNIFIED_SHARED_MEMORY ||
        !evidence_is_never_mapped(plan, pointer))
        return;
    const Location *access = evidence_dereference(region, pointer);
    const char *advice =
        maps_find_inside(region, pointer) ? "its map moves only the address, so write" : "add";
    if (access)
        report(SLIP_UNMAPPED_POINTER, *access,
               arena_format("'%s' points at host memory that nothing maps; %s map(%s[0:n]), with "
                            "its length for n",
                            pointer->name, advice, pointer->name));
}

static void report_region(const Plan *plan, const DeviceConstruct *region)
{
    const Directive *target = region->directive;
    Table reported = {0};
    report_accumulators(region, &reported);
    Uses uses = uses_of_construct(region->stmt, region->teams);
    FOR_EACH (capture, region->captures) {
        const Decl *variable = capture->variable;
        if (!variable || table_get(&reported, variable) || maps_find_behind(region, variable) ||
            directive_clause(target, CLAUSE_DEFAULTMAP) ||
            directive_item(target, CLAUSE_FIRSTPRIVATE, variable))
            continue;
        if (variable->type->kind == TYPE_POINTER &&
            (capture->kind == CAPTURE_POINTER || capture->kind == CAPTURE_MAPPED))
            report_unmapped(plan, region, variable);
        else if (capture->kind == CAPTURE_VALUE || capture->kind == CAPTURE_COPY)
            report_lost_store(region, table_get(&uses.by_variable, variable));
    }
}

void slips_report(const Plan *plan)
{
    FOR_EACH (region, plan->regions)
        report_region(plan, *region);
}
