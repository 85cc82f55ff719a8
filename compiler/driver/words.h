/* Lists of strings, such as the arguments of a command. */
#pragma once

#include <stdbool.h>

#include "base/list.h"

typedef LIST(const char *) Words;

#define WORDS_ADD(words, ...) words_add(words, (const char *[]){__VA_ARGS__, NULL})

/* `more` ends with NULL. */
void words_add(Words *words, const char *const *more);
void words_append(Words *words, Words more);
bool words_contain(Words words, const char *word);

/* Splits at white space, as gcc reads a response file: quotes and backslashes protect. */
Words words_parse(const char *text);
Words words_split(const char *text, const char *separators);
const char *words_join(Words words, const char *separator);

/* Returns `word` in a form that both a shell and `words_parse` read back. */
const char *words_quote(const char *word);

bool starts_with(const char *text, const char *prefix);
/* Whether a digit follows the prefix. */
bool starts_with_numbered(const char *text, const char *prefix);
