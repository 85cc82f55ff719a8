/* Which of the C library's functions, and of the host compiler's builtins, the device provides.
 *
 * A name leads to an intrinsic that is expanded in place, a builtin of the dialect's thin layer, or
 * a function of the portable library. Arguments and the result are converted between the caller's
 * prototype and the provider's, so many names need only be an alias: `lround` is `round`. */
#include "lower/internal.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "check/signature.h"
#include "ir/builtin.h"

#include <string.h>

static const struct {
    const char *names; /* Each is followed by a space. */
    Provided provided;
} aliases[] = {
    {"lround llround ", {.name = "round"}},
    {"lroundf llroundf ", {.name = "roundf"}},
    {"lrint llrint nearbyint roundeven ", {.name = "rint"}},
    {"lrintf llrintf nearbyintf roundevenf ", {.name = "rintf"}},
    {"scalbn ", {.name = "ldexp"}},
    {"scalbnf ", {.name = "ldexpf"}},
    {"nexttoward ", {.name = "nextafter"}},
    {"__builtin_powi ", {.name = "pow"}},
    {"__builtin_powif ", {.name = "powf"}},
    {"isnanf __isnan __isnanf ", {.name = "isnan"}},
    {"isinf isinff __isinf __isinff ", {.name = "isinf_sign"}},
    {"finite finitef __finite __finitef ", {.name = "isfinite"}},
    {"signbitf __signbit __signbitf ", {.name = "signbit"}},
    {"lgammaf_r ", {.name = "lgamma_r"}},
    {"j0f ", {.name = "j0"}},
    {"j1f ", {.name = "j1"}},
    {"jnf ", {.name = "jn"}},
    {"y0f ", {.name = "y0"}},
    {"y1f ", {.name = "y1"}},
    {"ynf ", {.name = "yn"}},
    {"llabs imaxabs ", {.name = "labs"}},
    {"lldiv imaxdiv ", {.name = "ldiv"}},
    {"atoll ", {.name = "atol"}},
    {"strtoll strtoimax __isoc23_strtol __isoc23_strtoll ", {.name = "strtol"}},
    {"strtoull strtoumax __isoc23_strtoul __isoc23_strtoull ", {.name = "strtoul"}},
    {"memalign ", {.name = "aligned_alloc"}},
    {"putc _IO_putc ", {.name = "fputc"}},
    {"ffsll ", {.name = "ffsl"}},
    {"clzll ", {.name = "clzl"}},
    {"ctzll ", {.name = "ctzl"}},
    {"clrsbll ", {.name = "clrsbl"}},
    {"popcountll ", {.name = "popcountl"}},
    {"parityll ", {.name = "parityl"}},
    {"sadd_overflow saddl_overflow saddll_overflow uadd_overflow uaddl_overflow uaddll_overflow ",
     {.name = "add_overflow"}},
    {"ssub_overflow ssubl_overflow ssubll_overflow usub_overflow usubl_overflow usubll_overflow ",
     {.name = "sub_overflow"}},
    {"smul_overflow smull_overflow smulll_overflow umul_overflow umull_overflow umulll_overflow ",
     {.name = "mul_overflow"}},
    {"alloca ", {.name = "ompicc_stack_allocate"}},
    {"abort __builtin_trap ", {.name = "ompicc_abort", .is_located = true}},
    {"exit _exit _Exit quick_exit ", {.name = "ompicc_exit", .is_located = true}},
    {"__assert_fail ", {.name = "ompicc_assertion_failed", .dropped = 1 << 3}},
    /* _FORTIFY_SOURCE adds a flag, and the size of the destination. */
    {"__memcpy_chk ", {.name = "memcpy", .dropped = 1 << 3}},
    {"__memmove_chk ", {.name = "memmove", .dropped = 1 << 3}},
    {"__memset_chk ", {.name = "memset", .dropped = 1 << 3}},
    {"__printf_chk ", {.name = "printf", .dropped = 1 << 0}},
    {"__vprintf_chk ", {.name = "vprintf", .dropped = 1 << 0}},
    {"__fprintf_chk ", {.name = "fprintf", .dropped = 1 << 1}},
    {"__vfprintf_chk ", {.name = "vfprintf", .dropped = 1 << 1}},
    {"__sprintf_chk ", {.name = "sprintf", .dropped = 1 << 1 | 1 << 2}},
    {"__vsprintf_chk ", {.name = "vsprintf", .dropped = 1 << 1 | 1 << 2}},
    {"__snprintf_chk ", {.name = "snprintf", .dropped = 1 << 2 | 1 << 3}},
    {"__vsnprintf_chk ", {.name = "vsnprintf", .dropped = 1 << 2 | 1 << 3}},
};

static bool lists(const char *names, const char *name)
{
    size_t length = strlen(name);
    for (; *names; names = strchr(names, ' ') + 1)
        if (!strncmp(names, name, length) && names[length] == ' ')
            return true;
    return false;
}

static bool may_have_count_conversion(const Expr *format)
{
    format = expr_without_implicit_casts(format);
    if (format->kind != EXPR_STRING)
        return true;
    const char *next = format->string.bytes;
    for (; (next = strchr(next, '%')); next += *next != '\0') {
        next += 1 + strspn(next + 1, "0123456789$hljzt");
        if (*next == 'n')
            return true;
    }
    return false;
}

