/* C89 code declares `int i, j, k;` at the top, and its authors forget that only `i` becomes private
 * in a parallel loop. Sharing `j` and `k` is a race that other compilers mostly hide, by keeping
 * them in registers. If no value passes through such a variable from one iteration to another or
 * out of the loop, a private copy is one of the outcomes that the race allows, and the only useful
 * one. */
#include "openmp/scratch.h"

#include "ast/walk.h"
#include "openmp/syntax.h"

typedef struct {
    const Decl *variable;
    const Stmt *part;
    bool is_assigned; /* On every path to here, since it last crossed the edge of `part`. */
    bool is_ruled_out;
} Flow;

static bool visit_expr(Walker *walker, Expr *expr)
{
    Flow *flow = walker->context;
    bool takes_address = expr->kind == EXPR_UNARY && expr->unary.op == UNARY_ADDRESS &&
                         expr_named_decl(expr->unary.operand) == flow->variable;
    bool is_named = expr->kind == EXPR_NAME && expr->decl == flow->variable;
    flow->is_ruled_out |= takes_address || (is_named && !flow->is_assigned);
    return !flow->is_ruled_out;
}

/* An expression that is sure to be evaluated. */
static void visit_effect(Walker *walker, Expr *expr)
{
    Flow *flow = walker->context;
    expr = expr_without_implicit_casts(expr);
    if (expr->kind == EXPR_BINARY && expr->binary.op == BINARY_COMMA) {
        visit_effect(walker, expr->binary.left);
        visit_effect(walker, expr->binary.right);
    } else if (expr->kind == EXPR_ASSIGN &&
               expr_named_decl(expr->assign.target) == flow->variable) {
        walk_expr(walker, expr->assign.value);
        flow->is_assigned = true;
    } else {
        walk_expr(walker, expr);
    }
}

/* Returns whether the variable is assigned at the end of a statement that may be skipped. */
static bool visit_branch(Walker *walker, Stmt *stmt)
{
    Flow *flow = walker->context;
    bool before = flow->is_assigned;
    walk_stmt(walker, stmt);
    bool after = flow->is_assigned;
    flow->is_assigned &= before;
    return after;
}

static void visit_parts(Walker *walker, Stmt *stmt)
{
    Flow *flow = walker->context;
    bool before = flow->is_assigned, may_repeat_part = span_contains(stmt->span, flow->part->span);
    if (stmt->kind == STMT_EXPRESSION) {
        visit_effect(walker, stmt->expr);
    } else if (stmt->kind == STMT_IF) {
        walk_expr(walker, stmt->branch.condition);
        bool in_then = visit_branch(walker, stmt->branch.then);
        flow->is_assigned = visit_branch(walker, stmt->branch.otherwise) && in_then;
    } else if (stmt->kind == STMT_FOR) {
        walk_stmt(walker, stmt->loop.init);
        flow->is_assigned &= !may_repeat_part || stmt == flow->part;
        walk_expr(walker, stmt->loop.condition);
        walk_expr(walker, stmt->loop.step);
        visit_branch(walker, stmt->loop.body);
    } else {
        if (stmt->kind == STMT_LABEL || stmt->kind == STMT_CASE ||
            (may_repeat_part && stmt->kind != STMT_BLOCK))
            flow->is_assigned = false;
        if (stmt->kind == STMT_DIRECTIVE)
            flow->is_ruled_out |=
                syntax_mentions(&stmt->directive.directive->pragma, flow->variable->name);
        walk_stmt_children(walker, stmt);
        flow->is_assigned &= before || stmt->kind == STMT_BLOCK;
    }
}

static bool visit_stmt(Walker *walker, Stmt *stmt)
{
    Flow *flow = walker->context;
    flow->is_assigned &= stmt != flow->part;
    if (!flow->is_ruled_out)
        visit_parts(walker, stmt);
    /* A jump may leave `part` and skip an assignment that follows it. */
    flow->is_assigned &= stmt->kind == STMT_BLOCK ? stmt != flow->part
                                                  : !span_contains(stmt->span, flow->part->span);
    return false;
}

bool scratch_is_confined(const Decl *variable, const Stmt *part, Stmt *scope)
{
    Flow flow = {.variable = variable, .part = part};
    walk_stmt(&(Walker){.stmt = visit_stmt, .expr = visit_expr, .context = &flow}, scope);
    return !flow.is_ruled_out;
}
