/* A wrong word in a directive is seldom a random one. It is misspelled, or belongs to another line,
 * to Fortran or to OpenACC, and each of those has its own cure. */
#include "openmp/advice.h"

#include "base/arena.h"
#include "openmp/name.h"
#include "openmp/syntax.h"

#include <string.h>

static const struct {
    const char *theirs, *ours;
} openacc_clauses[] = {
    {"copy", "map(tofrom: ...)"},
    {"copyin", "map(to: ...)"},
    {"copyout", "map(from: ...)"},
    {"create", "map(alloc: ...)"},
    {"present", "map(present, alloc: ...)"},
    {"deviceptr", "is_device_ptr(...)"},
    {"async", "nowait"},
    {"num_gangs", "num_teams(...)"},
    {"vector_length", "thread_limit(...)"},
};

static bool is_clause_name(const char *word)
{
    for (ClauseKind kind = 0; (int)kind < CLAUSE_KIND_COUNT; kind++)
        if (!strcmp(clause_name(kind), word))
            return true;
    return false;
}

void advise_on_directive(const Directive *foreign)
{
    const TokenCursor *cursor = &foreign->pragma.tokens;
    const char *written = cursor_peek(cursor, 0)->text;
    Location at = syntax_location(&foreign->pragma);
    if (is_clause_name(written)) {
        error_at(at,
                 "'%s' is a clause; put it on the line of its directive, or end that line with a "
                 "backslash and leave out '#pragma omp' here",
                 written);
        return;
    }
    if (cursor_is(cursor, "declare") || cursor_is(cursor, "begin") || cursor_is(cursor, "end"))
        written = arena_format("%s %s", written, cursor_peek(cursor, 1)->text);
    Suggestion suggestion = {.written = written};
    for (DirectiveKind kind = 0; kind < DIRECTIVE_FOREIGN; kind++)
        suggestion_consider(&suggestion, directive_name(kind));
    error_at(at, "'%s' is not an OpenMP directive%s", written, suggestion_text(&suggestion));
}

/* The shortest run of leaves that leads from `last` to `wanted`, or NULL. */
static const char *leaves_towards(DirectiveKind last, DirectiveKind wanted)
{
    if (name_may_follow(last, wanted))
        return directive_name(wanted);
    const char *shortest = NULL;
    for (DirectiveKind next = 0; next < DIRECTIVE_FOREIGN; next++) {
        const char *rest = name_may_follow(last, next) ? leaves_towards(next, wanted) : NULL;
        const char *run = rest ? arena_format("%s %s", directive_name(next), rest) : NULL;
        if (run && (!shortest || strlen(run) < strlen(shortest)))
            shortest = run;
    }
    return shortest;
}

static void advise_on_leaf(const Directive *first, const Token *word, DirectiveKind leaf)
{
    DirectiveKind last = directive_innermost_leaf(first)->kind;
    const char *line = name_spelling(first), *run = leaves_towards(last, leaf);
    if (name_may_follow(last, leaf))
        error_at(word->at, "'%s %s' must go on with 'for'", line, word->text);
    else
        error_at(word->at, "'%s' cannot follow '%s'%s", word->text, line,
                 run ? arena_format("; did you mean '%s %s'?", line, run) : "");
}

static const char *openacc_advice(const Directive *first, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(openacc_clauses); i++)
        if (directive_is(first, ON_DEVICE_CONSTRUCTS) && !strcmp(openacc_clauses[i].theirs, word))
            return arena_format("; OpenMP writes %s", openacc_clauses[i].ours);
    return NULL;
}

bool advise_on_clause(const Directive *first, const Token *word, const TokenCursor *rest)
{
    bool has_argument = cursor_is(rest, "(");
    if (!strcmp(word->text, "do") || cursor_is(rest, "do")) {
        error_at(word->at, "in C the loop directive is 'for', not 'do'");
        return false;
    }
    Suggestion suggestion = {.written = word->text};
    for (DirectiveKind leaf = 0; leaf <= DIRECTIVE_LOOP && !has_argument; leaf++) {
        if (!strcmp(directive_name(leaf), word->text)) {
            advise_on_leaf(first, word, leaf);
            return false;
        }
        suggestion_consider(&suggestion, directive_name(leaf));
    }
    const char *nearest_leaf = suggestion.best;
    for (ClauseKind kind = 0; (int)kind < CLAUSE_KIND_COUNT; kind++)
        if (clause_places(kind) & name_leaves(first))
            suggestion_consider(&suggestion, clause_name(kind));
    const char *advice = openacc_advice(first, word->text);
    if (!advice)
        advice = is_clause_name(word->text) ? "" : suggestion_text(&suggestion);
    error_at(word->at, "'%s' is not a clause of '%s'%s", word->text, name_spelling(first), advice);
    return !nearest_leaf || suggestion.best != nearest_leaf;
}

const char *advice_on_keyword(const char *place, const Suggestion *suggestion)
{
    const char *choices = keyword_choices(place);
    return suggestion->best || !choices ? suggestion_text(suggestion)
                                        : arena_format("; it takes %s", choices);
}
