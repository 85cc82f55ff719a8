/* OpenMP 5.2, section 4.3.1.3. The dozens of legal spellings are built from three pieces: a change
 * to `x` (an update, a write, or a conditional one), a read of `x` into `v` before or after it, and
 * a comparison whose result is kept in `r`. There is a matcher for each piece. */
#include "openmp/atomic.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "check/make.h"
#include "openmp/declare.h"

static Expr *bare(const Expr *expr)
{
    return expr_without_implicit_casts(expr);
}

static Expr *value(const Expr *expr)
{
    return make_value(bare(expr));
}

static bool strike_if_same(Walker *walker, Expr *expr)
{
    if (expr_same(expr, walker->context))
        walker->context = NULL;
    return walker->context;
}

static bool contains(Expr *whole, Expr *part)
{
    Walker walker = {.expr = strike_if_same, .context = part};
    walk_expr(&walker, whole);
    return !walker.context;
}

/* The expression of a statement that is nothing else, or NULL. */
static Expr *expression_of(Stmt *stmt)
{
    stmt = directive_sole_statement(stmt);
    return stmt && stmt->kind == STMT_EXPRESSION ? bare(stmt->expr) : NULL;
}

static Expr *assignment_of(Stmt *stmt)
{
    Expr *expr = expression_of(stmt);
    return expr && expr->kind == EXPR_ASSIGN ? expr : NULL;
}

static bool set_operation(Atomic *atomic, BinaryOperator op)
{
    atomic->kind = ATOMIC_UPDATE;
    atomic->operation = op;
    return op == BINARY_ADD || op == BINARY_SUBTRACT || op == BINARY_MULTIPLY ||
           op == BINARY_DIVIDE || op == BINARY_BIT_AND || op == BINARY_BIT_OR ||
           op == BINARY_BIT_XOR || op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT;
}

static bool match_update(Atomic *atomic, const Expr *expr)
{
    if (!expr)
        return false;
    if (expr->kind == EXPR_INCREMENT) {
        atomic->x = expr->increment.target;
        atomic->computation_type = type_promoted(type_unqualified(atomic->x->type));
        return set_operation(atomic, expr->increment.is_decrement ? BINARY_SUBTRACT : BINARY_ADD);
    }
    if (expr->kind == EXPR_COMPOUND_ASSIGN) {
        atomic->x = expr->assign.target;
        atomic->expr = value(expr->assign.value);
        atomic->computation_type = expr->assign.computation;
        return set_operation(atomic, expr->assign.op);
    }
    if (expr->kind != EXPR_ASSIGN || bare(expr->assign.value)->kind != EXPR_BINARY)
        return false;
    const Expr *binary = bare(expr->assign.value);
    atomic->x = expr->assign.target;
    atomic->computation_type = binary->type;
    atomic->is_reversed = !expr_same(binary->binary.left, atomic->x);
    atomic->expr = value(atomic->is_reversed ? binary->binary.left : binary->binary.right);
    return (!atomic->is_reversed || expr_same(binary->binary.right, atomic->x)) &&
           set_operation(atomic, binary->binary.op);
}

static bool match_write(Atomic *atomic, const Expr *assignment)
{
    if (!assignment)
        return false;
    atomic->kind = ATOMIC_WRITE;
    atomic->x = assignment->assign.target;
    atomic->expr = value(assignment->assign.value);
    atomic->computation_type = type_unqualified(atomic->x->type);
    return true;
}

/* `v = x`, for an `x` that is known already. */
static bool match_capture(Atomic *atomic, const Expr *assignment, AtomicCapture capture)
{
    if (!assignment || !expr_same(assignment->assign.value, atomic->x))
        return false;
    atomic->v = assignment->assign.target;
    atomic->capture = capture;
    return true;
}

static bool match_read(Atomic *atomic, const Expr *assignment)
{
    if (!assignment || !bare(assignment->assign.value)->is_lvalue)
        return false;
    atomic->kind = ATOMIC_READ;
    atomic->x = bare(assignment->assign.value);
    atomic->computation_type = type_unqualified(atomic->x->type);
    return match_capture(atomic, assignment, ATOMIC_CAPTURE_BEFORE);
}

/* `x` becomes `desired` if `test` holds. */
static bool match_condition(Atomic *atomic, const Expr *test, Expr *x, const Expr *desired)
{
    test = bare(test);
    if (test->kind != EXPR_BINARY)
        return false;
    bool x_is_left = expr_same(test->binary.left, x);
    const Expr *other = x_is_left ? test->binary.right : test->binary.left;
    if (!x_is_left && !expr_same(test->binary.right, x))
        return false;
    atomic->x = x;
    atomic->expr = value(desired);
    atomic->computation_type = test->binary.left->type;
    BinaryOperator op = test->binary.op;
    atomic->kind = ATOMIC_COMPARE;
    if (op == BINARY_EQUAL) {
        atomic->operation = op;
        atomic->expected = value(other);
        return true;
    }
    atomic->operation = (op == BINARY_LESS) == x_is_left ? BINARY_LESS : BINARY_GREATER;
    return (op == BINARY_LESS || op == BINARY_GREATER) && expr_same(other, desired);
}

/* `x = test ? desired : x` */
static bool match_conditional_expression(Atomic *atomic, const Expr *expr)
{
    if (!expr || expr->kind != EXPR_ASSIGN)
        return false;
    const Expr *choice = bare(expr->assign.value);
    return choice->kind == EXPR_CONDITIONAL && choice->conditional.then &&
           expr_same(choice->conditional.otherwise, expr->assign.target) &&
           match_condition(atomic, choice->conditional.condition, expr->assign.target,
                           choice->conditional.then);
}

