/* Errors for a word that is not what its place in a directive needs. */
#pragma once

#include "openmp/directive.h"

/* For a directive of kind FOREIGN that is ours to judge. */
void advise_on_directive(const Directive *foreign);
/* For a word that is no clause of the line that `first` begins; `rest` is at the token after it.
 * Returns whether the words that follow can still be read as clauses. */
bool advise_on_clause(const Directive *first, const Token *word, const TokenCursor *rest);
/* What to add to an error about a keyword or a modifier of `place`. */
const char *advice_on_keyword(const char *place, const Suggestion *suggestion);
