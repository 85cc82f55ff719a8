/* Small steps over the tokens of a directive. A part of a directive is parsed through a copy of its
 * Pragma with a narrower cursor, so no parser can run past a closing parenthesis. */
#include "openmp/syntax.h"

#include "base/arena.h"

#include <string.h>

Location syntax_location(const Pragma *pragma)
{
    return pragma->tokens.next->at;
}

static bool report_expected(const Pragma *pragma, const char *what)
{
    if (cursor_at_end(&pragma->tokens))
        error_at(syntax_location(pragma), "expected %s", what);
    else
        error_at(syntax_location(pragma), "expected %s before '%s'", what,
                 pragma->tokens.next->text);
    return false;
}

bool syntax_expect(Pragma *pragma, const char *punctuator)
{
    return cursor_accept(&pragma->tokens, punctuator) ||
           report_expected(pragma, arena_format("'%s'", punctuator));
}

bool syntax_expect_end(const Pragma *pragma)
{
    if (cursor_at_end(&pragma->tokens))
        return true;
    error_at(syntax_location(pragma), "unexpected '%s'", pragma->tokens.next->text);
    return false;
}

const Token *syntax_expect_word(Pragma *pragma, const char *what)
{
    if (cursor_peek(&pragma->tokens, 0)->kind == TOKEN_WORD)
        return cursor_take(&pragma->tokens);
    report_expected(pragma, what);
    return NULL;
}

/* Brackets that are open keep those around them open too, so the last of them is to blame. */
static const Token *last_unclosed(TokenCursor cursor)
{
    const Token *unclosed = cursor.next;
    for (TokenCursor skipped; !cursor_at_end(&cursor);) {
        if (cursor_take_brackets(&cursor, &skipped))
            continue;
        if (cursor_is(&cursor, "(") || cursor_is(&cursor, "["))
            unclosed = cursor.next;
        cursor_take(&cursor);
    }
    return unclosed;
}

bool syntax_parentheses(Pragma *pragma, Pragma *inside)
{
    if (!cursor_is(&pragma->tokens, "("))
        return report_expected(pragma, "'('");
    *inside = *pragma;
    if (cursor_take_brackets(&pragma->tokens, &inside->tokens))
        return true;
    const Token *unclosed = last_unclosed(pragma->tokens);
    error_at(unclosed->at, "this '%s' is never closed", unclosed->text);
    pragma->tokens.next = pragma->tokens.end;
    return false;
}

const Token *syntax_find(const Pragma *pragma, const char *text)
{
    TokenCursor cursor = pragma->tokens, skipped;
    int open_conditionals = 0;
    while (!cursor_at_end(&cursor)) {
        if (cursor_is(&cursor, ":") && open_conditionals > 0)
            open_conditionals--;
        else if (cursor_is(&cursor, text))
            return cursor.next;
        else if (cursor_is(&cursor, "?"))
            open_conditionals++;

        if (!cursor_is(&cursor, "(") && !cursor_is(&cursor, "[") && !cursor_is(&cursor, "{"))
            cursor_take(&cursor);
        else if (!cursor_take_brackets(&cursor, &skipped))
            break;
    }
    return NULL;
}

Pragma syntax_split(Pragma *pragma, const Token *separator)
{
    Pragma before = *pragma;
    before.tokens.end = separator;
    pragma->tokens.next = separator + 1;
    return before;
}

bool syntax_mentions(const Pragma *pragma, const char *word)
{
    for (TokenCursor cursor = pragma->tokens; !cursor_at_end(&cursor); cursor_take(&cursor))
        if (cursor_is(&cursor, word))
            return true;
    return false;
}

bool syntax_clause_lists(const Pragma *pragma, const char *clause, const char *word)
{
    Pragma rest = *pragma, argument = *pragma;
    for (const Token *name; (name = syntax_find(&rest, clause));) {
        rest.tokens.next = name + 1;
        if (cursor_is(&rest.tokens, "(") && cursor_take_brackets(&rest.tokens, &argument.tokens) &&
            syntax_find(&argument, word))
            return true;
    }
    return false;
}

const char *syntax_text_since(const Pragma *pragma, const Token *first)
{
    if (pragma->tokens.next <= first)
        return "";
    Span span = {first->span.begin, pragma->tokens.next[-1].span.end};
    return arena_string(span.begin, span_length(span));
}

bool syntax_is_visible(const Pragma *declaration, const Pragma *use)
{
    return declaration->unit == use->unit && declaration->span.begin < use->span.begin &&
           scope_is_within(use->scope, declaration->scope);
}
