/* A parsed and checked OpenMP directive.
 *
 * A combined construct is split once. Later stages see a chain of STMT_DIRECTIVE leaves, each the
 * body of the one before, and each with the clauses that the specification gives it. All the leaves
 * have the source span of the whole construct.
 *
 * A directive that only the host compiler will see is not analysed: it has its kind, its text and
 * its neighbours, and no clauses.
 *
 * Whatever the host evaluates is kept twice: as a checked tree, and as C text with its macros
 * expanded, which is valid at the place of the directive. */
#pragma once

#include "openmp/vocabulary.h"
#include "parse/pragma.h"

typedef struct Directive Directive;

/* Both members are NULL where the source has no expression. */
typedef struct {
    Expr *expr;
    const char *text;
} Operand;

/* `[lower:length:stride]`, or a plain `[lower]` that follows a section. */
typedef struct {
    Operand lower, length, stride;
    bool is_index;
    Type *type; /* The array or pointer type that is subscripted. */
} Section;

typedef enum {
    REDUCTION_ADD, /* `-` too. */
    REDUCTION_MULTIPLY,
    REDUCTION_BIT_AND,
    REDUCTION_BIT_OR,
    REDUCTION_BIT_XOR,
    REDUCTION_AND,
    REDUCTION_OR,
    REDUCTION_MIN,
    REDUCTION_MAX,
    REDUCTION_DECLARED,
} ReductionOperator;

/* One type of a `declare reduction`. */
typedef struct {
    Type *type;
    Decl *omp_in, *omp_out, *omp_priv, *omp_orig;
    Expr *combiner;
    /* Either `omp_priv` has an initializer of its own, or this call sets it, or it is zeroed. */
    Expr *initializer_call;
} DeclaredReduction;

/* One pair of types of a `declare induction`. */
typedef struct {
    Decl *omp_var, *omp_step, *omp_idx;
    const char *step_type; /* As it is written. */
    Operand inductor, collector;
} DeclaredInduction;

/* A list item. `s.a[i].p[2:n][:]` has the variable `s`, the base `s.a[i].p` and two sections. */
typedef struct {
    Location at;
    const char *text;
    Decl *variable; /* NULL if the base starts from none, and for `omp_all_memory`. */
    Operand base;   /* An lvalue, not converted; or any pointer, if there are sections. */
    LIST(Section) sections;
    bool is_assumed_size; /* `p[:]`, which is given a length of zero. */
    Type *element;        /* The type that is left when the sections are applied. */
    /* The last pointer that is followed on the way to the storage: `s.a[i].p` above, if it is a
     * pointer. Absent when the storage is part of `variable` itself. */
    Operand base_pointer;
    /* The outermost record that the storage is a member of, with no pointer between; or absent. */
    Operand container;

    ReductionOperator reduction; /* In the reduction clauses, and in `induction`. */
    const DeclaredReduction *declared;
    const DeclaredInduction *induction;
} Item;
typedef LIST(Item) ItemList;

/* `type name = begin:end:step`. */
typedef struct {
    Decl *variable;
    const char *type_text;
    Operand begin, end, step;
} Iterator;
typedef LIST(Iterator) IteratorList;

typedef struct {
    ClauseKind kind;
    Location at;
    const char *text; /* The whole clause. NULL in one that is only implied. */

    unsigned modifiers;        /* See `clause_has_modifier`. */
    Keyword keyword;           /* Always set in `map`. */
    bool has_default_type;     /* That `map` has none written. */
    bool prefers_cuda_runtime; /* Of `init`: to CUDA's driver interface. */
    Keyword category;          /* Of `default` and `defaultmap`; KEYWORD_ALL if none is written. */
    Operand value, lower;
    LIST(Operand) values;
    ItemList items;
    IteratorList iterators;
    const char *identifier; /* A reduction's operator or a mapper's name, as it is written. */
    DirectiveSet leaves;    /* The leaf that the clause names, or 0. */
} Clause;
typedef LIST(Clause) ClauseList;

/* A `declare mapper`. The texts in its clauses spell the variable `v` as `(*v)`, so they are
 * valid wherever a pointer of that name points at the record to map. */
typedef struct {
    const char *name; /* "default" if it has none. */
    Type *type;
    Decl *variable;
    ClauseList clauses;
} Mapper;

/* With the variable on the left. `!=` is turned into `<` or `>`. */
typedef enum { LOOP_LESS, LOOP_LESS_EQUAL, LOOP_GREATER, LOOP_GREATER_EQUAL } LoopComparison;

/* `for (variable = lower; variable comparison upper; variable += step)`. The expressions keep
 * their own types, without the conversions that the loop's operators apply. */
