/* What the parts of the printer share. */
#pragma once

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "ir/walk.h"
#include "print/print.h"

#include <string.h>

/* A set of names, none of which may be given again while it is in use. */
typedef struct {
    Table owners;   /* From a name to what has it. */
    Table suffixes; /* From a wish to the last number that was tried after it. */
} Namespace;

typedef struct {
    PrintOptions options;
    FILE *out;
    int depth;
    const PrintedKernel *kernel; /* That is being printed, or NULL. */
    bool checks_accesses;        /* Each is reported to the runtime first. */
    Location position;           /* What the vendor's compiler takes the next line for. */
    Location marked;             /* The last place in the user's source that was printed. */

    Table names; /* From a function, variable, label, record or field. */
    Namespace globals, tags;
    Table texts;    /* From the text of a function, less its name, to the name. */
    Table declared; /* The functions, and the names of globals, that have been declared. */
    LIST(const IrType *) records;  /* Those that have been mentioned. */
    LIST(const IrExpr *) accessed; /* A place of each kind that is reached by an "any" pointer. */

    /* Of the function that is being printed. */
    const IrFunction *function;
    Namespace labels;
    Table last_mentions;     /* From a variable to the last statement that mentions it. */
    Table only_assignments;  /* From a pointer to that statement, if accesses are checked. */
    Table numbers;           /* From a statement to its StmtNumbers. */
    IrLabel *next_iteration; /* What `continue` must go to, or NULL. */
} Printer;

/* A statement's place in a walk of its function, and that of the last one inside it. */
typedef struct {
    size_t first, last;
} StmtNumbers;

static inline bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* namesakes.c */
/* The variables of a function that should leave their name to a namesake, as keys. */
Table namesakes_that_yield(const IrFunction *function);

/* lines.c */
/* Starts a line at the current depth. Whoever does must end it, and write no other newline. */
void line_start(Printer *printer);
void line_end(Printer *printer, const char *text);
void line_print(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void line_mark(Printer *printer, Location at);
/* Keeps a debugger or profiler from blaming code of ours on the lines after the function. */
void line_return_to(Printer *printer, const IrFunction *function);
/* The same for what stands between the user's functions, which belongs to no line. */
void line_leave_source(Printer *printer);

/* names.c */
const char *name_of(const Printer *printer, const void *named);
const char *name_function(Printer *printer, const IrFunction *function);
const char *name_global(Printer *printer, const IrGlobal *global);
const char *name_record(Printer *printer, const IrType *record);
const char *name_label(Printer *printer, const IrLabel *label);
/* Names the parameters and variables, and fills in the members that are about the function. */
void name_locals(Printer *printer, const IrFunction *function);

/* reserved.c: the identifier nearest to `wish` that means nothing in the dialect. */
const char *reserved_avoid(enum ompicc_dialect dialect, const char *wish);

/* type.c */
/* Declares `declarator`, which may be empty, as a `type` with these qualifiers. */
const char *type_declare(Printer *printer, const IrType *type, const char *qualifiers,
                         const char *declarator);
const char *type_name(Printer *printer, const IrType *type);
/* The same for a pointer through which any object may be accessed as an integer or a float. */
const char *type_name_aliasing(Printer *printer, const IrType *pointer);
const char *type_declare_variable(Printer *printer, const IrVariable *variable, const char *storage,
                                  const char *qualifiers);
/* IR_SPACE_GLOBAL in a dialect that does not spell spaces. */
IrSpace type_space(const Printer *printer, const IrType *pointer);
const char *type_space_qualifier(const Printer *printer, IrSpace space);
void type_print_records(Printer *printer);

/* expr.c */
void expr_print(Printer *printer, const IrExpr *expr);
/* Prints an assignment, a call or an effect as an expression. */
void expr_print_action(Printer *printer, const IrStmt *stmt);
/* The part of one after `target = `. */
void expr_print_source(Printer *printer, const IrStmt *stmt);

/* checked.c */
bool checked_applies(const Printer *printer, const IrExpr *place);
/* Prints the call that reports an access to `place`, up to where its address goes. */
void checked_open(Printer *printer, const IrExpr *place, bool is_write);
/* Prints what must go before the call, if anything. */
void checked_call(Printer *printer, const IrStmt *call);
/* Prints what must go before a function's statements, which declares some of its variables. */
void checked_begin_function(Printer *printer);
bool checked_has_declared(const Printer *printer, const IrVariable *variable);

/* constant.c */
const char *constant_spelling(Printer *printer, const IrExpr *constant);
/* Defines a constant array of numbers, of any rank. */
void constant_print_table(Printer *printer, const IrGlobal *table);

/* stmt.c */
void stmt_print_block(Printer *printer, IrBlock block);

/* measure.c */
typedef struct {
    size_t size;         /* In nodes of expressions, with those of the callees that are inlined. */
    size_t longest_stmt; /* Likewise. */
    size_t call_count;
    bool has_loop, meets_team;
    bool is_inlined, is_recursive, is_measured;
} Measure;

/* From each function to its Measure. */
Table measure_functions(IrFunctionList functions);

/* function.c */
typedef struct {
    const char *specifiers;
    const char *restrict_word; /* For the captures in `restricted`. */
    uint64_t restricted;
    size_t omitted;                   /* So many of the last parameters are not printed. */
    void (*print_opening)(Printer *); /* What goes before the statements, or NULL. */
} Signature;

/* Whether the parameter of a kernel's body at `index` is a capture whose bit is in `mask`. */
bool function_has_capture(const Printer *printer, uint64_t mask, size_t index);
void function_print_head(Printer *printer, const IrFunction *function, const char *name,
                         Signature signature, const char *ending);
/* Declares what the function mentions, if that has not been done, and defines it. */
void function_print(Printer *printer, const IrFunction *function, Signature signature);
/* The same, unless one with the same text has been printed: then that one stands for it. */
void function_print_once(Printer *printer, const IrFunction *function, Signature signature);
/* Prints `items` after `opening`, between commas, over as many lines as they need. */
typedef LIST(const char *) TextList;
void function_print_list(Printer *printer, const char *opening, TextList items,
                         const char *closing);
/* Calls `name`, which has the parameters of a kernel's `body`, given an argument for every one. */
void function_print_call(Printer *printer, const char *before, const IrFunction *body,
                         const char *name, TextList arguments);
/* The value of a scalar parameter, from the text of the word that holds it. */
const char *function_argument(Printer *printer, const IrType *type, const char *word);

/* layer.c */
/* The thin layer, the records, and then `code`. */
const char *layer_complete(Printer *printer, const char *code);
bool layer_provides(enum ompicc_dialect dialect, const char *name);
/* Whether the thin layer calls a function of the vendor's by this name. */
bool layer_calls(enum ompicc_dialect dialect, const char *name);
