/* Words a syntax error. The token that the grammar stops at is often not the mistake, so the usual
 * causes are looked for in the tokens before it. */
#include "base/arena.h"
#include "check/undeclared.h"
#include "parse/grammar.h"

/* How far back a cause is looked for. */
enum { REACH = 200 };

static bool is_unknown_name(const Parser *parser, const Token *token)
{
    return token >= parser->first && token->symbol == IDENTIFIER &&
           !scope_find(parser->checker, SPACE_ORDINARY, token->text);
}

static Problem unknown_name(const Parser *parser, const Token *name)
{
    return (Problem){name->at, undeclared_message(parser->checker, name->text)};
}

/* The unknown name whose parentheses hold `token` or end just before it, or NULL. */
static const Token *find_unknown_callee(const Parser *parser, const Token *token)
{
    for (const Token *open = token - 1; open > parser->first && token - open < REACH; open--) {
        if (open->symbol == '(' && token_skip(open) >= token && is_unknown_name(parser, open - 1))
            return open - 1;
    }
    return NULL;
}

static bool follows_directive(const Parser *parser, const Token *token)
{
    return token > parser->first && token[-1].kind == TOKEN_PRAGMA;
}

/* `doubel x`, or `f(doubel *x)`, whose first parameter is taken for an old-style name. */
static bool follows_unknown_type(const Parser *parser, const Token *token)
{
    if (token->symbol == IDENTIFIER && is_unknown_name(parser, token - 1))
        return true;
    return !parser->checker->function && !parser->checker->in_directive &&
           token - parser->first > 2 && token[-2].symbol == '(' && token[-1].symbol == IDENTIFIER &&
           (token->symbol == IDENTIFIER || token->symbol == '*');
}

static const char *describe_stray(const Token *token)
{
    if (token->kind == TOKEN_STRAY && (*token->text == '"' || *token->text == '\''))
        return "this quote is not closed on its line";
    return arena_format("unexpected '%s'", token->text);
}

static const char *describe_place(const Token *token)
{
    if (token->kind == TOKEN_END)
        return "at the end";
    if (token->kind == TOKEN_PRAGMA)
        return "before '#pragma omp'";
    return token->kind == TOKEN_STRING ? "before a string"
                                       : arena_format("before '%s'", token->text);
}

/* What is missing at the end of a line belongs to that line. */
static Location place_of_missing(const Parser *parser, const Token *token)
{
    if (token == parser->first || follows_directive(parser, token) ||
        token[-1].at.line == token->at.line)
        return token->at;
    Location at = token[-1].at;
    at.column += (int)span_length(token[-1].span);
    return at;
}

static Problem explain(const Parser *parser, const Token *token, int expected)
{
    if (token->kind == TOKEN_WORD && undeclared_lookalike(token->text))
        return (Problem){token->at, undeclared_lookalike(token->text)};
    if (token->symbol == STRAY || !expected)
        return (Problem){token->at, describe_stray(token)};
    if (follows_unknown_type(parser, token))
        return unknown_name(parser, token - 1);
    if (expected == BASIC_TYPE && is_unknown_name(parser, token))
        return unknown_name(parser, token);
    const Token *callee = find_unknown_callee(parser, token);
    if (callee && follows_directive(parser, callee))
        return (Problem){callee->at,
                         arena_format("'%s' is not declared; if it is a clause, end the "
                                      "line of the directive with a backslash",
                                      callee->text)};
    if (callee && token->symbol == '{' && token->at.line == callee->at.line)
        return unknown_name(parser, callee);
    if (parser->checker->in_directive && token->symbol == ':' && expected == ')')
        return (Problem){token->at, "an array section has square brackets: a[first:length]"};
    return (Problem){0};
}

/* The first of these that the grammar would have taken says best what is missing. */
static const struct {
    int symbol;
    const char *description;
} expectations[] = {
    {IF, "a statement"},    {NUMBER, "an expression"},
    {';', "';'"},           {')', "')'"},
    {']', "']'"},           {IDENTIFIER, "a name"},
    {'}', "'}'"},           {':', "':'"},
    {'(', "'('"},           {'=', "'='"},
    {'{', "'{'"},           {WHILE, "'while'"},
    {BASIC_TYPE, "a type"}, {0, NULL},
};

int syntax_error_choose(bool (*is_expected)(int symbol, const void *state), const void *state)
{
    size_t choice = 0;
    while (expectations[choice].symbol && !is_expected(expectations[choice].symbol, state))
        choice++;
    return expectations[choice].symbol;
}

static const char *describe_expected(int symbol)
{
    size_t choice = 0;
    while (expectations[choice].symbol != symbol)
        choice++;
    return expectations[choice].description;
}

void syntax_error_report(Parser *parser, const Token *token, int expected)
{
    Problem problem = explain(parser, token, expected);
    if (!problem.message)
        problem = (Problem){
            place_of_missing(parser, token),
            arena_format("expected %s %s", describe_expected(expected), describe_place(token))};
    parser->error =
        (Problem){problem.at, check_problem(parser->checker, problem.at, "%s", problem.message)};
    parser->error_token = token;
}