/* The host formats what a kernel prints, so the device works out the length only on demand. */
static bool needs_printed_length(const char *name, const Expr *call, bool is_used)
{
    bool prints = library_name_has(name, LIBRARY_PRINTS);
    if (!prints || is_used || !call)
        return prints && is_used;
    FOR_EACH (argument, call->call.arguments)
        if ((*argument)->type->kind == TYPE_POINTER && (*argument)->type->base->kind == TYPE_CHAR)
            return may_have_count_conversion(*argument);
    return false;
}

static bool takes(const Decl *function, size_t count)
{
    if (!function || function->kind != DECL_FUNCTION)
        return false;
    size_t fixed = function->type->function.parameters.count;
    return function->type->function.is_variadic ? count >= fixed : count == fixed;
}

static bool exists(const char *name, size_t count)
{
    IrBuiltin builtin = IR_BUILTIN_COUNT;
    if (ir_builtin_find(name, &builtin))
        return ir_builtin_parameter_count(builtin) == count;
    return intrinsic_exists(name, count) || takes(library_declaration(name), count);
}

static bool find_loose_alignment(Walker *walker, Expr *expr)
{
    bool is_packed = expr->kind == EXPR_MEMBER && expr->member.base->type->record->is_packed;
    bool is_cast =
        expr->kind == EXPR_CAST && expr->cast.is_explicit && expr->type->kind == TYPE_POINTER;
    *(bool *)walker->context |= is_packed || is_cast;
    return true;
}

/* Whether the device may access whole words of that size through the pointer `argument`. Programs
 * often aim an integer pointer at any byte, to copy through it, so such a one does not count. */
static bool points_at_words(const Expr *argument, int size)
{
    while (argument->kind == EXPR_CAST && !argument->cast.is_explicit &&
           argument->cast.kind == CAST_CONVERT)
        argument = argument->cast.operand;
    if (argument->type->kind != TYPE_POINTER)
        return false;
    Type *element = type_innermost_element(argument->type->base);
    bool is_array = argument->kind == EXPR_CAST && argument->cast.kind == CAST_ARRAY_DECAY;
    bool is_doubtful = type_is_integer(element) && !is_array;
    walk_expr(&(Walker){.expr = find_loose_alignment, .context = &is_doubtful}, (Expr *)argument);
    return !is_doubtful && type_is_complete(element) && type_alignment(element) >= size;
}

/* `memcpy` and `memset` have versions for aligned words. */
static const char *widest_version(const char *name, const Expr *call)
{
    size_t pointers = library_name_has(name, LIBRARY_COPIES_BYTES)  ? 2
                      : library_name_has(name, LIBRARY_FILLS_BYTES) ? 1
                                                                    : 0;
    if (!pointers || !call || call->call.arguments.count != 3)
        return name;
    Expr **arguments = call->call.arguments.items;
    for (int size = 8; size >= 4; size /= 2)
        if (points_at_words(arguments[0], size) && points_at_words(arguments[pointers - 1], size))
            return arena_format("ompicc_%s%d", name, 8 * size);
    return name;
}

/* Most float functions of complex.h are the double ones, rounded. */
static bool is_narrow_complex(const Decl *function, const char *name)
{
    TypeList parameters = function->type->function.parameters;
    return name[strlen(name) - 1] == 'f' && parameters.count &&
           parameters.items[0]->kind == TYPE_COMPLEX;
}

/* A program that does not include the header may have an `index` or a `cabs` of its own in another
 * file. It says so by `declare target` and a prototype that is not the library's. */
static bool is_namesake(const Decl *function)
{
    if (function->in_system_header || !symbol_is_named_by_directive(function) ||
        library_name_has(function->name, LIBRARY_IS_OPENMP_ROUTINE))
        return false;
    const Type *standard = builtin_signature(function->name);
    return !standard || !type_compatible(standard, function->type);
}

bool provided_find(const Decl *function, const Expr *call, bool is_used, Provided *provided)
{
    if (is_namesake(function))
        return false;
    const char *name = function->name;
    bool is_builtin = !strncmp(name, "__builtin_", strlen("__builtin_"));
    if (is_builtin)
        name += strlen("__builtin_");
    *provided = (Provided){.name = name};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (lists(aliases[i].names, name) || lists(aliases[i].names, function->name))
            *provided = aliases[i].provided;
    name = widest_version(provided->name, call);
    if (needs_printed_length(name, call, is_used))
        name = arena_format("ompicc_counted_%s", name);

    size_t count = call ? call->call.arguments.count : function->type->function.parameters.count;
    count += 2 * (size_t)provided->is_located - (size_t)__builtin_popcount(provided->dropped);
    provided->name = intern(name);
    if (exists(provided->name, count))
        return true;
    if (is_narrow_complex(function, name))
        provided->name = intern_span(name, strlen(name) - 1);
    else if (is_builtin)
        provided->name = intern(arena_format("ompicc_builtin_%s", name));
    return exists(provided->name, count);
}
