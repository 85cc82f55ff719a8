/* What the C front end calls when it meets a `#pragma omp` line; see parse/pragma.h. Declarative
 * directives take effect at once. The others get their names here, and the rest in analyze.c. */
#include "base/table.h"
#include "openmp/advice.h"
#include "openmp/analyze.h"
#include "openmp/declare.h"
#include "openmp/induction.h"
#include "openmp/mapper.h"
#include "openmp/metadirective.h"
#include "openmp/name.h"
#include "openmp/reduction.h"
#include "openmp/syntax.h"
#include "openmp/variant.h"

#include <string.h>

#define ON_VARIANTS (ON(DECLARE_VARIANT) | ON(BEGIN_DECLARE_VARIANT) | ON(END_DECLARE_VARIANT))

/* gcc 12 ignores these, and so leaves the macros in them unexpanded. */
#define ON_UNKNOWN_TO_HOST                                                                         \
    (ON_TRANSFORMATIONS | ON_ASSUMPTIONS | ON(END_ASSUMES) | ON(METADIRECTIVE) |                   \
     ON(END_METADIRECTIVE) | ON(DISPATCH) | ON(INTEROP) | ON(BEGIN_DECLARE_TARGET) |               \
     ON(BEGIN_DECLARE_VARIANT) | ON(GROUPPRIVATE) | ON(DECLARE_INDUCTION) | ON(TASKGRAPH))

/* The host compiler never sees these. */
#define ON_OURS                                                                                    \
    (ON_UNKNOWN_TO_HOST | ON_DEVICE_CONSTRUCTS | ON_DECLARE_TARGETS | ON(END_DECLARE_TARGET) |     \
     ON_VARIANTS | ON(DECLARE_MAPPER) | ON(REQUIRES) | ON(ALLOCATE))

/* gcc passes over a directive that it does not know, which would keep a region on the host. */
static bool is_misspelled_target(const Directive *directive)
{
    Suggestion suggestion = {.written = cursor_peek(&directive->pragma.tokens, 0)->text};
    suggestion_consider(&suggestion, "target");
    return directive->kind == DIRECTIVE_FOREIGN && suggestion.best;
}

/* Host directives in a form that gcc 12 rejects, which the splicer rewrites. */
static bool is_too_new(const Directive *first)
{
    static const struct {
        DirectiveSet directives;
        const char *word;
    } novelties[] = {
        {ON(TASK) | ON(TASKWAIT), "omp_all_memory"},
        {ON(TASK) | ON(TASKWAIT) | ON(DEPOBJ), "inoutset"},
        {ON(TASKWAIT), "nowait"},
        {ON(ORDERED), "doacross"},
        {ON(SCOPE), "firstprivate"},
        {ON(SCOPE), "allocate"},
        {ON_SHARED_LOOPS, "induction"},
        {ON(PARALLEL), "safesync"},
        {ON_TASKS | ON(TASKWAIT), "replayable"},
    };
    for (size_t i = 0; i < COUNT_OF(novelties); i++)
        if ((name_leaves(first) & novelties[i].directives) &&
            syntax_mentions(&first->pragma, novelties[i].word))
            return true;
    return false;
}

static Directive *read_name(Pragma pragma)
{
    const char *word = cursor_peek(&pragma.tokens, 0)->text;
    Directive *first = name_parse(pragma);
    if (directive_is(first, ON_UNKNOWN_TO_HOST | ON(FOREIGN)) || strchr(word, '_')) {
        pragma_expand_macros(&pragma);
        first = name_parse(pragma);
    }
    bool is_foreign =
        !directive_is(first, ON_OURS) && !is_misspelled_target(first) && !is_too_new(first);
    for (Directive *leaf = first; leaf; leaf = leaf->inner_leaf)
        leaf->is_foreign = is_foreign;
    return first;
}

bool openmp_is_device_directive(Pragma *pragma)
{
    const Directive *first = read_name(*pragma);
    return !first->is_foreign || (first->kind == DIRECTIVE_TEAMS && declare_has_groupprivate());
}

static void declare(Directive *directive)
{
    if (directive_is(directive, ON_VARIANTS)) {
        variant_directive(directive);
        return;
    }
    if (variant_is_skipping())
        return;
    if (directive_is(directive, ON_DECLARE_TARGETS | ON(END_DECLARE_TARGET)))
        declare_target_directive(directive);
    else if (directive->kind == DIRECTIVE_DECLARE_REDUCTION)
        reduction_declare(directive);
    else if (directive->kind == DIRECTIVE_DECLARE_INDUCTION)
        induction_declare(directive);
    else if (directive->kind == DIRECTIVE_DECLARE_MAPPER)
        mapper_declare(directive);
    else if (directive->kind == DIRECTIVE_THREADPRIVATE)
        declare_threadprivate(directive);
    else if (directive->kind == DIRECTIVE_GROUPPRIVATE)
        declare_groupprivate(directive);
    else if (directive->kind == DIRECTIVE_ALLOCATE)
        declare_allocation(directive);
    else if (directive_is(directive, ON_ASSUMPTIONS))
        analyze_clauses(directive);

    if (directive->kind == DIRECTIVE_REQUIRES)
        declare_requirement(directive);
    else if (!directive->is_foreign)
        declare_edit_host(directive->pragma.span, "");
}

static bool is_declarative(const Directive *directive)
{
    return directive_association(directive->kind) == ASSOCIATION_DECLARATIVE &&
           directive->kind != DIRECTIVE_FOREIGN;
}

ParsedDirective openmp_parse_directive(Pragma *pragma)
{
    Directive *first = read_name(*pragma);
    if (directive_is(first, ON_VARIANTS | ON(REQUIRES) | ON(BEGIN_DECLARE_TARGET))) {
        error_at(first->at, "'%s' must be outside any function", name_spelling(first));
        return (ParsedDirective){0};
    }
    if (is_declarative(first))
        declare(first);
    if (is_declarative(first) || first->kind == DIRECTIVE_NOTHING)
        return (ParsedDirective){0};
    if (first->kind == DIRECTIVE_METADIRECTIVE)
        return (ParsedDirective){first, metadirective_takes_statement(first),
                                 syntax_mentions(&first->pragma, "target")};
    return (ParsedDirective){first, name_takes_statement(first), first->kind == DIRECTIVE_TARGET};
}

void openmp_file_directive(Pragma *pragma)
{
    Directive *directive = read_name(*pragma);
    if (is_declarative(directive))
        declare(directive);
    else if (!directive->is_foreign && directive->kind == DIRECTIVE_FOREIGN)
        advise_on_directive(directive);
    else if (!directive->is_foreign)
        error_at(directive->at, "'%s' must be inside a function", name_spelling(directive));
}

void openmp_finish_function(Decl *function)
{
    analyze_function(function, false);
}

void openmp_file_declaration(Decl *decl, Span span)
{
    declare_note_declaration(decl);
    variant_note_declaration(decl, span);
}

void openmp_finish_file_scope(Unit *unit)
{
    (void)unit;
    declare_finish();
    variant_finish();
}

const char *openmp_definition_name(Unit *unit, const char *name)
{
    (void)unit;
    return variant_definition_name(name);
}
