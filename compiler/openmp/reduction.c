/* A `declare reduction` is only remembered where it stands. It is parsed when device code first
 * names it, so one that the host alone uses is left to the host compiler. */
#include "openmp/reduction.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "base/table.h"
#include "openmp/syntax.h"

#include <string.h>

typedef struct {
    const char *name;
    Pragma pragma;
    bool is_parsed;
    LIST(DeclaredReduction *) by_type;
} Declaration;

static LIST(Declaration *) declarations;

static bool is_real(const Type *type)
{
    return type_is_integer(type) || type_is_floating(type);
}

static const struct {
    const char *spelling;
    ReductionOperator operator;
    bool (*accepts)(const Type *);
} predefined[] = {
    {"+", REDUCTION_ADD, type_is_arithmetic},
    {"-", REDUCTION_ADD, type_is_arithmetic},
    {"*", REDUCTION_MULTIPLY, type_is_arithmetic},
    {"&", REDUCTION_BIT_AND, type_is_integer},
    {"|", REDUCTION_BIT_OR, type_is_integer},
    {"^", REDUCTION_BIT_XOR, type_is_integer},
    {"&&", REDUCTION_AND, type_is_arithmetic},
    {"||", REDUCTION_OR, type_is_arithmetic},
    {"min", REDUCTION_MIN, is_real},
    {"max", REDUCTION_MAX, is_real},
};

void reduction_declare(const Directive *directive)
{
    const char *name = cursor_peek(&directive->pragma.tokens, 1)->text;
    LIST_PUSH(declarations, NEW(Declaration, .name = name, .pragma = directive->pragma));
}

static Decl *declare(Pragma *pragma, const char *name, Type *type)
{
    return pragma_declare_variable(pragma, intern(name), type, pragma->at);
}

static bool parse_combiner(Pragma pragma, DeclaredReduction *reduction)
{
    pragma_open_scope(&pragma);
    reduction->omp_in = declare(&pragma, "omp_in", reduction->type);
    reduction->omp_out = declare(&pragma, "omp_out", reduction->type);
    reduction->combiner = pragma_parse_full_expression(&pragma);
    return reduction->combiner && syntax_expect_end(&pragma);
}

static bool parse_initializer(Pragma pragma, DeclaredReduction *reduction)
{
    pragma_open_scope(&pragma);
    reduction->omp_priv = declare(&pragma, "omp_priv", reduction->type);
    reduction->omp_orig = declare(&pragma, "omp_orig", reduction->type);
    if (cursor_at_end(&pragma.tokens))
        return true;
    if (strcmp(cursor_peek(&pragma.tokens, 1)->text, "=") == 0) {
        if (!syntax_expect(&pragma, "omp_priv") || !syntax_expect(&pragma, "="))
            return false;
        reduction->omp_priv->initializer = pragma_parse_initializer(&pragma, reduction->omp_priv);
        return reduction->omp_priv->initializer && syntax_expect_end(&pragma);
    }
    reduction->initializer_call = pragma_parse_full_expression(&pragma);
    return reduction->initializer_call && syntax_expect_end(&pragma);
}

/* `(name: types: combiner) initializer(...)`, or with a `combiner(...)` clause as in OpenMP 6.0. */
static bool find_parts(Pragma pragma, Pragma *types, Pragma *combiner, Pragma *initializer)
{
    if (!syntax_parentheses(&pragma, combiner))
        return false;
    cursor_take(&combiner->tokens);
    if (!syntax_expect(combiner, ":"))
        return false;
    const Token *colon = syntax_find(combiner, ":");
    *types = colon ? syntax_split(combiner, colon) : *combiner;
    *initializer = pragma;
    initializer->tokens.next = pragma.tokens.end;
    for (;;) {
        Pragma *part = cursor_accept(&pragma.tokens, "initializer") ? initializer
                       : cursor_accept(&pragma.tokens, "combiner")  ? combiner
                                                                    : NULL;
        if (!part)
            return syntax_expect_end(&pragma);
        if (!syntax_parentheses(&pragma, part))
            return false;
        cursor_accept(&pragma.tokens, ",");
    }
}

