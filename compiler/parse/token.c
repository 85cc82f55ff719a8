#include "parse/token.h"

#include "base/arena.h"

#include <string.h>

const Token *cursor_peek(const TokenCursor *cursor, int ahead)
{
    if (cursor->end - cursor->next > ahead)
        return cursor->next + ahead;
    if (cursor->end->kind == TOKEN_END)
        return cursor->end;
    const char *place = cursor->end->span.begin;
    return NEW(Token, .kind = TOKEN_END, .text = "", .at = cursor->end->at, .span = {place, place});
}

const Token *cursor_take(TokenCursor *cursor)
{
    return cursor_at_end(cursor) ? cursor_peek(cursor, 0) : cursor->next++;
}

bool cursor_at_end(const TokenCursor *cursor)
{
    return cursor->next >= cursor->end;
}

bool cursor_is(const TokenCursor *cursor, const char *text)
{
    return !cursor_at_end(cursor) && strcmp(cursor->next->text, text) == 0;
}

bool cursor_accept(TokenCursor *cursor, const char *text)
{
    bool is_next = cursor_is(cursor, text);
    cursor->next += is_next;
    return is_next;
}

bool cursor_take_brackets(TokenCursor *cursor, TokenCursor *inside)
{
    if (cursor_at_end(cursor) || !cursor->next->partner ||
        cursor->next->partner >= cursor->end - cursor->next)
        return false;
    *inside = (TokenCursor){cursor->next + 1, cursor->next + cursor->next->partner};
    cursor->next = inside->end + 1;
    return true;
}
