/* Pairs brackets, which lets the parser find the end of a declaration or statement without
 * understanding it, and reports those that no compiler would take.
 *
 * Counting says only that a brace is missing, and the parser would notice in some later function.
 * The indentation usually says where: the first pair that is not aligned was paired by mistake. */
#include "parse/source.h"

enum { MAX_BRACKET_DEPTH = 1024 };

static bool is_opener(int symbol)
{
    return symbol == '(' || symbol == '[' || symbol == '{';
}

static int opener_of(int symbol)
{
    return symbol == ')' ? '(' : symbol == ']' ? '[' : symbol == '}' ? '{' : 0;
}

/* Leaves the list with its TOKEN_END alone. */
static TokenCursor discard(TokenList *tokens)
{
    *tokens = (TokenList){&LIST_LAST(*tokens), 1, 1};
    return (TokenCursor){tokens->items, tokens->items};
}

/* A closing brace ends whatever is open inside it, so one typo does not spread past its block. */
TokenCursor brackets_pair(TokenList *tokens)
{
    Token *open[MAX_BRACKET_DEPTH];
    size_t depth = 0;
    FOR_EACH (token, *tokens) {
        if (is_opener(token->symbol) && depth == MAX_BRACKET_DEPTH) {
            error_at(token->at, "brackets are nested more than %d deep", MAX_BRACKET_DEPTH);
            return discard(tokens);
        }
        if (is_opener(token->symbol))
            open[depth++] = token;
        int opener = opener_of(token->symbol);
        while (opener == '{' && depth && open[depth - 1]->symbol != '{')
            depth--;
        if (depth && open[depth - 1]->symbol == opener) {
            depth--;
            open[depth]->partner = (int)(token - open[depth]);
        }
    }
    return (TokenCursor){tokens->items, &LIST_LAST(*tokens)};
}

typedef struct {
    const Token *brace;
    int indent, head_indent; /* Of its line, and of the line that starts `if (...) {`. */
} Opening;

typedef struct {
    LIST(Opening) open;
    LIST(int) parentheses; /* The indentation of the line of each that is open. */
    int indent, closed_indent;
    /* In the last function or declaration. */
    const Token *lacks_closer, *lacks_opener;
} Scan;

static void open_brace(Scan *scan, const Token *brace, bool follows_parenthesis)
{
    if (!scan->open.count)
        scan->lacks_closer = scan->lacks_opener = NULL;
    LIST_PUSH(scan->open, (Opening){brace, scan->indent,
                                    follows_parenthesis ? scan->closed_indent : scan->indent});
}

static void close_brace(Scan *scan, const Token *brace, bool starts_line)
{
    Opening opening = scan->open.items[--scan->open.count];
    if (!starts_line || scan->indent == opening.indent || scan->indent == opening.head_indent)
        return;
    if (scan->indent < opening.head_indent && !scan->lacks_closer)
        scan->lacks_closer = opening.brace;
    if (scan->indent > opening.head_indent && !scan->lacks_opener)
        scan->lacks_opener = brace;
}

/* Returns false after an error. */
static bool check_braces(TokenCursor tokens)
{
    Scan scan = {0};
    for (const Token *token = tokens.next; token < tokens.end; token++) {
        bool starts_line = token == tokens.next || token[-1].at.line != token->at.line;
        if (starts_line)
            scan.indent = token->at.column;
        if (token->symbol == '(') {
            LIST_PUSH(scan.parentheses, scan.indent);
        } else if (token->symbol == ')' && scan.parentheses.count) {
            scan.closed_indent = scan.parentheses.items[--scan.parentheses.count];
        } else if (token->symbol == '{') {
            open_brace(&scan, token, token > tokens.next && token[-1].symbol == ')');
        } else if (token->symbol == '}' && scan.open.count) {
            close_brace(&scan, token, starts_line);
        } else if (token->symbol == '}') {
            error_at((scan.lacks_opener ? scan.lacks_opener : token)->at, "this '}' has no '{'");
            return false;
        }
    }
    if (scan.open.count)
        error_at((scan.lacks_closer ? scan.lacks_closer : LIST_LAST(scan.open).brace)->at,
                 "this '{' has no '}'");
    return !scan.open.count;
}

void brackets_check(TokenList *tokens)
{
    if (!check_braces(brackets_pair(tokens)))
        discard(tokens);
}
