/* The builtins that take any types. Those that the compiler can answer are folded here; the others
 * stay calls, with a result type that follows from their arguments. */
#include "check/builtin.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "check/scope.h"
#include "check/signature.h"

#include <math.h>
#include <string.h>

typedef struct {
    Checker *checker;
    Site site;
    Expr *callee;
    ExprList arguments;
} Call;

static Expr *with_values(const Call *call, Type *result)
{
    FOR_EACH (argument, call->arguments)
        *argument = convert_to_value(*argument);
    return call_expr(call->site, result, call->callee, call->arguments);
}

static Expr *gives_void(const Call *call)
{
    return with_values(call, type_basic(TYPE_VOID));
}

static Expr *gives_bool(const Call *call)
{
    return with_values(call, type_basic(TYPE_BOOL));
}

static Expr *gives_int(const Call *call)
{
    return with_values(call, type_basic(TYPE_INT));
}

static Expr *gives_pointed_at(const Call *call)
{
    Type *pointer = value_type_of(call->arguments.items[0]);
    if (pointer->kind != TYPE_POINTER || !type_is_complete(pointer->base))
        return check_reject(call->checker, call->site, "'%s' needs a pointer to an object",
                            call->callee->decl->name);
    return with_values(call, pointer->base);
}

/* The lists stay lvalues. */
static Expr *updates_va_list(const Call *call)
{
    return call_expr(call->site, type_basic(TYPE_VOID), call->callee, call->arguments);
}

static Expr *fold_constant_p(const Call *call)
{
    Constant value;
    bool is_constant = constant_evaluate(convert_to_value(call->arguments.items[0]), &value) &&
                       (value.kind != CONSTANT_ADDRESS || value.base->kind == EXPR_STRING);
    return integer_expr(call->site, type_basic(TYPE_INT), is_constant);
}

/* What the C++ front end could not translate. That matters only if the device would run it. */
static Expr *refuse(const Call *call)
{
    const Expr *reason = expr_without_implicit_casts(call->arguments.items[0]);
    Site site = call->site;
    int64_t column = 1;
    constant_integer(call->arguments.items[1], &column);
    site.at.column = (int)column;
    return check_unsupported(site, reason->kind == EXPR_STRING ? reason->string.bytes : "");
}

static Expr *fold_classify_type(const Call *call)
{
    enum { NONE = -1, INTEGER = 1, POINTER = 5, REAL = 8, COMPLEX = 9, STRUCT = 12, UNION = 13 };
    const Type *type = value_type_of(call->arguments.items[0]);
    int class = type_is_integer(type)        ? INTEGER
                : type_is_floating(type)     ? REAL
                : type->kind == TYPE_POINTER ? POINTER
                : type->kind == TYPE_COMPLEX ? COMPLEX
                : type->kind == TYPE_STRUCT  ? STRUCT
                : type->kind == TYPE_UNION   ? UNION
                                             : NONE;
    return integer_expr(call->site, type_basic(TYPE_INT), class);
}

/* "Unknown" is always a valid answer: the largest size for an upper bound, 0 for a lower one. */
static Expr *fold_object_size(const Call *call)
{
    int64_t mode = 0;
    check_integer_constant(call->checker, call->arguments.items[1], "the kind of size", &mode);
    return integer_expr(call->site, type_basic(TYPE_ULONG), mode < 2 ? -1 : 0);
}

static Expr *fold_choose_expr(const Call *call)
{
    int64_t choice;
    const char *problem = check_integer_constant(call->checker, call->arguments.items[0],
                                                 "the condition of __builtin_choose_expr", &choice);
    if (problem)
        return check_unsupported(call->site, problem);
    return check_parentheses(call->site, call->arguments.items[choice ? 1 : 2]);
}

/* The precision that the end of a name such as __builtin_inff or __builtin_huge_val gives. */
static Type *precision_after(const Call *call, const char *stem)
{
    char suffix = call->callee->decl->name[strlen(BUILTIN_PREFIX) + strlen(stem)];
    return type_basic(suffix == 'f' ? TYPE_FLOAT : suffix == 'l' ? TYPE_LDOUBLE : TYPE_DOUBLE);
}

static Expr *fold_inf(const Call *call)
{
    return floating_expr(call->site, precision_after(call, "inf"), INFINITY);
}

static Expr *fold_huge_val(const Call *call)
{
    return floating_expr(call->site, precision_after(call, "huge_val"), INFINITY);
}

