/* Runs the grammar, and feeds it. Whatever needs more than one token of lookahead is decided here,
 * where the tokens on both sides can be seen. */
#include "parse/parser.h"

#include "parse/grammar.h"

static bool is_enum_colon(const Token *colon, const Token *first)
{
    const Token *keyword = colon - 1;
    if (keyword > first && keyword->symbol == IDENTIFIER)
        keyword--;
    if (keyword < first || keyword->symbol != ENUM)
        return false;
    const Token *next = colon + 1;
    while (next->kind == TOKEN_WORD)
        next++;
    return next->symbol == '{';
}

int parser_symbol(const Checker *checker, const Token *token)
{
    if (token->symbol == QUALIFIER && token->value == QUALIFIER_ATOMIC && token[1].symbol == '(')
        return ATOMIC;
    if (token->symbol != IDENTIFIER)
        return token->symbol;
    const Decl *decl = scope_find(checker, SPACE_ORDINARY, token->text);
    return decl && decl->kind == DECL_TYPEDEF ? TYPEDEF_NAME : IDENTIFIER;
}

bool parser_starts_declaration(const Checker *checker, const Token *token)
{
    static const int starters[] = {TYPEDEF_NAME, STORAGE_WORD,    TYPE_WORD, BASIC_TYPE, QUALIFIER,
                                   ATOMIC,       STRUCT_OR_UNION, ENUM,      TYPEOF,     ALIGNAS};
    int symbol = parser_symbol(checker, token);
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        if (symbol == starters[i])
            return true;
    }
    return false;
}

/* Moves past the qualifiers and parentheses that follow `asm` or a builtin that takes a type. */
static bool skip_operands(TokenCursor *tokens)
{
    TokenCursor rest = *tokens, inside;
    while (!cursor_at_end(&rest) && rest.next->kind == TOKEN_WORD)
        rest.next++;
    if (!cursor_is(&rest, "(") || !cursor_take_brackets(&rest, &inside))
        return false;
    *tokens = rest;
    return true;
}

int parser_next_symbol(YYSTYPE *value, TokenRange *range, Parser *parser)
{
    const Token *token = parser->tokens.next;
    int symbol = parser->injected;
    parser->injected = 0;
    if (symbol || cursor_at_end(&parser->tokens)) {
        *range = (TokenRange){token, token - 1};
        return symbol;
    }
    parser->tokens.next++;
    if (parser->moves_position) {
        parser->checker->position = token->span.begin;
        parser->checker->in_system_header = token->in_system_header;
    }
    symbol = parser_symbol(parser->checker, token);
    if ((symbol == ASM || symbol == TYPED_BUILTIN) && !skip_operands(&parser->tokens))
        symbol = STRAY;
    if (symbol == ':' && is_enum_colon(token, parser->first))
        symbol = ENUM_COLON;
    value->token = token;
    *range = (TokenRange){token, parser->tokens.next - 1};
    return symbol;
}

Parser parser_run(Checker *checker, int start, TokenCursor tokens, bool moves_position)
{
    Parser parser = {.checker = checker,
                     .tokens = tokens,
                     .first = tokens.next,
                     .injected = start,
                     .moves_position = moves_position};
    Context context = checker->context;
    if (yyparse(&parser) == 0)
        parser.error.message = NULL;
    checker->context = context;
    return parser;
}

Site parser_site(TokenRange range, TokenRange focus)
{
    const Token *first = range.first;
    const char *begin = first->group ? first->group->begin : first->span.begin;
    return (Site){focus.first->at, {begin, range.last < first ? begin : range.last->span.end}};
}
