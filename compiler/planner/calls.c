/* Only the functions whose text has the name of a base function are parsed for this. */
#include "planner/calls.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "openmp/variant.h"
#include "parse/parse.h"

#include <string.h>

typedef struct {
    Decisions *decisions;
    const Decl *function;
    const Directive *innermost;
    const Expr *dispatched; /* The call of the `dispatch` construct that the walk is in. */
} CallFinder;

static Decl *select_on_host(const CallFinder *finder, Decl *base, const Directive *innermost)
{
    Decl *variant = variant_select(base, (VariantContext){false, innermost});
    /* A variant that calls its base function means that one. */
    return variant == finder->function ? base : variant;
}

static void add_dispatch_choices(const CallFinder *finder, VariantCall *call, Decl *base)
{
    const Clause *novariants = directive_clause(call->dispatch, CLAUSE_NOVARIANTS);
    const Clause *nocontext = directive_clause(call->dispatch, CLAUSE_NOCONTEXT);
    if (novariants)
        LIST_PUSH(call->replacements, (Replacement){novariants->value.text, base});
    if (nocontext)
        LIST_PUSH(call->replacements,
                  (Replacement){nocontext->value.text,
                                select_on_host(finder, base, call->dispatch->parent)});
}

static bool visit_expr(Walker *walker, Expr *expr)
{
    CallFinder *finder = walker->context;
    Decl *base = expr->kind == EXPR_CALL ? expr_called_function(expr) : NULL;
    if (!base)
        return true;
    const Directive *context = finder->innermost;
    VariantCall call = {.call = expr, .dispatch = expr == finder->dispatched ? context : NULL};
    if (!call.dispatch && directive_is(context, ON(DISPATCH)))
        context = context->parent;
    Decl *variant = select_on_host(finder, base, context);
    if (variant == base)
        return true;
    if (call.dispatch)
        add_dispatch_choices(finder, &call, base);
    LIST_PUSH(call.replacements, (Replacement){NULL, variant});
    LIST_PUSH(finder->decisions->host_calls, call);
    return true;
}

/* `f(...);` or `x = f(...);` */
static const Expr *dispatched_call(const Stmt *body)
{
    if (body->kind != STMT_EXPRESSION)
        return NULL;
    const Expr *expr = body->expr->kind == EXPR_ASSIGN ? body->expr->assign.value : body->expr;
    while (expr->kind == EXPR_CAST)
        expr = expr->cast.operand;
    return expr;
}

static bool visit_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_DIRECTIVE)
        return true;
    CallFinder *finder = walker->context, outer = *finder;
    finder->innermost = stmt->directive.directive;
    if (finder->innermost->kind == DIRECTIVE_DISPATCH && stmt->directive.body)
        finder->dispatched = dispatched_call(stmt->directive.body);
    walk_stmt_children(walker, stmt);
    *finder = outer;
    return false;
}

static bool mentions_any(Span text, NameList names)
{
    FOR_EACH (name, names)
        if (memmem(text.begin, span_length(text), *name, strlen(*name)))
            return true;
    return false;
}

void calls_list(Decisions *decisions, const Unit *unit)
{
    NameList bases = variant_base_names();
    for (size_t i = 0; i < unit->decls.count; i++) {
        Decl *function = unit->decls.items[i];
        if (!function->definition || function->in_system_header ||
            !mentions_any(function->definition->body_span, bases))
            continue;
        CallFinder finder = {.decisions = decisions, .function = function};
        walk_stmt(&(Walker){.stmt = visit_stmt, .expr = visit_expr, .context = &finder},
                  parse_function_body(function));
    }
}
