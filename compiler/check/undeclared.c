/* Words the message for a name that is not declared, with the likeliest cause. */
#include "check/undeclared.h"

#include "base/arena.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "check/scope.h"

#include <fnmatch.h>
#include <string.h>

/* Each search reads every name, so this keeps the time in step with the input. */
enum { MAX_COMPARISONS = 200000 };

static const struct {
    const char *header, *names; /* A pattern for fnmatch. */
} standard_names[] = {
    {"stddef.h", "NULL|size_t|ptrdiff_t"},
    {"stdint.h", "?(u)int@(8|16|32|64|ptr)_t|?(U)INT@(8|16|32|64)_M@(IN|AX)|SIZE_MAX"},
    {"limits.h", "?(U)@(INT|LONG|LLONG)_M@(IN|AX)|CHAR_BIT"},
    {"float.h", "@(FLT|DBL)_@(MIN|MAX|EPSILON)"},
    {"math.h", "INFINITY|NAN|HUGE_VAL"},
    {"stdio.h", "FILE|stdout|stderr"},
    {"stdlib.h", "RAND_MAX"},
    {"omp.h", "omp_*_t"},
};

/* What word processors, web pages and East Asian keyboards make of C's punctuation. */
static const struct {
    uint32_t first, last;
    const char *meant;
} lookalikes[] = {
    {0x00A0, 0x00A0, "a space"}, {0x00D7, 0x00D7, "'*'"},     {0x2000, 0x200A, "a space"},
    {0x2010, 0x2015, "'-'"},     {0x2018, 0x2019, "\"'\""},   {0x201C, 0x201D, "'\"'"},
    {0x2212, 0x2212, "'-'"},     {0x2217, 0x2217, "'*'"},     {0x2264, 0x2264, "'<='"},
    {0x2265, 0x2265, "'>='"},    {0x3000, 0x3000, "a space"}, {0xFF08, 0xFF08, "'('"},
    {0xFF09, 0xFF09, "')'"},     {0xFF0C, 0xFF0C, "','"},     {0xFF1B, 0xFF1B, "';'"},
};

const char *undeclared_lookalike(const char *word)
{
    for (const char *next = word, *end = word + strlen(word); next < end;) {
        uint32_t code = utf8_read(&next, end);
        for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
            if (code >= lookalikes[i].first && code <= lookalikes[i].last)
                return arena_format("the character U+%04X is not part of C; type %s in its place",
                                    (unsigned)code, lookalikes[i].meant);
        }
    }
    return NULL;
}

static const char *header_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(standard_names); i++) {
        if (fnmatch(arena_format("@(%s)", standard_names[i].names), name, FNM_EXTMATCH) == 0)
            return standard_names[i].header;
    }
    return NULL;
}

static Suggestion nearest_name(const Checker *checker, const char *name)
{
    Names *names = checker->unit->names;
    Suggestion suggestion = {.written = name};
    if (names->comparisons >= MAX_COMPARISONS)
        return suggestion;
    for (const Scope *scope = checker->context.scope; scope; scope = scope->parent) {
        names->comparisons += scope->ordinary_names.count;
        FOR_EACH (candidate, scope->ordinary_names) {
            if (scope_find_in(checker, scope, SPACE_ORDINARY, *candidate))
                suggestion_consider(&suggestion, *candidate);
        }
    }
    names->comparisons += names->other_words.count;
    FOR_EACH (candidate, names->other_words)
        suggestion_consider(&suggestion, *candidate);
    return suggestion;
}

const char *undeclared_message(const Checker *checker, const char *name)
{
    if (undeclared_lookalike(name))
        return undeclared_lookalike(name);
    if (header_of(name))
        return arena_format("'%s' is not declared; include <%s>", name, header_of(name));
    Suggestion suggestion = nearest_name(checker, name);
    return arena_format("'%s' is not declared%s", name, suggestion_text(&suggestion));
}

Expr *undeclared_expr(Checker *checker, Site site, const char *name)
{
    const char *earlier = table_get(&checker->undeclared, name);
    if (earlier)
        return check_unsupported(site, earlier);
    Expr *expr = check_reject(checker, site, "%s", undeclared_message(checker, name));
    if (checker->context.reports_problems)
        table_put(&checker->undeclared, name, expr->problem);
    return expr;
}
