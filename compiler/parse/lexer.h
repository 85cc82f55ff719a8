/* Cuts preprocessed text into tokens. It knows nothing of keywords, files or macros. */
#pragma once

#include "parse/token.h"

typedef struct {
    void *scanner;
    Span span; /* Of the last token. */
    const char *line_start;
    int line; /* The caller may set it. */
} Lexer;

/* In a whole file, a line that starts with `#` is one TOKEN_PRAGMA, whatever follows the `#`. In a
 * fragment, `#` is a punctuator. `lexer` must stay where it is until it is closed. */
void lexer_open(Lexer *lexer, Span text, bool is_fragment);
TokenKind lexer_next(Lexer *lexer);
void lexer_close(Lexer *lexer);
