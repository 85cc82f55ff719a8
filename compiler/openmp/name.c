/* A directive's name is the longest row of the table that its words spell. A combined construct
 * goes on with any leaf that may follow the one before, so the combinations need no rows. */
#include "openmp/name.h"

#include "base/arena.h"
#include "openmp/syntax.h"

static const DirectiveSet followers[DIRECTIVE_FOREIGN + 1] = {
    [DIRECTIVE_TARGET] = ON(TEAMS) | ON(PARALLEL) | ON(SIMD) | ON(LOOP),
    [DIRECTIVE_TEAMS] = ON(DISTRIBUTE) | ON(LOOP) | ON(PARALLEL),
    [DIRECTIVE_DISTRIBUTE] = ON(PARALLEL) | ON(SIMD),
    [DIRECTIVE_PARALLEL] = ON(FOR) | ON(LOOP) | ON(SECTIONS) | ON(SINGLE) | ON(MASKED) | ON(MASTER),
    [DIRECTIVE_FOR] = ON(SIMD),
    [DIRECTIVE_MASKED] = ON(TASKLOOP),
    [DIRECTIVE_MASTER] = ON(TASKLOOP),
    [DIRECTIVE_TASKLOOP] = ON(SIMD),
};

/* Returns how many tokens spell `name`, or 0. OpenMP 6.0 lets underscores stand for its spaces. */
static int spelled_length(const TokenCursor *cursor, const char *name)
{
    for (int count = 0;; name++) {
        const Token *token = cursor_peek(cursor, count++);
        if (token->kind != TOKEN_WORD)
            return 0;
        for (const char *letter = token->text; *letter; letter++, name++)
            if (*letter != *name && !(*letter == '_' && *name == ' '))
                return 0;
        if (*name != ' ')
            return *name ? 0 : count;
    }
}

DirectiveKind name_parse_leaf(TokenCursor *cursor)
{
    DirectiveKind best = DIRECTIVE_FOREIGN;
    int longest = 0;
    for (DirectiveKind kind = 0; kind < DIRECTIVE_FOREIGN; kind++) {
        int length = spelled_length(cursor, directive_name(kind));
        if (length > longest) {
            best = kind;
            longest = length;
        }
    }
    cursor->next += longest;
    return best;
}

bool name_may_follow(DirectiveKind last, DirectiveKind next)
{
    return followers[last] & DIRECTIVE_BIT(next);
}

/* Whether the leaf `next`, whose name ends at `rest`, continues the construct. */
static bool continues(const Directive *last, DirectiveKind next, const TokenCursor *rest)
{
    if (last->kind == DIRECTIVE_DISTRIBUTE && next == DIRECTIVE_PARALLEL)
        return cursor_is(rest, "for");
    return name_may_follow(last->kind, next);
}

Directive *name_parse(Pragma pragma)
{
    Pragma whole = pragma;
    whole.tokens.next = whole.tokens.end;
    const char *text = syntax_text_since(&whole, pragma.tokens.next);

    if (spelled_length(&pragma.tokens, "begin metadirective") == 2)
        cursor_take(&pragma.tokens);
    Directive *first = NEW(Directive, .kind = name_parse_leaf(&pragma.tokens));
    for (Directive *last = first;; last = last->inner_leaf) {
        TokenCursor rest = pragma.tokens;
        DirectiveKind next = name_parse_leaf(&rest);
        if (!continues(last, next, &rest))
            break;
        last->inner_leaf = NEW(Directive, .kind = next, .outer_leaf = last, .parent = last);
        pragma.tokens = rest;
    }
    for (Directive *leaf = first; leaf; leaf = leaf->inner_leaf) {
        leaf->at = pragma.at;
        leaf->text = text;
        leaf->pragma = pragma;
    }
    return first;
}

bool name_takes_statement(const Directive *first)
{
    if (first->kind == DIRECTIVE_ORDERED)
        return !syntax_mentions(&first->pragma, "depend") &&
               !syntax_mentions(&first->pragma, "doacross");
    Association association = directive_association(first->kind);
    return association == ASSOCIATION_BLOCK || association == ASSOCIATION_LOOP;
}

DirectiveSet name_leaves(const Directive *first)
{
    DirectiveSet leaves = 0;
    for (const Directive *leaf = first; leaf; leaf = leaf->inner_leaf)
        leaves |= DIRECTIVE_BIT(leaf->kind);
    return leaves;
}

const char *name_spelling(const Directive *leaf)
{
    leaf = directive_innermost_leaf(leaf);
    const char *spelling = directive_name(leaf->kind);
    while ((leaf = leaf->outer_leaf))
        spelling = arena_format("%s %s", directive_name(leaf->kind), spelling);
    return spelling;
}
