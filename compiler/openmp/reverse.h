/* `target device(ancestor: 1)`: a piece of device code that the host runs. To the device it is only
 * a list of variables to pass, so what it calls needs no device version. */
#pragma once

#include "ast/unit.h"
#include "openmp/directive.h"

/* A variable that the region gets from the device. */
typedef struct {
    Decl *variable;
    Location at;
    const Section *section; /* Of the array, or behind the pointer. NULL for all or nothing. */
    Expr *member;           /* If not NULL, only this part of the variable is passed. */
    unsigned flags;         /* enum ompicc_reverse_flag */
} Passed;

typedef struct {
    Stmt *stmt;
    LIST(Passed) passed;
    ExprList
        names; /* The body's references to those and to `__func__`, in the order of the text. */
} Reverse;
typedef LIST(const Reverse *) ReverseList;

/* Accepts NULL. */
bool reverse_is(const Directive *directive);

/* Checks the region when it is first asked for. */
const Reverse *reverse_of(Stmt *stmt);
/* All that have been asked for. */
ReverseList reverse_regions(void);
/* No other region of a program has the same. */
uint64_t reverse_key(const Reverse *region, const Unit *unit);