static bool report_other_variable(Walker *walker, Expr *expr)
{
    const Pragma *pragma = walker->context;
    const Decl *decl = expr->kind == EXPR_NAME ? expr->decl : NULL;
    if (decl && decl->kind == DECL_VARIABLE && pragma_lookup(pragma, decl->name) == decl)
        error_at(expr->at, "'declare reduction' can use only its own 'omp_' variables, not '%s'",
                 decl->name);
    return true;
}

/* Its expressions run away from the function that they stand in. */
static void check_self_contained(Pragma *pragma, const DeclaredReduction *reduction)
{
    Walker walker = {.expr = report_other_variable, .context = pragma};
    walk_expr(&walker, reduction->combiner);
    walk_expr(&walker, reduction->initializer_call);
    walk_initializer(&walker, reduction->omp_priv ? reduction->omp_priv->initializer : NULL);
}

static void parse_declaration(Declaration *declaration)
{
    declaration->is_parsed = true;
    Pragma types, combiner, initializer;
    if (!find_parts(declaration->pragma, &types, &combiner, &initializer))
        return;
    do {
        Type *type = pragma_parse_type_name(&types);
        if (!type)
            return;
        DeclaredReduction *reduction = NEW(DeclaredReduction, .type = type);
        if (parse_combiner(combiner, reduction))
            parse_initializer(initializer, reduction);
        check_self_contained(&declaration->pragma, reduction);
        LIST_PUSH(declaration->by_type, reduction);
    } while (cursor_accept(&types.tokens, ","));
}

static const DeclaredReduction *find_declared(const Pragma *pragma, const char *name, Type *type)
{
    for (size_t i = declarations.count; i-- > 0;) {
        Declaration *declaration = declarations.items[i];
        if (declaration->name != name || !syntax_is_visible(&declaration->pragma, pragma))
            continue;
        if (!declaration->is_parsed)
            parse_declaration(declaration);
        FOR_EACH (reduction, declaration->by_type)
            if (type_compatible((*reduction)->type, type))
                return *reduction;
    }
    return NULL;
}

static void report_unknown(const Token *identifier, const Item *item, const Type *type)
{
    Suggestion suggestion = {.written = identifier->text};
    bool exists = false;
    for (size_t i = 0; i < COUNT_OF(predefined); i++) {
        exists |= strcmp(predefined[i].spelling, identifier->text) == 0;
        suggestion_consider(&suggestion, predefined[i].spelling);
    }
    FOR_EACH (declaration, declarations) {
        exists |= (*declaration)->name == identifier->text;
        suggestion_consider(&suggestion, (*declaration)->name);
    }
    if (!exists)
        error_at(identifier->at, "no reduction '%s' is declared%s", identifier->text,
                 suggestion_text(&suggestion));
    else
        error_at(item->at, "'%s' has type '%s', for which there is no reduction '%s'%s", item->text,
                 type_spelling(type), identifier->text,
                 type->kind == TYPE_POINTER
                     ? arena_format("; for what it points at, write %s[0:n]", item->text)
                     : "");
}

bool reduction_resolve(const Pragma *pragma, const Token *identifier, Item *item)
{
    if (!item->variable || item->container.expr) {
        error_at(item->at, "'%s' cannot be reduced: it is not a variable, or part of an array",
                 item->text);
        return false;
    }
    Type *type = type_unqualified(type_innermost_element(item->element));
    for (size_t i = 0; i < COUNT_OF(predefined); i++) {
        if (strcmp(predefined[i].spelling, identifier->text) == 0 && predefined[i].accepts(type)) {
            item->reduction = predefined[i].operator;
            return true;
        }
    }
    item->reduction = REDUCTION_DECLARED;
    item->declared = find_declared(pragma, identifier->text, type);
    if (!item->declared)
        report_unknown(identifier, item, type);
    return item->declared;
}
