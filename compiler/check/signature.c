/* The types of the builtins that have one. A signature is the result and then the parameters, a
 * letter each: the initial of a basic type (`q` for long long, `h` for short), in capitals if it is
 * unsigned; `x` for complex; `s` and `p` for pointers to const char and const void. */
#include "check/signature.h"

#include "base/arena.h"

#include <string.h>

typedef struct {
    const char *signature;
    const char *names; /* Each is between two spaces. */
} Family;

/* These come in three precisions, by the suffixes "", "f" and "l": `r` is that real type. */
static const Family math_families[] = {
    {"rr", " acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs"
           " floor lgamma log log10 log1p log2 logb nearbyint rint round roundeven sin sinh sqrt"
           " tan tanh tgamma trunc "},
    {"rrr", " atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder "},
    {"rrrr", " fma "},
    {"rri", " ldexp powi scalbn "},
    {"rrl", " scalbln "},
    {"rri*", " frexp "},
    {"rrr*", " modf "},
    {"rrri*", " remquo "},
    {"vrr*r*", " sincos "},
    {"ir", " finite ilogb isinf isnan signbit "},
    {"lr", " lrint lround "},
    {"qr", " llrint llround "},
    {"rx", " cabs carg cimag creal "},
    {"xx", " cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh"
           " csqrt ctan ctanh "},
    {"xxx", " cpow "},
};

static const Family other_families[] = {
    {"v", " abort trap unreachable "},
    {"vi", " exit "},
    {"ii", " abs clrsb ffs isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct"
           " isspace isupper isxdigit putchar tolower toupper "},
    {"ll", " labs "},
    {"qq", " imaxabs llabs "},
    {"il", " clrsbl ffsl "},
    {"iq", " clrsbll ffsll "},
    {"iI", " clz ctz parity popcount "},
    {"iL", " clzl ctzl parityl popcountl "},
    {"iQ", " clzll ctzll parityll popcountll "},
    {"HH", " bswap16 "},
    {"II", " bswap32 "},
    {"LL", " bswap64 "},
    {"biii*", " sadd_overflow smul_overflow ssub_overflow "},
    {"blll*", " saddl_overflow smull_overflow ssubl_overflow "},
    {"bqqq*", " saddll_overflow smulll_overflow ssubll_overflow "},
    {"bIII*", " uadd_overflow umul_overflow usub_overflow "},
    {"bLLL*", " uaddl_overflow umull_overflow usubl_overflow "},
    {"bQQQ*", " uaddll_overflow umulll_overflow usubll_overflow "},
    {"lll", " expect "},
    {"llld", " expect_with_probability "},
    {"vp.", " prefetch "},
    {"v*pL.", " assume_aligned "},
    {"v*L", " alloca malloc "},
    {"v*LL", " aligned_alloc calloc "},
    {"v*v*L", " realloc "},
    {"vv*", " free "},
    {"v*v*pL", " memcpy memmove mempcpy "},
    {"v*v*pLL", " __memcpy_chk __memmove_chk __mempcpy_chk "},
    {"v*v*iL", " memset "},
    {"v*v*iLL", " __memset_chk "},
    {"v*piL", " memchr "},
    {"ippL", " memcmp "},
    {"Ls", " strlen "},
    {"Lss", " strcspn strspn "},
    {"iss", " strcmp "},
    {"issL", " strncmp "},
    {"c*si", " strchr strrchr "},
    {"c*ss", " strpbrk strstr "},
    {"c*c*s", " stpcpy strcat strcpy "},
    {"c*c*sL", " __stpcpy_chk __strcat_chk __strcpy_chk strncat strncpy "},
    {"c*c*sLL", " __strncat_chk __strncpy_chk "},
    {"is", " puts "},
    {"is.", " printf "},
    {"ic*s.", " sprintf "},
    {"ic*Ls.", " snprintf "},
    {"ic*iLs.", " __sprintf_chk "},
    {"ic*LiLs.", " __snprintf_chk "},
};

static Type *letter_type(char letter, TypeKind real)
{
    static const char letters[] = "vbcHiIlLqQd";
    static const TypeKind kinds[] = {TYPE_VOID,  TYPE_BOOL,   TYPE_CHAR,  TYPE_USHORT,
                                     TYPE_INT,   TYPE_UINT,   TYPE_LONG,  TYPE_ULONG,
                                     TYPE_LLONG, TYPE_ULLONG, TYPE_DOUBLE};
    if (letter == 'r' || letter == 'x')
        return letter == 'r' ? type_basic(real) : type_complex(type_basic(real));
    if (letter == 's' || letter == 'p') {
        Type *target = type_basic(letter == 's' ? TYPE_CHAR : TYPE_VOID);
        return type_pointer(type_qualified(target, QUALIFIER_CONST));
    }
    return type_basic(kinds[strchr(letters, letter) - letters]);
}

static Type *function_type(const char *signature, TypeKind real)
{
    Type *function = NEW(Type, .kind = TYPE_FUNCTION, .function.has_prototype = true);
    for (; *signature && *signature != '.'; signature++) {
        Type *type = letter_type(*signature, real);
        for (; signature[1] == '*'; signature++)
            type = type_pointer(type);
        if (function->base)
            LIST_PUSH(function->function.parameters, type);
        else
            function->base = type;
    }
    function->function.is_variadic = *signature == '.';
    return function;
}

static Type *find_signature(const Family *families, size_t count, const char *name, size_t length,
                            TypeKind real)
{
    const char *word = arena_format(" %.*s ", (int)length, name);
    for (size_t i = 0; i < count; i++) {
        if (strstr(families[i].names, word))
            return function_type(families[i].signature, real);
    }
    return NULL;
}

Type *builtin_signature(const char *name)
{
    size_t length = strlen(name);
    Type *type = find_signature(other_families, COUNT_OF(other_families), name, length, TYPE_VOID);
    if (!type)
        type = find_signature(math_families, COUNT_OF(math_families), name, length, TYPE_DOUBLE);
    if (!type && length > 1 && strchr("fl", name[length - 1]))
        type = find_signature(math_families, COUNT_OF(math_families), name, length - 1,
                              name[length - 1] == 'f' ? TYPE_FLOAT : TYPE_LDOUBLE);
    return type;
}