typedef struct {
    Stmt *stmt;
    Decl *variable; /* An integer or a pointer. It is private in the construct. */
    bool declares_variable;
    Expr *lower, *upper;
    LoopComparison comparison;
    Expr *step;             /* NULL for 1. */
    bool subtracts;         /* The loop does `variable -= step`. */
    bool is_rectangular;    /* Its bounds use no variable of an outer loop of the nest. */
    StmtList before, after; /* Intervening code around the next loop, in this one's body. */
} CanonicalLoop;

typedef struct {
    LIST(CanonicalLoop) loops; /* Outermost first: those that are collapsed or transformed. */
    Stmt *body;                /* Of the last of them. */
    /* How many of the loops form one box of iterations: they are rectangular and perfectly nested,
     * and no `break` ends them. */
    size_t box_depth;
} LoopNest;

typedef enum {
    ATOMIC_READ,    /* v = x */
    ATOMIC_WRITE,   /* x = expr */
    ATOMIC_UPDATE,  /* x = x operation expr */
    ATOMIC_COMPARE, /* if (x == expected) x = expr, or if (x operation expr) x = expr */
} AtomicKind;

typedef enum {
    ATOMIC_CAPTURE_NONE,
    ATOMIC_CAPTURE_BEFORE, /* Also what a read does. */
    ATOMIC_CAPTURE_AFTER,
    ATOMIC_CAPTURE_ON_FAILURE,
} AtomicCapture;

/* `x`, `v` and `r` are lvalues. The other expressions have no implicit conversion on top. */
typedef struct {
    AtomicKind kind;
    Expr *x, *v, *r;
    Expr *expr; /* NULL for `++` and `--`, which add and subtract 1. */
    Expr *expected;
    BinaryOperator operation; /* Of an update; or ==, < or > with x on the left. */
    bool is_reversed;         /* x = expr operation x */
    Type *computation_type;   /* In which the operation or the comparison is done. */
    AtomicCapture capture;
    Keyword memory_order; /* SEQ_CST, ACQ_REL, ACQUIRE, RELEASE or RELAXED. */
} Atomic;

/* One branch of a resolved metadirective. The first whose condition holds is taken, and the last
 * has none. `stmt` is a chain of leaves around the metadirective's own body, or that bare body
 * (NULL if it has none), so the branches share their nodes. */
typedef struct {
    LIST(Operand) conditions; /* All must hold. */
    Stmt *stmt;
    unsigned processors; /* The enum ompicc_processor that it is for; 0 for all that come to it. */
} Alternative;
typedef LIST(Alternative) AlternativeList;

struct Directive {
    DirectiveKind kind;
    Location at;
    ClauseList clauses;
    const char *text;   /* All that follows `#pragma omp`, the same in each leaf. */
    ClauseList written; /* The clauses of that whole line. */
    Pragma pragma;      /* At the end of the directive's name. */
    bool is_foreign;    /* Outside a target region, the host compiler can be left to compile it. */
    bool is_analyzed;

    /* The neighbouring leaves of the same combined construct, or NULL. */
    Directive *outer_leaf, *inner_leaf;
    /* The construct around this one in its function, be it a leaf of the same line or not. */
    Directive *parent;

    const char *name; /* Of a `critical`, interned; or the construct that a `cancel` names. */
    ItemList items;   /* Of `flush`, `depobj`, `allocate` and `groupprivate`. */

    /* Set on each loop-associated leaf. The leaves of `distribute parallel for simd` share one. */
    const LoopNest *nest;
    const Atomic *atomic;
    StmtList sections; /* Of `sections`: a block for each, with no `section` directive in it. */
    /* Of a loop transformation. `generated` is the plain code that it stands for: new loops, and
     * then a block that gives the old ones' variables their last values. The first two are NULL if
     * the loops stay as they are. */
    Stmt *generated, *generated_loops, *last_values;
    size_t shared_depth;                /* See `transform_shared_depth`. */
    AlternativeList on_host, on_device; /* Of a metadirective. */
};

/* Returns the first clause of a kind, or NULL. */
const Clause *directive_clause(const Directive *directive, ClauseKind kind);
/* Returns the item in a clause of this kind whose variable is `variable`, or NULL. */
const Item *directive_item(const Directive *directive, ClauseKind kind, const Decl *variable);
/* Whether this leaf's `reduction` clauses name several parts of the variable. */
bool directive_reduces_parts(const Directive *directive, const Decl *variable);
/* Whether they do so of any variable. */
bool directive_reduces_any_parts(const Directive *directive);
bool directive_is(const Directive *directive, DirectiveSet kinds);
/* Returns the nearest construct of these kinds around `directive`, or NULL. */
Directive *directive_enclosing(const Directive *directive, DirectiveSet kinds);
/* Returns the last leaf of the line that `directive` is on. */
Directive *directive_innermost_leaf(const Directive *directive);
/* Returns the statement inside the blocks that hold nothing else. */
Stmt *directive_sole_statement(Stmt *stmt);
bool clause_has_modifier(const Clause *clause, Modifier modifier);
/* Whether the item is a variable's name and nothing more. */
bool item_is_variable(const Item *item);
