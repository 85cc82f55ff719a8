/* OpenMP 5.2, section 4.4.1: the canonical loop nest form. Each of the three parts of a `for` is
 * matched against its few legal spellings, and what is left is a variable, two bounds and a step.
 */
#include "openmp/loop.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "base/arena.h"
#include "check/make.h"
#include "openmp/name.h"

static Expr *as_written(const Expr *expr)
{
    return make_value(expr_without_implicit_casts(expr));
}

static bool names(const Expr *expr, const Decl *variable)
{
    return expr_named_decl(expr) == variable;
}

static bool match_initialization(CanonicalLoop *loop)
{
    const Stmt *init = loop->stmt->loop.init;
    if (init && init->kind == STMT_DECLARATION && init->decls.count == 1) {
        Decl *variable = init->decls.items[0];
        if (!variable->initializer || variable->initializer->items.count != 1)
            return false;
        loop->variable = variable;
        loop->declares_variable = true;
        loop->lower = variable->initializer->items.items[0].value;
    } else if (init && init->kind == STMT_EXPRESSION && init->expr->kind == EXPR_ASSIGN) {
        loop->variable = expr_named_decl(init->expr->assign.target);
        loop->lower = init->expr->assign.value;
    }
    return loop->variable;
}

static bool match_sum(CanonicalLoop *loop, const Expr *sum)
{
    if (sum->kind != EXPR_BINARY)
        return false;
    loop->subtracts = sum->binary.op == BINARY_SUBTRACT;
    if (names(sum->binary.left, loop->variable))
        loop->step = as_written(sum->binary.right);
    else if (names(sum->binary.right, loop->variable) && !loop->subtracts)
        loop->step = as_written(sum->binary.left);
    return loop->step && (loop->subtracts || sum->binary.op == BINARY_ADD);
}

static bool match_increment(CanonicalLoop *loop)
{
    if (!loop->stmt->loop.step)
        return false;
    const Expr *step = expr_without_implicit_casts(loop->stmt->loop.step);
    if (step->kind == EXPR_INCREMENT) {
        loop->subtracts = step->increment.is_decrement;
        return names(step->increment.target, loop->variable);
    }
    if ((step->kind != EXPR_ASSIGN && step->kind != EXPR_COMPOUND_ASSIGN) ||
        !names(step->assign.target, loop->variable))
        return false;
    if (step->kind == EXPR_ASSIGN)
        return match_sum(loop, expr_without_implicit_casts(step->assign.value));
    loop->step = as_written(step->assign.value);
    loop->subtracts = step->assign.op == BINARY_SUBTRACT;
    return loop->subtracts || step->assign.op == BINARY_ADD;
}

/* 1 if the variable rises, -1 if it falls, and 0 if that is not known before the run. */
static int direction(const CanonicalLoop *loop)
{
    int64_t step = 1;
    if (loop->step && !constant_integer(loop->step, &step))
        return 0;
    return (step < 0) == loop->subtracts ? 1 : -1;
}

static bool match_test(CanonicalLoop *loop)
{
    static const struct {
        BinaryOperator op;
        LoopComparison variable_first, variable_last;
    } comparisons[] = {
        {BINARY_LESS, LOOP_LESS, LOOP_GREATER},
        {BINARY_LESS_EQUAL, LOOP_LESS_EQUAL, LOOP_GREATER_EQUAL},
        {BINARY_GREATER, LOOP_GREATER, LOOP_LESS},
        {BINARY_GREATER_EQUAL, LOOP_GREATER_EQUAL, LOOP_LESS_EQUAL},
    };
    const Expr *test = loop->stmt->loop.condition;
    if (!test || test->kind != EXPR_BINARY)
        return false;
    bool is_first = names(test->binary.left, loop->variable);
    if (!is_first && !names(test->binary.right, loop->variable))
        return false;
    loop->upper = as_written(is_first ? test->binary.right : test->binary.left);
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (comparisons[i].op == test->binary.op) {
            loop->comparison =
                is_first ? comparisons[i].variable_first : comparisons[i].variable_last;
            return true;
        }
    }
    loop->comparison = direction(loop) > 0 ? LOOP_LESS : LOOP_GREATER;
    return test->binary.op == BINARY_NOT_EQUAL && direction(loop) != 0;
}

static bool counts(const Type *type)
{
    return type_is_integer(type) || type->kind == TYPE_POINTER;
}

/* Returns what is wrong with a loop whose three parts matched, or NULL. */
static const char *find_fault(const CanonicalLoop *loop)
{
    int64_t step;
    bool rises = loop->comparison == LOOP_LESS || loop->comparison == LOOP_LESS_EQUAL;
    if (!counts(loop->upper->type))
        return "its bound must be an integer; convert it with a cast";
    if (loop->step && !type_is_integer(loop->step->type))
        return "its step must be an integer";
    if (expr_mentions(loop->upper, loop->variable) || expr_mentions(loop->step, loop->variable))
        return "its bound and its step must not depend on its variable";
    if (loop->step && constant_integer(loop->step, &step) && step == 0)
        return "its step is zero";
    if (type_is_signed(loop->step ? loop->step->type : type_basic(TYPE_INT)) &&
        direction(loop) == (rises ? -1 : 1))
        return "its step leads away from its bound";
    return NULL;
}

