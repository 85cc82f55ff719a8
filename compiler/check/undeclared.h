/* Messages about names that are not declared. */
#pragma once

#include "check/checker.h"

/* "'name' is not declared", with its header, or with a known word that is near. */
const char *undeclared_message(const Checker *checker, const char *name);
/* Stands for a use of the name. Only the first in a function's device code is reported. */
Expr *undeclared_expr(Checker *checker, Site site, const char *name);
/* The message for a word with a character that only looks like one of C's, or NULL. */
const char *undeclared_lookalike(const char *word);
