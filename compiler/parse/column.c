/* The preprocessor keeps lines but not columns: it squeezes blanks, drops comments and expands
 * macros. So each token is looked for again in the user's line. One that is not there came from a
 * macro, and is placed at the last name that matched no token, which is the macro's. */
#include "base/source_file.h"
#include "base/text.h"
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
    return !is_name_byte(token->text[0]) ||
           (!is_name_byte(place[length]) && (place == line.begin || !is_name_byte(place[-1])));
}

static const char *find_word(const Token *token, Span line, const char *from)
{
    const char *end = line.end - from > SEARCH_REACH ? from + SEARCH_REACH : line.end;
    for (const char *place = from; place < end && strncmp(place, "//", 2) != 0;
         place = skip_blanks(place + 1, end)) {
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
    while (is_name_byte(*after_macro))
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

/* The end of the macro's name at `name`, and of any arguments. */
static const char *invocation_end(const char *name, const char *end)
{
    while (is_name_byte(*name))
        name++;
    const char *next = skip_blanks(name, end);
    if (*next != '(')
        return name;
    for (int depth = 0; next < end && next < name + SEARCH_REACH; next++) {
        depth += (*next == '(') - (*next == ')');
        if (depth == 0)
            return next + 1;
    }
    return next;
}

/* A place in the user's text that only moves forward. */
typedef struct {
    const char *place;
    Location at;
} Position;

static Location move_to(Position *position, const char *place)
{
    for (; position->place < place; position->place++) {
        position->at.line += *position->place == '\n';
        position->at.column = *position->place == '\n' ? 1 : position->at.column + 1;
    }
    return position->at;
}

void column_restore(Token *tokens, size_t count, bool is_directive)
{
    const char *start = count ? source_file_line(tokens[0].at.file, tokens[0].at.line) : NULL;
    if (!start)
        return;
    Span line = {start, line_end(start, is_directive)};
    Position position = {start, {tokens[0].at.file, tokens[0].at.line, 1}};
    Location macro = {0};
    const char *next = start, *macro_end = start;
    for (Token *token = tokens; token < tokens + count; token++) {
        next = skip_blanks(next, line.end);
        const char *found = find_token(token, line, next);
        if (found != next && next >= macro_end && is_name_byte(*next)) {
            macro = move_to(&position, next);
            macro_end = invocation_end(next, line.end);
        }
        token->at = !found && macro.file ? macro : move_to(&position, found ? found : next);
        if (found)
            next = found + strlen(token->text);
    }
}