static const char *match_loop(CanonicalLoop *loop)
{
    if (!match_initialization(loop))
        return "it must begin by setting one variable, as in 'int i = 0'";
    const char *name = loop->variable->name;
    if (!counts(loop->variable->type))
        return arena_format("its variable '%s' must be an integer or a pointer", name);
    if (!match_increment(loop))
        return arena_format("it must advance as in '%s++' or '%s += step'", name, name);
    if (!match_test(loop))
        return arena_format("it must compare '%s' with a bound, as in '%s < n'", name, name);
    return find_fault(loop);
}

static bool find_invalid(Walker *walker, Expr *expr)
{
    *(bool *)walker->context |= expr->kind == EXPR_INVALID || expr->type->kind == TYPE_INVALID;
    return true;
}

/* Whether an error in the loop's three parts has been reported, which explains any fault. */
static bool has_reported_error(const Stmt *loop)
{
    bool is_invalid = loop->loop.init && loop->loop.init->kind == STMT_INVALID;
    Walker walker = {.expr = find_invalid, .context = &is_invalid};
    walk_stmt(&walker, loop->loop.init);
    walk_expr(&walker, loop->loop.condition);
    walk_expr(&walker, loop->loop.step);
    return is_invalid && diagnostic_error_count() > 0;
}

static const char *relate_to_outer_loops(CanonicalLoop *loop, const LoopNest *nest)
{
    loop->is_rectangular = true;
    FOR_EACH (outer, nest->loops) {
        const Decl *variable = outer->variable;
        if (variable == loop->variable || expr_mentions(loop->step, variable))
            return arena_format("it cannot step with '%s', which an outer loop counts with",
                                variable->name);
        if (expr_mentions(loop->lower, variable) || expr_mentions(loop->upper, variable))
            loop->is_rectangular = false;
        FOR_EACH (stmt, outer->before) {
            if ((*stmt)->kind != STMT_DECLARATION)
                continue;
            FOR_EACH (decl, (*stmt)->decls)
                if (expr_mentions(loop->lower, *decl) || expr_mentions(loop->upper, *decl) ||
                    expr_mentions(loop->step, *decl))
                    return arena_format("its bounds cannot use '%s', which is declared in the nest",
                                        (*decl)->name);
        }
    }
    return NULL;
}

/* The loop that `stmt` is, or that the transformation which it is generates; or NULL. */
static Stmt *as_loop(Stmt *stmt)
{
    stmt = directive_sole_statement(stmt);
    if (stmt && stmt->kind == STMT_DIRECTIVE &&
        directive_is(stmt->directive.directive, ON_TRANSFORMATIONS)) {
        Stmt *generated = stmt->directive.directive->generated_loops;
        return as_loop(generated ? generated : stmt->directive.body);
    }
    return stmt && stmt->kind == STMT_FOR ? stmt : NULL;
}

static size_t count_loops(Stmt *stmt)
{
    if (as_loop(stmt))
        return 1;
    size_t count = 0;
    if (stmt->kind == STMT_BLOCK)
        FOR_EACH (inner, stmt->block)
            count += count_loops(*inner);
    return count;
}

/* Finds the one loop in `body`, which is in that of `outer`, and sorts the statements around it. */
static Stmt *find_inner_loop(CanonicalLoop *outer, Stmt *body)
{
    Stmt *inner = as_loop(body);
    if (inner || count_loops(body) != 1)
        return inner;
    FOR_EACH (stmt, body->block) {
        if (inner)
            LIST_PUSH(outer->after, *stmt);
        else if (!(inner = find_inner_loop(outer, *stmt)))
            LIST_PUSH(outer->before, *stmt);
    }
    return inner;
}

static bool is_simd_construct(Stmt *stmt)
{
    stmt = directive_sole_statement(stmt);
    return stmt->kind == STMT_DIRECTIVE && stmt->directive.directive->kind == DIRECTIVE_SIMD;
}

static bool is_split(Stmt *stmt)
{
    stmt = directive_sole_statement(stmt);
    return stmt->kind == STMT_DIRECTIVE && stmt->directive.directive->kind == DIRECTIVE_SPLIT;
}

static bool find_break(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_BREAK && stmt->jump_target == walker->context)
        walker->context = NULL;
    return walker->context;
}

static bool has_break(Stmt *loop)
{
    Walker walker = {.stmt = find_break, .context = loop};
    walk_stmt(&walker, loop->loop.body);
    return !walker.context;
}

