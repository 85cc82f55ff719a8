/* The `when` clauses that can match on one side are put in order of their scores. The list ends
 * once each processor has one that needs no test at run time, or else with the `otherwise` clause.
 */
#include "openmp/metadirective.h"

#include "base/arena.h"
#include "openmp/name.h"
#include "openmp/selector.h"
#include "openmp/syntax.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Selector selector;
    Pragma variant; /* May have no tokens. */
    bool is_otherwise;
} Choice;
typedef LIST(Choice) ChoiceList;

bool metadirective_takes_statement(const Directive *directive)
{
    for (Pragma rest = directive->pragma, clause = rest; !cursor_at_end(&rest.tokens);) {
        bool is_when = cursor_accept(&rest.tokens, "when");
        if (!cursor_is(&rest.tokens, "(") || !cursor_take_brackets(&rest.tokens, &clause.tokens)) {
            cursor_take(&rest.tokens);
            continue;
        }
        const Token *colon = is_when ? syntax_find(&clause, ":") : NULL;
        if (colon)
            syntax_split(&clause, colon);
        if (name_takes_statement(name_parse(clause)))
            return true;
    }
    return false;
}

static bool parse_choice(Pragma *pragma, Choice *choice)
{
    choice->is_otherwise =
        cursor_accept(&pragma->tokens, "otherwise") || cursor_accept(&pragma->tokens, "default");
    if ((!choice->is_otherwise && !syntax_expect(pragma, "when")) ||
        !syntax_parentheses(pragma, &choice->variant))
        return false;
    if (choice->is_otherwise)
        return true;
    const Token *colon = syntax_find(&choice->variant, ":");
    if (!colon) {
        error_at(syntax_location(&choice->variant), "'when' needs a ':' after its selector");
        return false;
    }
    return selector_parse(syntax_split(&choice->variant, colon), &choice->selector);
}

static bool check_variant(Pragma variant)
{
    bool is_nested = name_parse(variant)->kind == DIRECTIVE_METADIRECTIVE;
    if (is_nested)
        error_at(syntax_location(&variant),
                 "a metadirective cannot choose another; give this one more 'when' clauses");
    return !is_nested;
}

/* The statement that the metadirective `stmt` is with this variant. */
static Stmt *apply_variant(const Stmt *stmt, Pragma variant)
{
    Stmt *body = stmt->directive.body;
    if (cursor_at_end(&variant.tokens) || cursor_is(&variant.tokens, "nothing"))
        return body;
    Stmt *replacement = arena_copy(stmt, sizeof *stmt);
    replacement->directive.directive = name_parse(variant);
    if (!body || name_takes_statement(replacement->directive.directive))
        return replacement;

    replacement->directive.body = NULL;
    Stmt *both = NEW(Stmt, .kind = STMT_BLOCK, .at = stmt->at, .span = stmt->span);
    LIST_PUSH(both->block, replacement);
    LIST_PUSH(both->block, body);
    return both;
}

typedef struct {
    const Choice *choice;
    SelectorMatch match;
} Candidate;

static AlternativeList choose(const Stmt *stmt, ChoiceList choices, bool on_device)
{
    VariantContext context = {on_device, stmt->directive.directive->parent};
    LIST(Candidate) candidates = {0};
    FOR_EACH (choice, choices) {
        Candidate candidate = {choice, {.processors = OMPICC_PROCESSORS}};
        if (!choice->is_otherwise)
            candidate.match = selector_match(choice->selector, context);
        if (!candidate.match.processors)
            continue;
        LIST_PUSH(candidates, candidate);
        size_t place = candidates.count - 1;
        for (; place > 0 && candidates.items[place - 1].match.score < candidate.match.score;
             place--)
            candidates.items[place] = candidates.items[place - 1];
        candidates.items[place] = candidate;
    }

    AlternativeList alternatives = {0};
    unsigned left = variant_side(context);
    FOR_EACH (candidate, candidates) {
        unsigned processors = candidate->match.processors & left;
        if (!processors)
            continue;
        Alternative alternative = {.stmt = apply_variant(stmt, candidate->choice->variant),
                                   .processors = processors == left ? 0 : processors};
        FOR_EACH (condition, candidate->match.conditions)
            LIST_PUSH(alternative.conditions, *condition);
        LIST_PUSH(alternatives, alternative);
        if (alternative.conditions.count == 0)
            left &= ~processors;
        if (!left)
            return alternatives;
    }
    LIST_PUSH(alternatives, (Alternative){.stmt = stmt->directive.body});
    return alternatives;
}

/* `begin metadirective` has taken one statement, so no other may come before its end. */
static void check_delimited(const Stmt *stmt)
{
    const Directive *directive = stmt->directive.directive;
    const char *next = stmt->span.end, *end = directive->pragma.unit->text.end;
    while (next < end && (isspace((unsigned char)*next) || strncmp(next, "# ", 2) == 0))
        next = *next == '#' ? strchrnul(next, '\n') : next + 1;
    if (strncmp(next, "#pragma omp end", strlen("#pragma omp end")) != 0)
        error_at(directive->at, "'begin metadirective' must have its 'end metadirective' after one "
                                "statement; put several in braces");
}

void metadirective_resolve(Stmt *stmt)
{
    Directive *directive = stmt->directive.directive;
    if (stmt->directive.body && strncmp(directive->text, "begin", strlen("begin")) == 0)
        check_delimited(stmt);
    Pragma pragma = directive->pragma;
    ChoiceList choices = {0};
    while (!cursor_at_end(&pragma.tokens)) {
        Choice choice = {0};
        if (!parse_choice(&pragma, &choice) || !check_variant(choice.variant))
            break;
        LIST_PUSH(choices, choice);
        cursor_accept(&pragma.tokens, ",");
    }
    directive->on_host = choose(stmt, choices, false);
    directive->on_device = choose(stmt, choices, true);
}
