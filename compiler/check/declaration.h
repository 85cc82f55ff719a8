/* Checks declarations. The grammar gathers specifiers and declarators as they are written; they
 * become a Type when the declarator is complete. */
#pragma once

#include "check/expression.h"

/* In bytes. Its number of bits can be doubled without overflow. */
#define MAX_OBJECT_SIZE (INT64_C(1) << 56)

/* The attributes that change a meaning or a layout. */
typedef struct {
    int alignment;
    int64_t vector_size;
    const char *mode, *alias, *cleanup, *label;
    const char *problem;
    SpecialFunction special;
    bool is_packed, is_weak, is_noreturn, is_gnu_inline, is_overloadable, is_reference;
} Attributes;

/* The keywords that are specifiers by themselves. */
typedef enum {
    WORD_TYPEDEF,
    WORD_EXTERN,
    WORD_STATIC,
    WORD_AUTO,
    WORD_REGISTER,
    WORD_THREAD_LOCAL,
    WORD_CONSTEXPR,
    WORD_INLINE,
    WORD_NORETURN,
    WORD_AUTO_TYPE,
    WORD_SIGNED,
    WORD_UNSIGNED,
    WORD_SHORT,
    WORD_LONG,
    WORD_COMPLEX,
    WORD_COUNT,
} SpecifierWord;

/* A specifier that does not name a type. One of its parts is set. */
typedef struct {
    bool is_word;
    SpecifierWord word;
    unsigned qualifier;
    Expr *alignment;
} Modifier;

typedef struct {
    Site site;
    unsigned char words[WORD_COUNT]; /* How often each was written. */
    unsigned qualifiers;
    Attributes attributes;
    bool is_type_absent, has_second_type;
    ExtentList extents; /* From `typeof`. The first declarator takes them. */
    Type *type;         /* The one that was named, until `check_specifiers` gives the whole. */
} Specifiers;

typedef struct {
    DeclList decls;
    Scope *scope;
    bool is_variadic, has_prototype;
} Parameters;

typedef struct {
    TypeKind kind; /* A pointer, an array or a function. */
    unsigned qualifiers;
    Expr *length;
    bool is_unspecified_length; /* `[*]` */
    Parameters *parameters;
} Derivation;

typedef struct {
    const char *name; /* NULL if it is abstract. */
    Site name_site;
    const char *end;              /* Of its text. */
    LIST(Derivation) derivations; /* From the name outwards. */
    Attributes attributes;
    const char *symbol;
} Declarator;

typedef struct WrittenInitializer {
    Site site;
    DesignatorList designators;
    Expr *value; /* NULL if it is a list in braces. */
    LIST(struct WrittenInitializer *) items;
} WrittenInitializer;

/* specifier.c */

Specifiers *specifiers_add_word(Specifiers *specifiers, SpecifierWord word);
Specifiers *specifiers_add_type(Specifiers *specifiers, const TypeName *name);
Specifiers *specifiers_add_modifier(Checker *checker, Specifiers *specifiers, Modifier modifier);
Specifiers *check_specifiers(Checker *checker, Site site, Specifiers *specifiers);
/* Whether the type is that of the initializer. */
bool specifiers_deduce_type(const Checker *checker, const Specifiers *specifiers);
TypeName *check_typedef_name(const Checker *checker, const char *name);
TypeName *check_typeof(const TypeName *name, bool is_unqualified);
TypeName *check_atomic_specifier(const TypeName *name);
void attributes_add_alignment(Checker *checker, Attributes *attributes, Expr *alignment);
void attributes_merge(Attributes *into, const Attributes *from);

/* declarator.c */

Declarator *declarator_new(const char *name, Site site);
Declarator *declarator_derive(Declarator *declarator, Derivation derivation);
/* Adds the specifiers' attributes to the declarator's own. */
TypeName check_declarator(Checker *checker, Specifiers *specifiers, Declarator *declarator);
TypeName *check_type_name(Checker *checker, Specifiers *specifiers, Declarator *declarator);
/* A Decl without storage or linkage, not yet in any scope. */
Decl *declarator_decl(const Checker *checker, DeclKind kind, const Specifiers *specifiers,
                      const Declarator *declarator, TypeName name);

/* parameter.c */

Parameters *parameters_begin(Checker *checker);
Parameters *parameters_add(Checker *checker, Parameters *parameters, Specifiers *specifiers,
                           Declarator *declarator);
/* A name in the list of an old-style definition. */
Parameters *parameters_add_name(Checker *checker, Parameters *parameters, Site site,
                                const char *name);
Parameters *parameters_finish(Checker *checker, Parameters *parameters, bool is_variadic);
/* Gives a type to a name of an old-style definition, whose scope is the current one. */
void parameters_redeclare(Checker *checker, Specifiers *specifiers, Declarator *declarator);
Type *parameters_function_type(const Parameters *parameters, Type *result);

/* record.c */

/* `kind` is TYPE_STRUCT or TYPE_UNION. `is_alone` is for `struct s;`, which hides an outer one. */
Type *record_reference(Checker *checker, Site site, TypeKind kind, const char *tag, bool is_alone);
Type *record_begin(Checker *checker, Site site, TypeKind kind, const char *tag);
/* `declarator` is abstract for an anonymous member or padding; `width` is NULL or a bit-field's. */
void record_add_member(Checker *checker, Type *type, Specifiers *specifiers, Declarator *declarator,
                       Expr *width);
/* `pack` is the limit that `#pragma pack` sets here, or 0. */
Type *record_finish(Checker *checker, Site site, Type *type, Attributes attributes, int pack);

/* enumeration.c */

typedef struct {
    Type *type;
    bool has_fixed_type;
    DeclList enumerators;
} Enumerators;

Type *enumeration_reference(Checker *checker, const char *tag);
/* `fixed` is the type after the colon, or NULL. */
Enumerators *enumeration_begin(Checker *checker, const char *tag, const Type *fixed);
Enumerators *enumeration_add(Checker *checker, Enumerators *list, Site site, const char *name,
                             Expr *value);
Type *enumeration_finish(Enumerators *list, Attributes attributes);

/* declaration.c */

typedef struct {
    Specifiers *specifiers;
    DeclList decls;
} Declaration;

Declaration *declaration_add(Checker *checker, Declaration *declaration, Declarator *declarator);
/* Of the declarator that was added last. */
Declaration *declaration_initialize(Checker *checker, Declaration *declaration,
                                    WrittenInitializer *written);
Declaration *declaration_finish(Checker *checker, Declaration *declaration);
/* After a syntax error: the variable that was being declared has an unknown value, and not zero. */
void declaration_abandon(Checker *checker, Problem problem);
/* The declarator's innermost derivation is a function. NULL if its type is invalid. */
Decl *declare_function_definition(Checker *checker, Specifiers *specifiers, Declarator *declarator);
Decl *declare_implicit_function(Checker *checker, Site site, const char *name);
/* Declares a name whose declaration was not understood, so that its uses say why. */
void declare_invalid(Checker *checker, Site site, const char *name, DeclKind kind, Problem problem);
void check_static_assertion(Checker *checker, Expr *condition, const Expr *message);

/* static_call.c */

void fold_static_calls(Initializer *initializer);

/* initializer.c */

/* Completes `*type` if it is an array of unknown length. */
Initializer *check_initializer(Checker *checker, Type **type, const WrittenInitializer *written);
Expr *check_compound_literal(Checker *checker, Site site, const TypeName *name,
                             const WrittenInitializer *written);
