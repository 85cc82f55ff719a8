/* Finds the brace that has no partner. Counting says only that one is missing, and the parser would
 * notice in some later function. The indentation usually says where: the first pair that is not
 * aligned was paired by mistake. */
#include "parse/source.h"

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

bool braces_check(TokenCursor tokens)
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
