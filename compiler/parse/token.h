/* Tokens, as the parser of directives sees them. */
#pragma once

#include "ast/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD, /* An identifier or a keyword. */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_PUNCTUATOR,
    TOKEN_PRAGMA, /* A whole `#pragma` line. */
    TOKEN_STRAY,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* Interned; a literal with its quotes. "" for TOKEN_END. */
    Location at;
    Span span;

    /* The rest is the C parser's own. */
    short symbol;        /* The grammar's number for it. */
    unsigned char value; /* Which operator, qualifier or specifier it is. */
    bool in_system_header;
    int partner; /* For an opening bracket, how many tokens on its partner is; else 0. */
    struct TokenGroup *group; /* The attributes before it, or the contents of a TOKEN_PRAGMA. */
} Token;

/* It can be copied, to look ahead or to go back. */
typedef struct {
    const Token *next;
    const Token *end; /* Can be read: it gives the place of "expected ..." at the end. */
} TokenCursor;

/* Past the end these give a TOKEN_END. */
const Token *cursor_peek(const TokenCursor *cursor, int ahead);
const Token *cursor_take(TokenCursor *cursor);

bool cursor_at_end(const TokenCursor *cursor);
/* Whether the next token is spelled `text`. */
bool cursor_is(const TokenCursor *cursor, const char *text);
/* Takes the next token if it is spelled `text`. */
bool cursor_accept(TokenCursor *cursor, const char *text);
/* At an opening bracket: moves past its partner and gives the tokens between. False if unmatched.
 */
bool cursor_take_brackets(TokenCursor *cursor, TokenCursor *inside);
