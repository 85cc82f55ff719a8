/* A unit's text as one array of tokens, with the preprocessor's own lines taken out. */
#pragma once

#include "base/table.h"
#include "check/expression.h"
#include "check/scope.h"
#include "parse/token.h"

typedef LIST(Token) TokenList;

/* Tokens that are kept out of the grammar's way. */
typedef struct TokenGroup {
    /* After `omp` in a directive; else the insides of the attributes before a token, with commas
     * between. */
    TokenCursor tokens;
    const char *begin; /* Of the first attribute. */
    bool is_used;
} TokenGroup;

typedef struct {
    const char *position;
    int limit; /* 0 for none. */
    const char *label;
} Packing;

typedef LIST(Packing) PackingList;

typedef struct Source {
    TokenCursor tokens;
    Table macros;
    LIST(TokenList) weak_pragmas; /* What follows each `#pragma weak`. */
    PackingList packings, saved_packings;
} Source;

enum { MAX_DIRECTIVE_TOKENS = 50000, MAX_TEXT_SIZE = 256 << 20 };

/* source.c */

/* Sets `unit->source`, the dialect and, from the first line marker, `unit->file`. After an error
 * in its brackets there are no tokens. */
void source_read(Unit *unit);
/* The tokens of part of a line, all at `at`, and then a TOKEN_END. */
TokenList source_fragment(const Unit *unit, Span text, Location at);
/* The same, with their brackets paired. */
TokenCursor source_paired_fragment(const Unit *unit, Span text, Location at);

/* keyword.c */

/* Sets the symbol and value of a token that has its kind and text. */
void keyword_classify(Token *token, const Dialect *dialect);
/* Adds the keywords to those that a misspelt name may stand for. */
void keyword_offer(Names *names);

/* macro.c */

/* `text` follows `#define` or `#undef`. The first returns the macro's name. */
const char *macro_define(Unit *unit, Span text);
void macro_undefine(Unit *unit, Span text);

/* brackets.c: each takes a list that ends in a TOKEN_END, and after an error leaves only that. */

TokenCursor brackets_pair(TokenList *tokens);
/* The same for a whole unit, in which each brace must have a partner. */
void brackets_check(TokenList *tokens);

/* column.c */

/* Moves tokens of one line from their places in the preprocessed text to those in the user's file.
 * A directive's line may be continued by backslashes. */
void column_restore(Token *tokens, size_t count, bool is_directive);

/* packing.c */

/* `arguments` follow `#pragma pack`. */
void packing_read(Source *source, TokenCursor arguments, const char *position);
int packing_at(const Source *source, const char *position);