static size_t measure_box(const LoopNest *nest)
{
    size_t depth = 1;
    for (; depth < nest->loops.count; depth++) {
        const CanonicalLoop *loop = &nest->loops.items[depth], *outer = loop - 1;
        if (!loop->is_rectangular || outer->before.count || outer->after.count ||
            has_break(loop->stmt))
            break;
    }
    return depth;
}

const LoopNest *loop_analyze(const Directive *directive, Stmt *body, int64_t depth)
{
    LoopNest *nest = NEW(LoopNest, .body = body);
    for (int64_t level = 0; level < depth; level++) {
        /* Some compilers collapse a loop that has its own `simd`; here it stays a plain loop. */
        if (level > 0 && directive_is(directive, ON_SHARED_LOOPS) && is_simd_construct(nest->body))
            break;
        CanonicalLoop loop = {.stmt = level == 0
                                          ? as_loop(body)
                                          : find_inner_loop(&LIST_LAST(nest->loops), nest->body)};
        if (!loop.stmt) {
            if (level == 0)
                error_at(directive->at, "'%s' must be followed by a for loop",
                         name_spelling(directive));
            else
                error_at(LIST_LAST(nest->loops).stmt->at,
                         "'%s' needs %lld nested loops, so this one must hold exactly one more",
                         name_spelling(directive), (long long)depth);
            return NULL;
        }
        if (is_split(nest->body)) {
            error_at(directive->at, "'%s' cannot take the loops of a 'split'",
                     name_spelling(directive));
            return NULL;
        }
        const char *fault = match_loop(&loop);
        if (fault || (fault = relate_to_outer_loops(&loop, nest))) {
            if (!has_reported_error(loop.stmt))
                error_at(loop.stmt->at, "this loop does not suit '%s': %s",
                         name_spelling(directive), fault);
            return NULL;
        }
        LIST_PUSH(nest->loops, loop);
        nest->body = loop.stmt->loop.body;
    }
    nest->box_depth = measure_box(nest);
    return nest;
}

static Expr *as_long(Expr *expr)
{
    return make_conversion(expr, type_basic(TYPE_LONG));
}

Expr *loop_signed_step(const CanonicalLoop *loop)
{
    Expr *step =
        loop->step ? as_long(loop->step) : make_integer(type_basic(TYPE_LONG), 1, loop->stmt->at);
    return loop->subtracts ? make_unary(UNARY_NEGATE, step) : step;
}

static Expr *distance_to(const CanonicalLoop *loop, Expr *value)
{
    return loop->variable->type->kind == TYPE_POINTER
               ? make_binary(BINARY_SUBTRACT, value, loop->lower)
               : make_binary(BINARY_SUBTRACT, as_long(value), as_long(loop->lower));
}

Expr *loop_iteration_count(const CanonicalLoop *loop)
{
    Expr *reach = make_binary(BINARY_ADD, distance_to(loop, loop->upper), loop_signed_step(loop));
    if (loop->comparison == LOOP_LESS || loop->comparison == LOOP_GREATER)
        reach = make_binary(
            BINARY_SUBTRACT, reach,
            make_integer(reach->type, loop->comparison == LOOP_LESS ? 1 : -1, loop->stmt->at));
    return make_binary(BINARY_DIVIDE, reach, loop_signed_step(loop));
}

Expr *loop_iteration_number(const CanonicalLoop *loop)
{
    Expr *value = make_value(make_name(loop->variable, loop->stmt->at));
    return make_binary(BINARY_DIVIDE, distance_to(loop, value), loop_signed_step(loop));
}

bool loop_nest_counts_with(const LoopNest *nest, const Decl *variable)
{
    if (nest)
        FOR_EACH (loop, nest->loops)
            if (loop->variable == variable)
                return true;
    return false;
}

/* Under any binding but `teams`, each team of `teams loop` runs the whole loop. Without `num_teams`
 * there may be one team, and nothing in a `loop` can tell that from many that share it. Teams that
 * repeated a reduction would race for its variable. */
static bool teams_may_share(const Directive *loop)
{
    return directive_is(loop->outer_leaf, ON(TEAMS)) &&
           (!directive_clause(loop->outer_leaf, CLAUSE_NUM_TEAMS) ||
            directive_clause(loop, CLAUSE_REDUCTION));
}

Keyword loop_binding(const Directive *loop)
{
    const Clause *bind = directive_clause(loop, CLAUSE_BIND);
    if (bind && !teams_may_share(loop))
        return bind->keyword;
    const Directive *around = directive_enclosing(loop, ~ON_TRANSPARENT);
    if (directive_is(around, ON(TEAMS)))
        return KEYWORD_TEAMS;
    return directive_is(around, ON(PARALLEL) | ON(TARGET)) ? KEYWORD_PARALLEL : KEYWORD_THREAD;
}
