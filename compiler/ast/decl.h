/* Declared things. However often an entity is declared, it has one Decl. */
#pragma once

#include "ast/type.h"

typedef enum {
    DECL_VARIABLE,
    DECL_FUNCTION,
    DECL_TYPEDEF,
    DECL_ENUMERATOR,
} DeclKind;

typedef enum { STORAGE_AUTOMATIC, STORAGE_STATIC, STORAGE_THREAD } Storage;
typedef enum { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;

/* One store. `value` has `type`, which is a scalar, a whole record, or an array that an EXPR_STRING
 * fills as far as both reach. */
typedef struct {
    int64_t offset;    /* From the start of the object; for a bit-field, as Member's. */
    Member *bit_field; /* Or NULL. */
    Type *type;
    Expr *value;
} InitializerItem;

/* The items are stored in order, and what none of them covers is zero. The
 * items of a range `[1 ... 4] = f()` share their value, which is evaluated once. Those of a
 * flexible array member lie past the size of the object's type. */
struct Initializer {
    LIST(InitializerItem) items;
    Span span;
    const struct Constant *constant; /* The value of a `const` scalar, if it is known. */
};

typedef struct {
    DeclList parameters;
    Span body_span;           /* From brace to brace. */
    Stmt *body;               /* NULL until it is parsed: see `parse_function_body`. */
    bool has_directives;      /* It holds a `#pragma omp` line. */
    bool is_gnu_inline;       /* `inline` has its meaning of GNU C89. */
    struct PendingBody *text; /* The parser's own. */
} FunctionDefinition;

struct Decl {
    DeclKind kind;
    const char *name; /* Interned, in UTF-8. NULL for a compound literal or a nameless parameter. */
    Location at;      /* Of the name in the definition, or else in the first declaration. */
    Span span;        /* Of that whole declaration, from its specifiers to its declarator's end. */
    Span name_span;
    Type *type; /* The composite of all declarations. */
    Unit *unit;
    Decl *function;  /* The owner of a local or a parameter; NULL at file scope and for `extern`. */
    int scope_depth; /* 0 at file scope and for `extern`, 1 for parameters, more in inner blocks. */
    Storage storage;
    Linkage linkage;
    const char *symbol;      /* From an asm label, or NULL. */
    const char *alias;       /* The symbol that an `alias` attribute names, or NULL. */
    const char *cleanup;     /* The function that a `cleanup` attribute names, or NULL. */
    const char *label;       /* In C++'s words, or NULL. */
    int requested_alignment; /* By _Alignas or `aligned`, else 0. */

    bool is_parameter;
    bool is_reference; /* In the host's code, its name is that of a pointer to it. */
    bool is_register;
    bool is_defined; /* This unit has its body or its storage, if only tentatively. */
    bool is_inline;
    bool is_inline_only; /* Its body makes no symbol: C99 `inline`, or GNU `extern inline`. */
    bool is_weak;
    bool is_noreturn;
    bool is_builtin;       /* Known to the compiler without a declaration: __builtin_sqrt. */
    bool is_implicit;      /* A function that was called without a declaration. */
    bool in_system_header; /* Its first declaration is. */
    bool is_address_taken; /* By `&` or by decay, of it or a member, in the code parsed so far. */

    /* Evaluated in order when the declaration is reached, before the initializer. Those of a
     * parameter are evaluated on entry to the function. */
    ExtentList extents;
    Initializer *initializer;       /* Or NULL. */
    FunctionDefinition *definition; /* Or NULL. */
    Decl *next_overload;            /* Of a function with clang's `overloadable` attribute. */
    int64_t value;                  /* Of an enumerator. */
};

/* What messages call it. */
static inline const char *decl_label(const Decl *decl)
{
    return decl->label ? decl->label : decl->name;
}