static Expr *fold_nan(const Call *call)
{
    return floating_expr(call->site, precision_after(call, "nan"), NAN);
}

static Expr *make_complex(const Call *call)
{
    Expr *real = convert_to_value(call->arguments.items[0]);
    Expr *imaginary = convert_to_value(call->arguments.items[1]);
    if (!type_is_floating(real->type) || real->type->kind != imaginary->type->kind)
        return check_reject(call->checker, call->site,
                            "the parts of a complex number must have the same floating type");
    Expr *expr = expr_new(EXPR_COMPLEX, type_complex(real->type), call->site);
    expr->binary.left = real;
    expr->binary.right = imaginary;
    return expr_above(expr_above(expr, real), imaginary);
}

static bool takes_parameters(const Expr *function, size_t count)
{
    return function->type->kind == TYPE_FUNCTION &&
           function->type->function.parameters.count == count;
}

static Type *parameter_type(const Expr *function, size_t index)
{
    return function->type->function.parameters.items[index];
}

static Type *real_part(Type *type)
{
    return type->kind == TYPE_COMPLEX ? type->base : type;
}

/* C11 7.25p3. The generic parameters are those in which the functions differ. Returns the common
 * type of their arguments, or NULL, and the position of the first. */
static Type *generic_type(ExprList functions, ExprList arguments, size_t *position)
{
    Type *common = NULL;
    for (size_t i = arguments.count; i-- > 0;) {
        Type *first = parameter_type(functions.items[0], i);
        bool is_generic = false;
        FOR_EACH (function, functions)
            is_generic |= !type_compatible(parameter_type(*function, i), first);
        Type *type = value_type_of(arguments.items[i]);
        if (!is_generic || !type_is_arithmetic(first) || !type_is_arithmetic(type))
            continue;
        if (type_is_integer(type))
            type = type_basic(TYPE_DOUBLE);
        common = common ? type_common(common, type) : type;
        *position = i;
    }
    return common;
}

/* __builtin_tgmath(functions..., arguments...), where the real functions precede the complex. */
static Expr *select_tgmath(const Call *call)
{
    ExprList all = call->arguments;
    size_t count = all.items[0]->type->kind == TYPE_FUNCTION
                       ? all.items[0]->type->function.parameters.count
                       : all.count;
    ExprList functions = {.items = all.items, .count = count < all.count ? all.count - count : 0};
    ExprList arguments = {.items = all.items + functions.count, .count = count};
    bool is_valid = functions.count > 0;
    FOR_EACH (function, functions)
        is_valid &= takes_parameters(*function, count);
    size_t position = 0;
    Type *wanted = is_valid ? generic_type(functions, arguments, &position) : NULL;
    for (size_t i = 0; wanted && i < functions.count; i++) {
        Type *offered = parameter_type(functions.items[i], position);
        if (real_part(offered)->kind >= real_part(wanted)->kind &&
            (offered->kind == TYPE_COMPLEX || wanted->kind != TYPE_COMPLEX))
            return check_call(call->checker, call->site, functions.items[i], arguments);
    }
    return check_reject(call->checker, call->site,
                        "the type-generic function does not take these arguments");
}

typedef struct {
    Expr *(*check)(const Call *call);
    size_t least_arguments;
    const char *prefix;
    const char *names; /* Each is between two spaces. */
} GenericFamily;

