/* Parses the C inside a directive, with the names that are visible at its line. */
#include "ast/walk.h"
#include "base/arena.h"
#include "check/undeclared.h"
#include "parse/grammar.h"

Pragma pragma_at(const Checker *checker, const Token *line)
{
    return (Pragma){.unit = checker->unit,
                    .at = line->at,
                    .span = line->span,
                    .tokens = line->group->tokens,
                    .in_system_header = line->in_system_header,
                    .scope = checker->context.scope,
                    .function = checker->function};
}

bool pragma_is_pending(const Checker *checker, const Token *token)
{
    if (token->kind != TOKEN_PRAGMA || token->group->is_used)
        return false;
    Pragma pragma = pragma_at(checker, token);
    return openmp_is_device_directive(&pragma);
}

static Checker checker_at(const Pragma *pragma)
{
    return (Checker){.unit = pragma->unit,
                     .function = pragma->function,
                     .position = pragma->span.begin,
                     .in_system_header = pragma->in_system_header,
                     .context = {.scope = pragma->scope, .reports_problems = true},
                     .in_directive = true};
}

static TokenCursor take_operand(TokenCursor *tokens)
{
    const Token *first = tokens->next, *next = first;
    for (int questions = 0; next < tokens->end; next = token_skip(next)) {
        int symbol = next->symbol;
        questions += (symbol == '?') - (symbol == ':');
        if (questions < 0 || (symbol == ',' && questions == 0) || symbol == ';' || symbol == ')' ||
            symbol == ']' || symbol == '}')
            break;
    }
    tokens->next = next < tokens->end ? next : tokens->end;
    return (TokenCursor){first, tokens->next};
}

/* Returns false after reporting an error. */
static bool parse_tokens(const Pragma *pragma, TokenCursor tokens, int start, Parser *parser)
{
    Checker checker = checker_at(pragma);
    *parser = parser_run(&checker, start, tokens, false);
    parser->checker = NULL;
    return checker.problem_count == 0;
}

static bool parse_operand(Pragma *pragma, int start, Parser *parser)
{
    return parse_tokens(pragma, take_operand(&pragma->tokens), start, parser);
}

static bool report_invalid(Walker *walker, Expr *expr)
{
    if (expr_is_invalid(expr)) {
        error_at(expr->at, "%s", expr->problem);
        *(bool *)walker->context = false;
    }
    return true;
}

static bool is_understood(Expr *expr, Initializer *initializer)
{
    bool is_valid = true;
    Walker walker = {.expr = report_invalid, .context = &is_valid};
    walk_expr(&walker, expr);
    walk_initializer(&walker, initializer);
    return is_valid;
}

static bool is_type_understood(Location at, const Type *type)
{
    if (type_problem(type))
        error_at(at, "%s", type_problem(type));
    return !type_problem(type);
}

Expr *pragma_parse_expression(Pragma *pragma)
{
    Parser parser;
    if (!parse_operand(pragma, START_EXPRESSION, &parser) ||
        !is_understood(parser.result.expr, NULL))
        return NULL;
    return parser.result.expr;
}

Expr *pragma_parse_full_expression(Pragma *pragma)
{
    TokenCursor tokens = take_operand(&pragma->tokens);
    while (cursor_accept(&pragma->tokens, ","))
        tokens.end = take_operand(&pragma->tokens).end;
    Parser parser;
    if (!parse_tokens(pragma, tokens, START_EXPRESSION, &parser) ||
        !is_understood(parser.result.expr, NULL))
        return NULL;
    return parser.result.expr;
}

Type *pragma_parse_type_name(Pragma *pragma)
{
    Parser parser;
    if (!parse_operand(pragma, START_TYPE_NAME, &parser) ||
        !is_type_understood(parser.first->at, parser.result.type_name->type))
        return NULL;
    return parser.result.type_name->type;
}

Decl *pragma_parse_declaration(Pragma *pragma)
{
    Parser parser;
    if (!parse_operand(pragma, START_VARIABLE, &parser))
        return NULL;
    Decl *decl = parser.result.declaration->decls.items[0];
    return is_type_understood(decl->at, decl->type) && is_understood(NULL, decl->initializer)
               ? decl
               : NULL;
}

Initializer *pragma_parse_initializer(Pragma *pragma, Decl *variable)
{
    Parser parser;
    if (!parse_operand(pragma, START_INITIALIZER, &parser))
        return NULL;
    Checker checker = checker_at(pragma);
    Initializer *initializer =
        check_initializer(&checker, &variable->type, parser.result.initializer);
    return is_understood(NULL, initializer) ? initializer : NULL;
}

/* Even at file scope its depth is more than 0, so what it declares has no linkage. */
void pragma_open_scope(Pragma *pragma)
{
    pragma->scope = scope_new(pragma->scope);
}

bool scope_is_within(const Scope *inner, const Scope *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

Decl *pragma_declare_variable(Pragma *pragma, const char *name, Type *type, Location at)
{
    Checker checker = checker_at(pragma);
    Decl *decl = NEW(Decl, .kind = DECL_VARIABLE, .name = intern(name), .at = at, .type = type,
                     .unit = pragma->unit, .function = pragma->function,
                     .scope_depth = pragma->scope->depth, .is_defined = true);
    scope_bind(&checker, pragma->scope, SPACE_ORDINARY, decl->name, decl);
    return decl;
}

Decl *pragma_lookup(const Pragma *pragma, const char *name)
{
    Checker checker = checker_at(pragma);
    return scope_find(&checker, SPACE_ORDINARY, name);
}

void pragma_report_undeclared(const Pragma *pragma, const Token *name)
{
    Checker checker = checker_at(pragma);
    error_at(name->at, "%s", undeclared_message(&checker, name->text));
}
