/* Resolves a metadirective into the directives that it may stand for. */
#pragma once

#include "openmp/directive.h"

/* Whether any of its variants applies to a statement. It reports nothing. */
bool metadirective_takes_statement(const Directive *directive);
/* Sets `on_host` and `on_device`. The directives in those have their names and no clauses yet. */
void metadirective_resolve(Stmt *stmt);
