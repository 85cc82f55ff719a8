/* The punctuation that all directives share. What returns false has reported an error. */
#pragma once

#include "parse/pragma.h"

bool syntax_expect(Pragma *pragma, const char *punctuator);
bool syntax_expect_end(const Pragma *pragma);
/* Returns NULL if the next token is no word. `what` names it in the message. */
const Token *syntax_expect_word(Pragma *pragma, const char *what);
/* Takes `( ... )`, and makes `inside` a pragma that has only the tokens between. */
bool syntax_parentheses(Pragma *pragma, Pragma *inside);

/* Returns the first token spelled `text` outside brackets, or NULL. The `:` of a conditional
 * expression does not count. */
const Token *syntax_find(const Pragma *pragma, const char *text);
/* Takes the tokens before `separator`, which are returned, and then the separator. */
Pragma syntax_split(Pragma *pragma, const Token *separator);
bool syntax_mentions(const Pragma *pragma, const char *word);
/* Whether `word` stands outside brackets in the argument of a clause named `clause`. */
bool syntax_clause_lists(const Pragma *pragma, const char *clause, const char *word);

/* The place of the next token. */
Location syntax_location(const Pragma *pragma);
/* The text from `first` up to the next token of `pragma`. */
const char *syntax_text_since(const Pragma *pragma, const Token *first);
/* Whether what the line `declaration` declares is in scope at the line `use`. */
bool syntax_is_visible(const Pragma *declaration, const Pragma *use);
