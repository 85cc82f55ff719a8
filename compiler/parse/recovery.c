/* Goes on after a syntax error, which in host code may be only our own ignorance. The damage is
 * kept to one statement or declaration, whose end is found from the brackets alone. */
#include "parse/grammar.h"

/* Whether the braces at `open` are a statement, rather than part of a declaration or expression. */
static bool is_block(const Token *open, const Token *first)
{
    const Token *after = token_skip(open);
    int before = open > first ? open[-1].symbol : ')';
    return (before == ')' || before == ELSE || before == DIRECTIVE || before == ':') &&
           after->symbol != ';' && after->symbol != ',';
}

/* The token after the block item at `first`, in which `culprit` was not expected. */
static const Token *item_end(const Token *first, const Token *culprit, const Token *block_end)
{
    const Token *next = first;
    while (next < block_end) {
        const Token *token = next;
        next = token_skip(token);
        bool ends_statement =
            token->symbol == ';' || (token->symbol == '{' && is_block(token, first));
        /* A directive after a missing semicolon starts a statement of its own. */
        if (next == culprit && next->symbol == DIRECTIVE && token->symbol != DIRECTIVE)
            break;
        if (ends_statement && next > culprit && next->symbol != ELSE)
            break;
    }
    return next < block_end ? next : block_end;
}

const Token *recovery_skip_item(Parser *parser, OpenStmt *block, const Token *first,
                                const Token *brace)
{
    if (!brace->partner || first >= brace + brace->partner)
        return NULL;
    parser->checker->context = block->inner;
    parser->injected = 0;
    parser->tokens.next = item_end(first, parser->error_token, brace + brace->partner);
    recovery_abandon(parser, (TokenCursor){first, parser->tokens.next});
    /* The host compiler would blame the code that we put in the directive's place. */
    if (pragma_is_pending(parser->checker, parser->error_token))
        error_at(parser->error.at, "%s", parser->error.message);

    TokenRange range = {first, parser->tokens.next - 1};
    Site site = {parser->error.at, parser_site(range, range).span};
    block_add(block, invalid_stmt(site, parser->error.message));
    return range.last;
}

static bool looks_like_declaration(const Checker *checker, const Token *first)
{
    return !checker->function || parser_starts_declaration(checker, first) ||
           (first->symbol == IDENTIFIER && !scope_find(checker, SPACE_ORDINARY, first->text));
}

static bool looks_like_declared_name(const Token *token, const Token *first)
{
    if (token->symbol != IDENTIFIER || token == first)
        return false;
    int before = token[-1].symbol, after = token[1].symbol;
    return before != STRUCT_OR_UNION && before != ENUM && before != '.' && before != ARROW &&
           (after == ';' || after == ',' || after == '=' || after == '[' || after == '(');
}

static void declare_seeming_names(const Parser *parser, TokenCursor tokens)
{
    Checker *checker = parser->checker;
    DeclKind kind = DECL_VARIABLE;
    bool in_initializer = false;
    for (const Token *token = tokens.next; token < tokens.end; token = token_skip(token)) {
        if (token->symbol == STORAGE_WORD && token->value == WORD_TYPEDEF)
            kind = DECL_TYPEDEF;
        if (token->symbol == '=' || token->symbol == ',')
            in_initializer = token->symbol == '=';
        if (!in_initializer && looks_like_declared_name(token, tokens.next) &&
            !scope_find_innermost(checker, SPACE_ORDINARY, token->text))
            declare_invalid(checker, (Site){token->at, token->span}, token->text, kind,
                            parser->error);
    }
}

void recovery_abandon(const Parser *parser, TokenCursor tokens)
{
    declaration_abandon(parser->checker, parser->error);
    if (looks_like_declaration(parser->checker, tokens.next))
        declare_seeming_names(parser, tokens);
    for (const Token *token = tokens.next; token < tokens.end; token++) {
        if (pragma_is_pending(parser->checker, token)) {
            error_at(parser->error.at, "%s", parser->error.message);
            token->group->is_used = true;
        }
    }
}
