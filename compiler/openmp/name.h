/* Reads the name of a directive, which for a combined construct is a run of leaves. */
#pragma once

#include "openmp/directive.h"

/* Returns the first of a chain of leaves that have no clauses yet. It reports nothing: a name that
 * is not known gives DIRECTIVE_FOREIGN. */
Directive *name_parse(Pragma pragma);
/* Reads the name of one leaf, or leaves the cursor where it is. */
DirectiveKind name_parse_leaf(TokenCursor *cursor);
bool name_takes_statement(const Directive *first);
/* Whether a combined construct can have the leaf `next` right after `last`. */
bool name_may_follow(DirectiveKind last, DirectiveKind next);

/* The kinds of all the leaves on the line that `first` begins. */
DirectiveSet name_leaves(const Directive *first);
/* The whole name of the line that `leaf` is on: "target teams distribute". */
const char *name_spelling(const Directive *leaf);
