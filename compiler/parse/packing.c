/* `#pragma pack`. Its history is kept, because a function's body is parsed out of order. */
#include "parse/source.h"

#include <stdlib.h>

enum { LARGEST_LIMIT = 16 };

static int pop(Source *source, const char *label, int current)
{
    PackingList *saved = &source->saved_packings;
    for (size_t i = saved->count; label && i-- > 0;) {
        if (saved->items[i].label == label) {
            saved->count = i + 1;
            break;
        }
    }
    return saved->count ? saved->items[--saved->count].limit : current;
}

void packing_read(Source *source, TokenCursor arguments, const char *position)
{
    if (!cursor_accept(&arguments, "("))
        return;
    int limit = packing_at(source, position);
    bool is_push = cursor_accept(&arguments, "push"), is_pop = cursor_accept(&arguments, "pop");
    long requested = cursor_is(&arguments, ")") && !is_push && !is_pop ? 0 : limit;
    const char *label = NULL;
    while (!cursor_at_end(&arguments)) {
        const Token *token = cursor_take(&arguments);
        if (token->kind == TOKEN_NUMBER)
            requested = strtol(token->text, NULL, 0);
        else if (token->kind == TOKEN_WORD)
            label = token->text;
    }
    if (requested > LARGEST_LIMIT || (requested & (requested - 1)) != 0)
        return; /* The host compiler ignores it too. */
    if (is_push)
        LIST_PUSH(source->saved_packings, (Packing){position, limit, label});
    LIST_PUSH(source->packings,
              (Packing){position, is_pop ? pop(source, label, limit) : (int)requested, NULL});
}

int packing_at(const Source *source, const char *position)
{
    size_t before = 0;
    for (size_t after = source->packings.count; before < after;) {
        size_t middle = (before + after) / 2;
        if (source->packings.items[middle].position <= position)
            before = middle + 1;
        else
            after = middle;
    }
    return before ? source->packings.items[before - 1].limit : 0;
}
