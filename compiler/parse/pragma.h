/* Where the C front end and the parser of OpenMP directives meet. */
#pragma once

#include "ast/unit.h"
#include "parse/token.h"

/* One `#pragma omp` line. It stays valid, and may be copied, so that part of it can be parsed later
 * with the names of its place. */
typedef struct {
    Unit *unit;
    Location at;        /* Of the `#`. */
    Span span;          /* From `#` to the end of the line, without the newline. */
    TokenCursor tokens; /* What follows `omp`. */
    bool in_system_header;
    Scope *scope;
    Decl *function; /* NULL at file scope. */
} Pragma;

/* What the front end offers. */

/* Replaces `pragma->tokens`, from the cursor on, by their expansion with the macros defined at that
 * line. The new tokens' spans lie in a text of their own, so an Expr's span is still valid C. */
void pragma_expand_macros(Pragma *pragma);
/* Whether `name`, which is interned, is a macro at that line. */
bool pragma_is_macro(const Pragma *pragma, const char *name);

/* These parse from `pragma->tokens` and move it. They stop before the first `,`, `;`, unpaired `:`
 * or closing bracket outside brackets. After reporting an error they return NULL. */

/* An assignment expression, which may hold array sections. It is as written: an lvalue is not
 * loaded and an array has not decayed. */
Expr *pragma_parse_expression(Pragma *pragma);
/* The same, but it goes on past commas, which are operators. */
Expr *pragma_parse_full_expression(Pragma *pragma);
Type *pragma_parse_type_name(Pragma *pragma);
/* `type name` or `type name = initializer`, declared in `pragma->scope`. */
Decl *pragma_parse_declaration(Pragma *pragma);
/* An initializer for `variable`, in braces or not. */
Initializer *pragma_parse_initializer(Pragma *pragma, Decl *variable);

/* Gives the pragma an inner scope, for names such as `omp_out` and iterators. */
void pragma_open_scope(Pragma *pragma);
Decl *pragma_declare_variable(Pragma *pragma, const char *name, Type *type, Location at);
/* NULL if `name`, which is interned, is not declared. */
Decl *pragma_lookup(const Pragma *pragma, const char *name);
/* Reports "'name' is not declared", with a suggestion if one is near. */
void pragma_report_undeclared(const Pragma *pragma, const Token *name);
/* Whether `inner` is `outer` or lies within it. */
bool scope_is_within(const Scope *inner, const Scope *outer);

/* What the front end calls, and compiler/openmp defines. */

typedef struct {
    struct Directive *directive; /* NULL if the line is to be passed over like a comment. */
    bool takes_statement;
    bool is_device_code; /* Problems in its statement are errors. */
} ParsedDirective;

/* Whether a function that holds this line must be parsed. Only the tokens and macros may be used.
 * Such a line is an error if it never reaches one of the two functions below. */
bool openmp_is_device_directive(Pragma *pragma);
/* A line in a function's body, which may be parsed long after the unit. */
ParsedDirective openmp_parse_directive(Pragma *pragma);
/* A line at file scope, in source order with the declarations. */
void openmp_file_directive(Pragma *pragma);
/* The body of `function` is complete, with its labels resolved. */
void openmp_finish_function(Decl *function);
/* A variable or function was declared at file scope, by the item `span` (with any body, which is
 * not parsed yet). */
void openmp_file_declaration(Decl *decl, Span span);
/* The file scope is complete. The bodies that hold device directives are parsed after this. */
void openmp_finish_file_scope(Unit *unit);
/* The name under which a function definition that begins now is declared: `name` itself, another
 * interned name inside `begin declare variant`, or NULL to pass over the definition. */
const char *openmp_definition_name(Unit *unit, const char *name);
