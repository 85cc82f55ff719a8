/* The expressions and list items in clauses. */
#pragma once

#include "base/table.h"
#include "openmp/directive.h"

/* Parses an expression for its value. After an error, `expr` is NULL. */
Operand operand_parse(Pragma *pragma);
/* Gives an expression that was written in a directive, or NULL, its text. */
Operand operand_of(Expr *expr);
/* That text, with each part that is a key of `substitutes` replaced by the name found there. */
const char *operand_spell(Expr *expr, const Table *substitutes);
/* The variable as the host's code names it. */
const char *variable_spelling(const Decl *variable);

/* Parses items and the commas between them, and stops before anything else. */
bool item_parse_list(Pragma *pragma, ItemList *items, bool only_variables);
void item_report_missing_length(const Item *item, const Section *section);
/* The item that designates all of an lvalue. */
Item item_of(Operand lvalue, Location at);
Item item_of_variable(Decl *variable, Location at);
/* The pointer or array that a pointer's value comes from: `p` for `(char *)p + 4`. */
Expr *item_pointer_origin(Expr *pointer);
/* In `a[0:n][0:m]` the rows may be pointers. Returns how many sections lead to those, or else 0. */
size_t item_table_depth(const Item *item);
/* The pointers to such an item's rows. */
Item item_of_table(const Item *item);
/* One of its rows, where the variable `cursor` points at the row's pointer. */
Item item_of_row(const Item *item, const char *cursor);
/* The item for one member of a record. */
Item item_of_member(const Item *record, Member *member);
/* `s` for `s.inner.a`, and `*p` for `p->a`. */
Expr *item_outermost_record(const Expr *place);
/* The item for such a place, given that of its outermost record. */
Item item_of_path(const Item *record, const Expr *place);
