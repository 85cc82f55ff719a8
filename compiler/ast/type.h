/* C types, with the host's layout. A typedef is the type that it names. Types are not unique:
 * compare them with `type_compatible`, and records by their `Record`. */
#pragma once

#include "ast/source.h"

/* In order of conversion rank: kind, spelling, size. */
#define INTEGER_TYPES(X)                                                                           \
    X(BOOL, "_Bool", 1)                                                                            \
    X(CHAR, "char", 1)                                                                             \
    X(SCHAR, "signed char", 1)                                                                     \
    X(UCHAR, "unsigned char", 1)                                                                   \
    X(SHORT, "short", 2)                                                                           \
    X(USHORT, "unsigned short", 2)                                                                 \
    X(INT, "int", 4)                                                                               \
    X(UINT, "unsigned int", 4)                                                                     \
    X(LONG, "long", 8)                                                                             \
    X(ULONG, "unsigned long", 8)                                                                   \
    X(LLONG, "long long", 8)                                                                       \
    X(ULLONG, "unsigned long long", 8)                                                             \
    X(INT128, "__int128", 16)                                                                      \
    X(UINT128, "unsigned __int128", 16)

/* _Float32 is float, _Float64 and _Float32x are double, and _Float64x is long double. */
#define FLOATING_TYPES(X)                                                                          \
    X(FLOAT16, "_Float16", 2)                                                                      \
    X(FLOAT, "float", 4)                                                                           \
    X(DOUBLE, "double", 8)                                                                         \
    X(LDOUBLE, "long double", 16)                                                                  \
    X(FLOAT128, "_Float128", 16)

#define TYPE_ENUMERATOR(kind, spelling, size) TYPE_##kind,
typedef enum {
    TYPE_VOID,
    INTEGER_TYPES(TYPE_ENUMERATOR) FLOATING_TYPES(TYPE_ENUMERATOR) TYPE_COMPLEX,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_OPAQUE,  /* Of known size, but only the host computes with it: vectors, va_list. */
    TYPE_INVALID, /* Of something that was not understood. */
} TypeKind;
#undef TYPE_ENUMERATOR

typedef enum {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_ATOMIC = 8,
} Qualifier;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union, and for a padding bit-field. */
    Location at;
    Type *type;
    int64_t offset; /* Of a bit-field: of the byte that holds its lowest bit. */
    bool is_bit_field;
    int bit_offset; /* 0 to 7, from the least significant bit of that byte. */
    int bit_width;
    int alignment;           /* After packing. */
    int requested_alignment; /* By _Alignas or `aligned`, else 0. */
    bool is_packed;
} Member;

/* Those of a C++ class that a private copy may need. */
typedef enum {
    SPECIAL_NONE,
    SPECIAL_CONSTRUCTS,
    SPECIAL_COPIES,
    SPECIAL_ASSIGNS,
    SPECIAL_DESTROYS,
    SPECIAL_COUNT
} SpecialFunction;

typedef struct {
    const char *tag;          /* NULL if it has none. */
    const char *typedef_name; /* Of the first typedef that names it, if any. */
    Location at;
    Decl *function; /* The function that declares it; NULL at file scope. */
    LIST(Member *) members;
    int64_t size;
    int alignment;
    int depth;     /* Of the records that it holds, one inside another. */
    bool is_begun; /* Its opening brace has been read. */
    bool is_complete;
    bool is_packed;      /* Some member may lie below its type's alignment. */
    const char *problem; /* Why the layout is not known, or NULL. */
    Decl *special[SPECIAL_COUNT];
} Record;

/* An enumerated type has the kind of the integer type that holds it. */
typedef struct {
    const char *tag;
    bool is_complete;
} Enumeration;

/* The run-time length of one variable-length array declarator. It is evaluated once, by the Decl
 * or Expr that lists it in `extents`; every type derived from the declarator shares the address. */
typedef struct {
    Expr *length; /* Converted to unsigned long. NULL for `[*]`. */
} Extent;

typedef LIST(Extent *) ExtentList;

enum { ARRAY_LENGTH_UNKNOWN = -1 };

struct Type {
    TypeKind kind;
    unsigned qualifiers;     /* Those of an array are on its elements. */
    int requested_alignment; /* By `aligned` on a typedef, else 0. */
    int precision; /* Of a wide bit-field's value in arithmetic; else 0. See conversion.c. */
    const char *typedef_name; /* How the user wrote it, or NULL. It may be out of scope. */
    Type *base; /* What is pointed at, the element, the result, or a complex's part. */
    union {
        Enumeration *enumeration; /* Integer kinds only; NULL unless it is an enum. */
        Record *record;
        struct {
            int64_t length; /* ARRAY_LENGTH_UNKNOWN for `[]` and when `extent` is set. */
            Extent *extent;
        } array;
        struct {
            TypeList parameters; /* Adjusted: no arrays, functions or qualifiers. */
            bool is_variadic, has_prototype;
            int parameter_levels; /* In all their types, written out without typedefs. */
        } function;
        struct {
            const char *spelling;
            int64_t size;
            int alignment;
        } opaque;
        const char *problem; /* TYPE_INVALID: a whole message. */
    };
};

/* The host compiler's flags that change types without changing the text. */
typedef struct {
    bool char_is_unsigned;
    bool short_enums, short_wchar;
    bool single_precision_constants; /* gcc alone has this option. */
    bool is_clang;                   /* The parser sets this, from the predefined macros. */
    int pack_struct;                 /* -fpack-struct is 1, -fpack-struct=N is N, else 0. */
} LayoutOptions;

/* Holds for every unit of the process. Set it before the first is parsed. */
extern LayoutOptions layout_options;

/* For void and the integer and floating kinds. size_t is TYPE_ULONG, ptrdiff_t TYPE_LONG. */
Type *type_basic(TypeKind kind);
Type *type_complex(Type *part);
Type *type_pointer(Type *target);
Type *type_array(Type *element, int64_t length);
Type *type_invalid(const char *problem);
Type *type_qualified(Type *type, unsigned added);
Type *type_unqualified(Type *type);
/* Looks through arrays. */
unsigned type_qualifiers(const Type *type);
/* The element that is not itself an array; `type` if it is no array. */
Type *type_innermost_element(Type *type);

bool type_is_integer(const Type *type);
bool type_is_signed(const Type *type);   /* A signed integer. */
bool type_is_floating(const Type *type); /* Real, not complex. */
bool type_is_complex_integer(const Type *type);
bool type_is_arithmetic(const Type *type);
bool type_is_scalar(const Type *type);
bool type_is_record(const Type *type);
bool type_is_complete(const Type *type);
/* An array whose size is known only at run time. */
bool type_is_variable_length(const Type *type);
/* Holds an Extent at any depth of arrays and pointers. */
bool type_is_variably_modified(const Type *type);

/* Why the type or its layout is not understood, or NULL. It does not look through pointers. */
const char *type_problem(const Type *type);

/* 0 for incomplete and variable-length types; 1 for void and functions, as in GNU C. */
int64_t type_size(const Type *type);
int type_alignment(const Type *type);

/* C11 6.2.7. The outermost qualifiers count. */
bool type_compatible(const Type *a, const Type *b);
Type *type_promoted(Type *type);
/* The kind of the same rank with the other sign. */
TypeKind type_kind_with_sign(TypeKind kind, bool is_signed);
/* The usual arithmetic conversions. */
Type *type_common(Type *a, Type *b);

/* The type as C text, for messages: "const real *", "double (*)[n]". */
const char *type_spelling(const Type *type);