static const GenericFamily generic_families[] = {
    {fold_constant_p, 1, BUILTIN_PREFIX, " constant_p "},
    {refuse, 2, BUILTIN_PREFIX, " ompicc_refuse "},
    {fold_classify_type, 1, BUILTIN_PREFIX, " classify_type "},
    {fold_object_size, 2, BUILTIN_PREFIX, " dynamic_object_size object_size "},
    {fold_choose_expr, 3, BUILTIN_PREFIX, " choose_expr "},
    {fold_inf, 0, BUILTIN_PREFIX, " inf inff infl "},
    {fold_huge_val, 0, BUILTIN_PREFIX, " huge_val huge_valf huge_vall "},
    {fold_nan, 1, BUILTIN_PREFIX, " nan nanf nanl "},
    {make_complex, 2, BUILTIN_PREFIX, " complex "},
    {select_tgmath, 3, BUILTIN_PREFIX, " tgmath "},
    {updates_va_list, 1, BUILTIN_PREFIX, " c23_va_start va_end va_start "},
    {updates_va_list, 2, BUILTIN_PREFIX, " va_copy "},
    {gives_void, 1, BUILTIN_PREFIX, " assume "},
    {gives_int, 1, BUILTIN_PREFIX, " isfinite isinf isinf_sign isnan isnormal signbit "},
    {gives_int, 2, BUILTIN_PREFIX,
     " isgreater isgreaterequal isless islessequal islessgreater isunordered "},
    {gives_int, 6, BUILTIN_PREFIX, " fpclassify "},
    {gives_bool, 3, BUILTIN_PREFIX, " add_overflow mul_overflow sub_overflow "},
    {gives_pointed_at, 2, "__atomic_", " load_n "},
    {gives_pointed_at, 3, "__atomic_",
     " add_fetch and_fetch exchange_n fetch_add fetch_and fetch_nand fetch_or fetch_sub fetch_xor"
     " nand_fetch or_fetch sub_fetch xor_fetch "},
    {gives_void, 1, "__atomic_", " signal_fence thread_fence "},
    {gives_void, 2, "__atomic_", " clear "},
    {gives_void, 3, "__atomic_", " load store store_n "},
    {gives_void, 4, "__atomic_", " exchange "},
    {gives_bool, 2, "__atomic_", " always_lock_free is_lock_free test_and_set "},
    {gives_bool, 6, "__atomic_", " compare_exchange compare_exchange_n "},
    {gives_pointed_at, 2, "__c11_atomic_", " load "},
    {gives_pointed_at, 3, "__c11_atomic_",
     " exchange fetch_add fetch_and fetch_or fetch_sub fetch_xor "},
    {gives_void, 1, "__c11_atomic_", " signal_fence thread_fence "},
    {gives_void, 2, "__c11_atomic_", " init "},
    {gives_void, 3, "__c11_atomic_", " store "},
    {gives_bool, 1, "__c11_atomic_", " is_lock_free "},
    {gives_bool, 5, "__c11_atomic_", " compare_exchange_strong compare_exchange_weak "},
    {gives_pointed_at, 2, "__sync_",
     " add_and_fetch and_and_fetch fetch_and_add fetch_and_and fetch_and_nand fetch_and_or"
     " fetch_and_sub fetch_and_xor lock_test_and_set nand_and_fetch or_and_fetch sub_and_fetch"
     " xor_and_fetch "},
    {gives_pointed_at, 3, "__sync_", " val_compare_and_swap "},
    {gives_bool, 3, "__sync_", " bool_compare_and_swap "},
    {gives_void, 0, "__sync_", " synchronize "},
    {gives_void, 1, "__sync_", " lock_release "},
};

/* What follows `prefix`, or NULL if `name` does not start with it. */
static const char *after_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static const GenericFamily *find_generic_family(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(generic_families); i++) {
        const char *stem = after_prefix(name, generic_families[i].prefix);
        if (stem && strstr(generic_families[i].names, arena_format(" %s ", stem)))
            return &generic_families[i];
    }
    return NULL;
}

bool builtin_is_reserved_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(generic_families); i++) {
        if (after_prefix(name, generic_families[i].prefix))
            return true;
    }
    return false;
}

Decl *builtin_declare(Checker *checker, const char *name)
{
    Type *type = NULL;
    if (find_generic_family(name))
        type = NEW(Type, .kind = TYPE_FUNCTION, .base = type_basic(TYPE_INT));
    else if (after_prefix(name, BUILTIN_PREFIX))
        type = builtin_signature(after_prefix(name, BUILTIN_PREFIX));
    if (!type)
        return NULL;
    Decl *decl = NEW(Decl, .kind = DECL_FUNCTION, .name = name, .type = type, .unit = checker->unit,
                     .storage = STORAGE_STATIC, .linkage = LINKAGE_EXTERNAL, .is_builtin = true,
                     .in_system_header = true);
    scope_predefine(checker->unit, decl);
    return decl;
}

Expr *builtin_check_call(Checker *checker, Site site, Expr *callee, ExprList arguments)
{
    const GenericFamily *family = find_generic_family(callee->decl->name);
    if (arguments.count < family->least_arguments)
        return check_reject(checker, site, "'%s' takes %zu arguments, not %zu", callee->decl->name,
                            family->least_arguments, arguments.count);
    FOR_EACH (argument, arguments) {
        if (expr_is_invalid(*argument) && family->check != fold_choose_expr)
            return *argument;
    }
    return family->check(&(Call){checker, site, callee, arguments});
}
