/* The preprocessor keeps lines but not columns: it squeezes blanks, drops comments and expands
 * macros. So each token is looked for again in the user's line. One that is not there came from a
 * macro, and is placed at the text that has not been accounted for, which is the macro's name. */
#include "base/source_file.h"
#include "parse/lexer.h"
#include "parse/source.h"

#include <ctype.h>
#include <string.h>

/* Keeps the time linear in a very long line. */
enum { SEARCH_REACH = 256 };

static const char *skip_blanks(const char *next, const char *end)
{
    while (next < end) {
        const char *comment_end = next[0] == '/' && next[1] == '*'
                                      ? memmem(next + 1, (size_t)(end - next - 1), "*/", 2)
                                      : NULL;
        if (comment_end)
            next = comment_end + 2;
        else if (isspace((unsigned char)*next) || *next == '\\')
            next++;
        else
            break;
    }
    return next;
}

static bool is_at(const Token *token, Span line, const char *place)
{
    size_t length = strlen(token->text);
    if (length > (size_t)(line.end - place) || memcmp(place, token->text, length) != 0)
        return false;
    return !is_word_character(token->text[0]) ||
           (!is_word_character(place[length]) &&
            (place == line.begin || !is_word_character(place[-1])));
}

static const char *find_word(const Token *token, Span line, const char *from)
{
    for (const char *place = from; place < line.end && place < from + SEARCH_REACH; place++) {
        if (*place == token->text[0] && is_at(token, line, place))
            return place;
    }
    return NULL;
}

/* Where `token` is, given that those before it reach `next`, or NULL. */
static const char *find_token(const Token *token, Span line, const char *next)
{
    if (is_at(token, line, next))
        return next;
    if (token->kind == TOKEN_WORD)
        return find_word(token, line, next);
    const char *after_macro = next;
    while (is_word_character(*after_macro))
        after_macro++;
    after_macro = skip_blanks(after_macro, line.end);
    return is_at(token, line, after_macro) ? after_macro : NULL;
}

static const char *line_end(const char *line, bool may_continue)
{
    const char *end = strchrnul(line, '\n');
    while (may_continue && *end && end - line > 1 &&
           (end[-1] == '\\' || (end[-1] == '\r' && end[-2] == '\\')))
        end = strchrnul(end + 1, '\n');
    return end;
}

void column_restore(Token *tokens, size_t count, bool is_directive)
{
    const char *start = count ? source_file_line(tokens[0].at.file, tokens[0].at.line) : NULL;
    if (!start)
        return;
    Span line = {start, line_end(start, is_directive)};
    int number = tokens[0].at.line;
    const char *next = start, *counted = start;
    for (Token *token = tokens; token < tokens + count; token++) {
        next = skip_blanks(next, line.end);
        const char *found = find_token(token, line, next), *place = found ? found : next;
        for (; counted < place; counted++) {
            if (*counted == '\n') {
                start = counted + 1;
                number++;
            }
        }
        token->at.line = number;
        token->at.column = (int)(place - start) + 1;
        if (found)
            next = found + strlen(token->text);
    }
}