/* `if (test) x = desired;`, with `else v = x;` if `may_capture`. */
static bool match_if(Atomic *atomic, const Stmt *stmt, const Expr *test, bool may_capture)
{
    const Expr *store = assignment_of(stmt->branch.then);
    if (!store || !match_condition(atomic, test, store->assign.target, store->assign.value))
        return false;
    return !stmt->branch.otherwise || (may_capture && atomic->operation == BINARY_EQUAL &&
                                       match_capture(atomic, assignment_of(stmt->branch.otherwise),
                                                     ATOMIC_CAPTURE_ON_FAILURE));
}

static bool match_compare(Atomic *atomic, Stmt *stmt, bool may_capture)
{
    stmt = directive_sole_statement(stmt);
    if (stmt->kind == STMT_IF)
        return match_if(atomic, stmt, stmt->branch.condition, may_capture);
    return match_conditional_expression(atomic, expression_of(stmt));
}

/* `r = x == expected; if (r) x = desired;` */
static bool match_result(Atomic *atomic, Stmt *first, const Stmt *second)
{
    const Expr *keep = assignment_of(first);
    if (!keep || second->kind != STMT_IF ||
        !expr_same(second->branch.condition, keep->assign.target))
        return false;
    atomic->r = keep->assign.target;
    return match_if(atomic, second, keep->assign.value, true) && atomic->operation == BINARY_EQUAL;
}

/* `v = x++`, `v = x += expr` and the like, or an `if` whose `else` captures. */
static bool match_capturing_statement(Atomic *atomic, Stmt *stmt, bool compares)
{
    if (stmt->kind == STMT_IF)
        return compares && match_compare(atomic, stmt, true) && atomic->v;
    const Expr *outer = assignment_of(stmt);
    if (!outer)
        return false;
    const Expr *change = bare(outer->assign.value);
    bool is_before = change->kind == EXPR_INCREMENT && change->increment.is_postfix;
    atomic->v = outer->assign.target;
    atomic->capture = is_before ? ATOMIC_CAPTURE_BEFORE : ATOMIC_CAPTURE_AFTER;
    return compares ? match_conditional_expression(atomic, change) : match_update(atomic, change);
}

static bool match_change(Atomic *atomic, Stmt *stmt, bool compares)
{
    *atomic = (Atomic){0};
    return compares ? match_compare(atomic, stmt, false)
                    : match_update(atomic, expression_of(stmt));
}

static bool match_capturing(Atomic *atomic, Stmt *body, bool compares)
{
    if (body->kind != STMT_BLOCK)
        return match_capturing_statement(atomic, body, compares);
    StmtList parts = {0};
    FOR_EACH (stmt, body->block)
        if ((*stmt)->kind != STMT_EMPTY)
            LIST_PUSH(parts, *stmt);
    if (parts.count != 2)
        return false;
    Stmt *first = parts.items[0], *second = parts.items[1];
    if (match_change(atomic, second, compares) &&
        match_capture(atomic, assignment_of(first), ATOMIC_CAPTURE_BEFORE))
        return true;
    if (match_change(atomic, first, compares) &&
        match_capture(atomic, assignment_of(second), ATOMIC_CAPTURE_AFTER))
        return true;
    *atomic = (Atomic){0};
    if (compares)
        return match_result(atomic, first, second);
    /* A new value that is computed from `x` would be read outside the exchange. */
    return match_write(atomic, assignment_of(second)) && !contains(atomic->expr, atomic->x) &&
           match_capture(atomic, assignment_of(first), ATOMIC_CAPTURE_BEFORE);
}

/* Returns NULL if the statement matches, and else an example of what would. */
static const char *match(Atomic *atomic, const Directive *directive, Stmt *body)
{
    bool compares = directive_clause(directive, CLAUSE_COMPARE);
    if (directive_clause(directive, CLAUSE_READ))
        return match_read(atomic, assignment_of(body)) ? NULL : "v = x;";
    if (directive_clause(directive, CLAUSE_WRITE))
        return match_write(atomic, assignment_of(body)) ? NULL : "x = expr;";
    if (directive_clause(directive, CLAUSE_CAPTURE))
        return match_capturing(atomic, body, compares) ? NULL
               : compares                              ? "{ v = x; if (x == e) x = d; }"
                                                       : "{ v = x; x += expr; }";
    return match_change(atomic, body, compares) ? NULL
           : compares                           ? "if (x < expr) x = expr;"
                                                : "x += expr;";
}

static Keyword memory_order(const Directive *directive)
{
    static const struct {
        ClauseKind clause;
        Keyword order;
    } orders[] = {
        {CLAUSE_SEQ_CST, KEYWORD_SEQ_CST}, {CLAUSE_ACQ_REL, KEYWORD_ACQ_REL},
        {CLAUSE_ACQUIRE, KEYWORD_ACQUIRE}, {CLAUSE_RELEASE, KEYWORD_RELEASE},
        {CLAUSE_RELAXED, KEYWORD_RELAXED},
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (directive_clause(directive, orders[i].clause))
            return orders[i].order;
    return declare_default_memory_order();
}

const Atomic *atomic_analyze(const Directive *directive, Stmt *body)
{
    Atomic *atomic = arena_alloc(sizeof *atomic);
    const char *example = match(atomic, directive, directive_sole_statement(body));
    if (example) {
        error_at(body->at, "'%s' needs a statement of a form such as '%s'", directive->text,
                 example);
        return NULL;
    }
    if (!type_is_scalar(atomic->x->type)) {
        error_at(atomic->x->at, "'atomic' needs a scalar, and '%s' has type '%s'",
                 expr_spelling(atomic->x), type_spelling(atomic->x->type));
        return NULL;
    }
    atomic->memory_order = memory_order(directive);
    return atomic;
}
