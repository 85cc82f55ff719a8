/* Numbers, characters and strings. Source text is UTF-8 or, where it is not valid as that, bytes
 * that are kept as they are. */
#include "ast/constant.h"
#include "base/arena.h"
#include "base/text.h"
#include "base/utf8.h"
#include "check/expression.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *suffix;
    TypeKind kind;
} floating_suffixes[] = {
    {"", TYPE_DOUBLE},       {"f", TYPE_FLOAT},      {"l", TYPE_LDOUBLE},  {"d", TYPE_DOUBLE},
    {"f16", TYPE_FLOAT16},   {"f32", TYPE_FLOAT},    {"f64", TYPE_DOUBLE}, {"f32x", TYPE_DOUBLE},
    {"f128", TYPE_FLOAT128}, {"f64x", TYPE_LDOUBLE}, {"q", TYPE_FLOAT128}, {"w", TYPE_LDOUBLE},
};

/* The first type that a suffix allows. Those of higher rank follow it in TypeKind. */
static const struct {
    const char *suffix;
    TypeKind kind;
} integer_suffixes[] = {
    {"", TYPE_INT},     {"u", TYPE_UINT},   {"l", TYPE_LONG},     {"ul", TYPE_ULONG},
    {"lu", TYPE_ULONG}, {"ll", TYPE_LLONG}, {"ull", TYPE_ULLONG}, {"llu", TYPE_ULLONG},
};

Expr *integer_expr(Site site, Type *type, int64_t value)
{
    Expr *expr = expr_new(EXPR_INTEGER, type, site);
    expr->integer = (uint64_t)constant_wrap(value, type);
    return expr;
}

Expr *floating_expr(Site site, Type *type, long double value)
{
    Expr *expr = expr_new(EXPR_FLOATING, type, site);
    expr->floating = constant_round(value, type);
    return expr;
}

static char *without_characters(const char *text, const char *unwanted)
{
    char *copy = arena_string(text, strlen(text)), *end = copy;
    for (; *text; text++) {
        if (!strchr(unwanted, *text))
            *end++ = *text;
    }
    *end = '\0';
    return copy;
}

static Expr *floating_literal(Site site, const char *text)
{
    char *suffix;
    long double value = strtold(text, &suffix);
    for (size_t i = 0; i < COUNT_OF(floating_suffixes); i++) {
        if (strcasecmp(suffix, floating_suffixes[i].suffix) != 0)
            continue;
        /* Reading it as long double and narrowing that would round twice. */
        TypeKind kind = floating_suffixes[i].kind;
        if (!*suffix && layout_options.single_precision_constants && !layout_options.is_clang)
            kind = TYPE_FLOAT;
        if (kind == TYPE_FLOAT)
            value = strtof(text, NULL);
        else if (kind == TYPE_DOUBLE)
            value = strtod(text, NULL);
        return floating_expr(site, type_basic(kind), value);
    }
    return NULL;
}

/* C11 6.4.4.1 */
static Type *integer_literal_type(uint64_t value, TypeKind first, bool is_decimal)
{
    bool wants_sign = type_is_signed(type_basic(first));
    for (TypeKind kind = first; kind < TYPE_ULLONG; kind++) {
        Type *type = type_basic(kind);
        bool is_signed = type_is_signed(type);
        if (is_signed != wants_sign && (is_signed || is_decimal))
            continue;
        if (constant_wrap((int64_t)value, type) == (int64_t)value &&
            (!is_signed || value <= INT64_MAX))
            return type;
    }
    return type_basic(TYPE_ULLONG);
}

static Expr *integer_literal(Site site, const char *text)
{
    bool is_binary = strncasecmp(text, "0b", 2) == 0;
    char *suffix;
    errno = 0;
    uint64_t value = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
    for (size_t i = 0; errno == 0 && i < COUNT_OF(integer_suffixes); i++) {
        if (strcasecmp(suffix, integer_suffixes[i].suffix) == 0) {
            Type *type = integer_literal_type(value, integer_suffixes[i].kind, *text != '0');
            return integer_expr(site, type, (int64_t)value);
        }
    }
    return NULL;
}

Expr *check_number(Checker *checker, Site site, const char *text)
{
    bool is_imaginary = strpbrk(text, "iIjJ") != NULL;
    const char *plain =
        is_imaginary || strchr(text, '\'') ? without_characters(text, "'iIjJ") : text;
    bool is_floating = strpbrk(plain, strncasecmp(plain, "0x", 2) == 0 ? "pP" : ".eE") != NULL;
    Expr *expr = is_floating ? floating_literal(site, plain) : integer_literal(site, plain);
    if (!expr)
        return check_reject(checker, site, "'%s' is not a number of any known type%s", text,
                            fnmatch("*[0-9.][dD]?([-+])[0-9]*", text, FNM_EXTMATCH) == 0
                                ? "; an exponent starts with 'e'"
                                : "");
    if (is_imaginary && !is_floating)
        expr = NEW(Expr, EXPR_FLOATING, site.at, .span = site.span, .type = expr->type,
                   .floating = (long double)(uint64_t)expr->integer);
    if (is_imaginary)
        expr->type = type_complex(expr->type);
    return expr;
}

