/* Checked statements. A condition is any scalar, loaded but not converted. */
#pragma once

#include "ast/source.h"

typedef enum {
    STMT_EMPTY,
    STMT_EXPRESSION, /* Loaded if it is an lvalue. */
    STMT_DECLARATION,
    STMT_BLOCK,
    STMT_IF,
    STMT_SWITCH,
    STMT_CASE, /* Also `default`. */
    STMT_WHILE,
    STMT_DO,
    STMT_FOR,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_GOTO,
    STMT_LABEL,
    STMT_DIRECTIVE,
    STMT_INVALID, /* `asm`, `goto *`, or not understood: an error if it must run on the device. */
} StmtKind;

typedef struct {
    const char *name; /* Not unique in a function that uses `__label__`. */
    Stmt *statement;  /* The STMT_LABEL. */
} Label;

struct Stmt {
    StmtKind kind;
    Location at;
    Span span;
    bool is_generated; /* By a loop transformation. It has no text, whatever its span. */
    union {
        Expr *expr;     /* STMT_EXPRESSION; STMT_RETURN, converted to the result type, or NULL. */
        DeclList decls; /* Variables of any storage, typedefs and functions. May be empty. */
        StmtList block;
        struct {
            Expr *condition;
            Stmt *then, *otherwise; /* `otherwise` may be NULL. */
        } branch;
        struct {
            Expr *value; /* Promoted. */
            Stmt *body;
            StmtList cases;
        } selection;
        struct {
            bool is_default;
            int64_t low, high; /* Converted to the switch's type. They differ in `case 1 ... 5`. */
            Stmt *body;
        } case_label;
        /* STMT_WHILE and STMT_DO have only a condition and a body. In STMT_FOR all but the body may
         * be NULL, and `init` is a STMT_DECLARATION or a STMT_EXPRESSION. */
        struct {
            Stmt *init;
            Expr *condition, *step;
            Stmt *body;
        } loop;
        Stmt *jump_target; /* STMT_BREAK and STMT_CONTINUE: the loop or switch. */
        struct {
            Label *label;
            Stmt *body; /* NULL in STMT_GOTO. */
        } label;
        struct {
            struct Directive *directive;
            Span line;  /* From `#` to the end of the line, without the newline. */
            Stmt *body; /* NULL if the directive stands alone. */
        } directive;
        const char *problem; /* A whole message. */
    };
};
