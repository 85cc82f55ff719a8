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

/* Adds the variants down to the first that needs no test, each only if `guard` holds too. */
static void add_choices(const CallFinder *finder, VariantCall *call, const Directive *innermost,
                        const char *guard)
{
    Decl *base = expr_called_function(call->call);
    VariantChoiceList choices = variant_choices(base, (VariantContext){false, innermost});
    FOR_EACH (choice, choices) {
        const char *test = choice->conditions.count ? choice->conditions.items[0].text : NULL;
        /* A variant that calls its base function means that one. */
        Replacement replacement = {guard && test ? arena_format("%s && %s", guard, test)
                                   : guard       ? guard
                                                 : test,
                                   choice->function == finder->function ? base : choice->function};
        LIST_PUSH(call->replacements, replacement);
        if (!test)
            return;
    }
}

/* The comma or the parenthesis that follows the arguments for the base function's parameters. */
static const char *end_of_fixed_arguments(const Expr *call, const Decl *base)
{
    size_t fixed = base->type->function.parameters.count;
    if (!fixed || call->call.arguments.count <= fixed)
        return call->span.end - 1;
    const char *next = call->call.arguments.items[fixed - 1]->span.end;
    return memchr(next, ',', (size_t)(call->span.end - next));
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
    if (call.dispatch && directive_clause(call.dispatch, CLAUSE_NOVARIANTS))
        LIST_PUSH(call.replacements, (Replacement){"ompicc_novariants", base});
    if (call.dispatch && directive_clause(call.dispatch, CLAUSE_NOCONTEXT))
        add_choices(finder, &call, call.dispatch->parent, "ompicc_nocontext");
    add_choices(finder, &call, context, NULL);
    bool has_variant = false;
    FOR_EACH (replacement, call.replacements) {
        has_variant |= replacement->function != base;
        if (call.dispatch && variant_appended(base, replacement->function).count)
            call.append_at = end_of_fixed_arguments(expr, base);
    }
    if (!has_variant)
        return true;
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