/* The type of the elements of a literal that starts at `prefix`. */
static TypeKind element_kind(const char *prefix)
{
    if (prefix[0] == 'u')
        return prefix[1] == '8' ? TYPE_CHAR : TYPE_USHORT;
    if (prefix[0] == 'L' && layout_options.short_wchar)
        return TYPE_USHORT;
    if (prefix[0] == 'L')
        return WCHAR_MIN < 0 ? TYPE_INT : TYPE_UINT;
    return prefix[0] == 'U' ? TYPE_UINT : TYPE_CHAR;
}

static void put_element(FILE *out, uint32_t element, int size)
{
    for (int i = 0; i < size; i++)
        fputc((unsigned char)(element >> (i * CHAR_BIT)), out);
}

static void put_code_point(FILE *out, uint32_t code, int size)
{
    enum { FIRST_PAIRED = 0x10000, HIGH_HALF = 0xD800, LOW_HALF = 0xDC00, HALF_RANGE = 0x400 };
    if (size == 1) {
        utf8_write(out, code);
    } else if (size == 2 && code >= FIRST_PAIRED) {
        put_element(out, HIGH_HALF + (code - FIRST_PAIRED) / HALF_RANGE, size);
        put_element(out, LOW_HALF + (code - FIRST_PAIRED) % HALF_RANGE, size);
    } else {
        put_element(out, code, size);
    }
}

static uint32_t take_digits(const char **next, int base, int most)
{
    uint32_t value = 0;
    for (; most > 0 && isxdigit((unsigned char)**next); most--, (*next)++) {
        int digit = isdigit((unsigned char)**next) ? **next - '0' : tolower(**next) - 'a' + 10;
        if (digit >= base)
            break;
        value = value * (uint32_t)base + (uint32_t)digit;
    }
    return value;
}

/* `next` is after the backslash. Returns the end of the escape sequence. */
static const char *put_escape(FILE *out, const char *next, int size)
{
    static const char letters[] = "abfnrtveE", meanings[] = "\a\b\f\n\r\t\v\033\033";
    if (*next >= '0' && *next <= '7') {
        put_element(out, take_digits(&next, 8, 3), size);
        return next;
    }
    char letter = *next++;
    const char *known = strchr(letters, letter);
    if (letter == 'x')
        put_element(out, take_digits(&next, 16, INT_MAX), size);
    else if (letter == 'u' || letter == 'U')
        put_code_point(out, take_digits(&next, 16, letter == 'u' ? 4 : 8), size);
    else
        put_element(out, (unsigned char)(known ? meanings[known - letters] : letter), size);
    return next;
}

static void put_contents(FILE *out, Span literal, int size)
{
    const char *end = literal.end - 1;
    const char *next = (const char *)memchr(literal.begin, *end, span_length(literal)) + 1;
    while (next < end) {
        if (*next == '\\')
            next = put_escape(out, next + 1, size);
        else if (size == 1)
            fputc(*next++, out);
        else
            put_code_point(out, utf8_read(&next, end), size);
    }
}

const char *string_contents(Span literal)
{
    Text text;
    put_contents(text_open(&text), literal, 1);
    return text_close(&text);
}

Expr *check_character(Checker *checker, Site site)
{
    Type *element = type_basic(element_kind(site.span.begin));
    int size = (int)type_size(element);
    Text text;
    put_contents(text_open(&text), site.span, size);
    const unsigned char *bytes = (const unsigned char *)text_close(&text);
    if (text.length == 0)
        return check_reject(checker, site, "the character constant is empty");

    uint32_t value = 0;
    if (size > 1) {
        for (int i = 1; i <= size; i++)
            value = value << CHAR_BIT | bytes[text.length - (size_t)i];
        return integer_expr(site, element, value);
    }
    if (*site.span.begin == 'u')
        return integer_expr(site, type_basic(TYPE_UCHAR), bytes[0]);
    for (size_t i = 0; i < text.length; i++)
        value = value << CHAR_BIT | bytes[i];
    return integer_expr(site, type_basic(TYPE_INT),
                        text.length == 1 ? constant_wrap(value, element) : value);
}

static Expr *array_of_bytes(Site site, Type *element, const char *bytes, size_t size)
{
    Type *type = type_array(element, (int64_t)size / type_size(element));
    Expr *expr = expr_new(EXPR_STRING, type, site);
    expr->is_lvalue = true;
    expr->string.bytes = bytes;
    expr->string.size = size;
    return expr;
}

Expr *string_expr(Site site, const char *text)
{
    return array_of_bytes(site, type_basic(TYPE_CHAR), text, strlen(text) + 1);
}

Expr *check_string(Checker *checker, Site site, SpanList pieces)
{
    TypeKind kind = TYPE_CHAR;
    FOR_EACH (piece, pieces) {
        TypeKind own = element_kind(piece->begin);
        if (own != TYPE_CHAR && kind != TYPE_CHAR && own != kind)
            return check_reject(checker, site, "strings with different prefixes cannot be joined");
        kind = own == TYPE_CHAR ? kind : own;
    }
    int size = (int)type_size(type_basic(kind));
    Text text;
    FILE *out = text_open(&text);
    FOR_EACH (piece, pieces)
        put_contents(out, *piece, size);
    put_element(out, 0, size);
    const char *bytes = text_close(&text);
    return array_of_bytes(site, type_basic(kind), bytes, text.length);
}
