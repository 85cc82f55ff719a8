/* The table gives each clause a shape, and each shape has a parser here. Most shapes may open with
 * modifiers and a colon, which one loop reads for all of them. */
#include "openmp/clause.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"

#include "openmp/advice.h"
#include "openmp/induction.h"
#include "openmp/item.h"
#include "openmp/name.h"
#include "openmp/reduction.h"
#include "openmp/syntax.h"

#include <string.h>

static bool parse_value(Pragma *pragma, const Clause *clause, Operand *value)
{
    *value = operand_parse(pragma);
    if (!value->expr)
        return false;
    if (type_is_scalar(value->expr->type))
        return true;
    error_at(value->expr->at, "'%s' needs a number, not a '%s'", clause_name(clause->kind),
             type_spelling(value->expr->type));
    return false;
}

static bool parse_parenthesized_value(Pragma *pragma, const Clause *clause, Operand *value)
{
    Pragma inside;
    return syntax_parentheses(pragma, &inside) && parse_value(&inside, clause, value) &&
           syntax_expect_end(&inside);
}

static bool skip_parentheses(Pragma *pragma)
{
    Pragma inside;
    return syntax_parentheses(pragma, &inside);
}

/* Takes the word `name` if a parenthesis follows it. */
static bool accept_call(Pragma *pragma, const char *name)
{
    return strcmp(cursor_peek(&pragma->tokens, 1)->text, "(") == 0 &&
           cursor_accept(&pragma->tokens, name);
}

static bool parse_keyword(Pragma *pragma, const char *place, Keyword *keyword)
{
    const Token *word = syntax_expect_word(pragma, "a keyword");
    if (!word)
        return false;
    Suggestion suggestion = {.written = word->text};
    if (keyword_find(word->text, place, keyword, &suggestion))
        return true;
    error_at(word->at, "'%s' is not a kind of %s%s", word->text, place,
             advice_on_keyword(place, &suggestion));
    return false;
}

static bool parse_iterator(Pragma *pragma, Clause *clause)
{
    Iterator iterator = {.type_text = "int"};
    Type *type = type_basic(TYPE_INT);
    const Token *equals = syntax_find(pragma, "=");
    if (equals && equals - pragma->tokens.next > 1) {
        Pragma type_name = *pragma;
        type_name.tokens.end = equals - 1;
        if (!(type = pragma_parse_type_name(&type_name)))
            return false;
        iterator.type_text = syntax_text_since(&type_name, pragma->tokens.next);
        pragma->tokens.next = equals - 1;
    }
    const Token *name = syntax_expect_word(pragma, "an iterator's name");
    if (!name || !syntax_expect(pragma, "=") || !parse_value(pragma, clause, &iterator.begin) ||
        !syntax_expect(pragma, ":") || !parse_value(pragma, clause, &iterator.end) ||
        (cursor_accept(&pragma->tokens, ":") && !parse_value(pragma, clause, &iterator.step)))
        return false;
    iterator.variable = pragma_declare_variable(pragma, name->text, type, name->at);
    LIST_PUSH(clause->iterators, iterator);
    return true;
}

/* The iterators stay in the scope of `pragma`. */
static bool parse_iterators(Pragma *pragma, Clause *clause)
{
    Pragma inside;
    if (!syntax_parentheses(pragma, &inside))
        return false;
    pragma_open_scope(&inside);
    do {
        if (!parse_iterator(&inside, clause))
            return false;
    } while (cursor_accept(&inside.tokens, ","));
    pragma->scope = inside.scope;
    return syntax_expect_end(&inside);
}

/* Only a CUDA device has a choice, between its two interfaces, so the first of those decides. */
static bool parse_preferences(Pragma *pragma, Clause *clause)
{
    static const char *const names[][3] = {{"\"cuda\"", "omp_ifr_cuda", "1"},
                                           {"\"cuda_driver\"", "omp_ifr_cuda_driver", "2"}};
    Pragma inside;
    if (!syntax_parentheses(pragma, &inside))
        return false;
    while (!cursor_at_end(&inside.tokens)) {
        const char *word = cursor_take(&inside.tokens)->text;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            for (size_t j = 0; j < COUNT_OF(names[i]); j++)
                if (strcmp(word, names[i][j]) == 0) {
                    clause->prefers_cuda_runtime = i == 0;
                    return true;
                }
    }
    return true;
}

static bool parse_mapper_name(Pragma *pragma, Clause *clause)
{
    Pragma inside;
    const Token *name;
    if (!syntax_parentheses(pragma, &inside) ||
        !(name = syntax_expect_word(&inside, "a mapper's name")))
        return false;
    clause->identifier = name->text;
    return syntax_expect_end(&inside);
}

/* An induction's step may have any type. */
static bool parse_step(Pragma *pragma, Clause *clause)
{
    Pragma inside;
    if (!syntax_parentheses(pragma, &inside))
        return false;
    clause->value = operand_parse(&inside);
    return clause->value.expr && syntax_expect_end(&inside);
}

static bool parse_modifier(Pragma *pragma, Clause *clause)
{
    ClauseKind kind = clause->kind;
    bool moves_data = kind == CLAUSE_MAP || kind == CLAUSE_TO || kind == CLAUSE_FROM;
    if ((moves_data || kind == CLAUSE_DEPEND) && accept_call(pragma, "iterator"))
        return parse_iterators(pragma, clause);
    if (moves_data && accept_call(pragma, "mapper"))
        return parse_mapper_name(pragma, clause);
    if (kind == CLAUSE_INIT && accept_call(pragma, "prefer_type"))
        return parse_preferences(pragma, clause);
    if (kind == CLAUSE_INDUCTION && accept_call(pragma, "step"))
        return parse_step(pragma, clause);

    const Token *word = syntax_expect_word(pragma, "a modifier");
    if (!word)
        return false;
    Suggestion suggestion = {.written = word->text};
    Modifier modifier;
    if (modifier_find(word->text, clause_name(kind), &modifier, &suggestion)) {
        clause->modifiers |= 1U << modifier;
        return true;
    }
    Keyword earlier = clause->keyword;
    if (!keyword_find(word->text, clause_name(kind), &clause->keyword, &suggestion))
        error_at(word->at, "'%s' is not a modifier of '%s'%s", word->text, clause_name(kind),
                 advice_on_keyword(clause_name(kind), &suggestion));
    else if (earlier != KEYWORD_ABSENT)
        error_at(word->at, "this '%s' clause is already '%s'; write a second clause for '%s'",
                 clause_name(kind), keyword_name(earlier), word->text);
    else
        return true;
    return false;
}

static bool parse_modifiers_before(Pragma *pragma, const Token *separator, Clause *clause)
{
    Pragma modifiers = syntax_split(pragma, separator);
    do {
        if (!parse_modifier(&modifiers, clause))
            return false;
        cursor_accept(&modifiers.tokens, ",");
    } while (!cursor_at_end(&modifiers.tokens));
    pragma->scope = modifiers.scope;
    return true;
}

static bool parse_modifiers(Pragma *pragma, Clause *clause)
{
    const Token *colon = syntax_find(pragma, ":"), *word = cursor_peek(&pragma->tokens, 0);
    if (colon)
        return parse_modifiers_before(pragma, colon, clause);
    Keyword keyword;
    if (clause_shape(clause->kind) != ARGUMENT_LOCATORS || word->kind != TOKEN_WORD ||
        pragma_lookup(pragma, word->text) ||
        !keyword_find(word->text, clause_name(clause->kind), &keyword,
                      &(Suggestion){.written = ""}))
        return true;
    error_at(word->at, "expected ':' after '%s'", word->text);
    return false;
}

static bool parse_values(Pragma *pragma, Clause *clause)
{
    do {
        Operand value = {0};
        bool is_fill = clause->kind == CLAUSE_COUNTS && cursor_accept(&pragma->tokens, "omp_fill");
        if (!is_fill && !parse_value(pragma, clause, &value))
            return false;
        LIST_PUSH(clause->values, value);
    } while (cursor_accept(&pragma->tokens, ","));
    return true;
}

/* `x: 2`, `x: step(2)`, and with the modifier `val`, which changes nothing in C. */
static bool parse_stepped_variables(Pragma *pragma, Clause *clause)
{
    Pragma inside, *list = pragma;
    if (accept_call(pragma, "val")) {
        if (!syntax_parentheses(pragma, &inside))
            return false;
        list = &inside;
    }
    if (!item_parse_list(list, &clause->items, true))
        return false;
    if (!cursor_accept(&pragma->tokens, ":"))
        return true;
    do {
        if (accept_call(pragma, "step")) {
            if (!parse_parenthesized_value(pragma, clause, &clause->value))
                return false;
        } else if (pragma_lookup(pragma, intern("val")) || !cursor_accept(&pragma->tokens, "val")) {
            return parse_value(pragma, clause, &clause->value);
        }
    } while (cursor_accept(&pragma->tokens, ","));
    return true;
}

/* `if(target: ...)`, and since OpenMP 6.0 any clause, may name the leaf that it is for. The
 * newer form is left out of the text, as host compilers do not know it. */
static bool parse_leaf_name(Pragma *pragma, Clause *clause, DirectiveSet leaves)
{
    TokenCursor rest = pragma->tokens;
    DirectiveKind kind = name_parse_leaf(&rest);
    bool is_for_leaf = DIRECTIVE_BIT(kind) & leaves & clause_places(clause->kind);
    if (kind == DIRECTIVE_FOREIGN || !cursor_is(&rest, ":") ||
        (clause->kind != CLAUSE_IF && (!is_for_leaf || clause->kind == CLAUSE_SCHEDULE)))
        return true;
    if (!is_for_leaf) {
        error_at(syntax_location(pragma), "'%s' is no part of this construct that takes 'if'",
                 directive_name(kind));
        return false;
    }
    clause->leaves = DIRECTIVE_BIT(kind);
    pragma->tokens.next = rest.next + 1;
    if (clause->kind != CLAUSE_IF) {
        const char *argument = strchr(clause->text, ':') + 1;
        clause->text = arena_format("%s(%s", clause_name(clause->kind), argument);
    }
    return true;
}

static bool parse_bounds(Pragma *pragma, Clause *clause)
{
    if (!parse_value(pragma, clause, &clause->value))
        return false;
    if (!cursor_accept(&pragma->tokens, ":"))
        return true;
    clause->lower = clause->value;
    return parse_value(pragma, clause, &clause->value);
}

/* As in `reduction(sum: +)`. */
static bool is_written_backwards(const Pragma *pragma, const Token *colon)
{
    const Decl *before = pragma_lookup(pragma, colon[-1].text);
    const Decl *after =
        colon + 2 == pragma->tokens.end ? pragma_lookup(pragma, colon[1].text) : before;
    return before && before->kind == DECL_VARIABLE && (!after || after->kind != DECL_VARIABLE);
}

static bool parse_reduction(Pragma *pragma, Clause *clause)
{
    const Token *colon = syntax_find(pragma, ":");
    if (!colon || colon == pragma->tokens.next) {
        error_at(clause->at, "'%s' needs an operator and a colon, as in %s(+: sum)",
                 clause_name(clause->kind), clause_name(clause->kind));
        return false;
    }
    if (is_written_backwards(pragma, colon)) {
        error_at(colon[1].at, "the operator comes first: %s(%s: %s)", clause_name(clause->kind),
                 colon[1].text, colon[-1].text);
        return false;
    }
    if (colon - 1 > pragma->tokens.next && !parse_modifiers_before(pragma, colon - 1, clause))
        return false;
    clause->identifier = colon[-1].text;
    pragma->tokens.next = colon + 1;
    if (!item_parse_list(pragma, &clause->items, false))
        return false;
    bool is_valid = true;
    FOR_EACH (item, clause->items)
        is_valid &= reduction_resolve(pragma, colon - 1, item);
    return is_valid;
}

static bool parse_induction(Pragma *pragma, Clause *clause)
{
    const Token *colon = syntax_find(pragma, ":");
    if (colon && colon - 1 > pragma->tokens.next &&
        !parse_modifiers_before(pragma, colon - 1, clause))
        return false;
    if (!colon || !clause->value.expr) {
        error_at(clause->at, "'induction' needs a step and an operator, as in "
                             "induction(step(2), *: power)");
        return false;
    }
    clause->identifier = colon[-1].text;
    pragma->tokens.next = colon + 1;
    if (!item_parse_list(pragma, &clause->items, true))
        return false;
    bool is_valid = true;
    FOR_EACH (item, clause->items)
        is_valid &= induction_resolve(pragma, clause, item);
    return is_valid;
}

static bool parse_allocate(Pragma *pragma, Clause *clause)
{
    if (syntax_find(pragma, ":")) {
        do {
            bool is_valid = accept_call(pragma, "align")
                                ? parse_parenthesized_value(pragma, clause, &clause->lower)
                            : accept_call(pragma, "allocator")
                                ? parse_parenthesized_value(pragma, clause, &clause->value)
                                : parse_value(pragma, clause, &clause->value);
            if (!is_valid)
                return false;
        } while (cursor_accept(&pragma->tokens, ","));
        if (!syntax_expect(pragma, ":"))
            return false;
    }
    return item_parse_list(pragma, &clause->items, true);
}

/* Memory spaces and traits are passed over: a device has one kind of heap. */
static bool parse_allocators(Pragma *pragma, Clause *clause)
{
    const Token *colon = syntax_find(pragma, ":");
    if (colon)
        syntax_split(pragma, colon);
    do {
        const Token *name = syntax_expect_word(pragma, "an allocator");
        if (!name || (cursor_is(&pragma->tokens, "(") && !skip_parentheses(pragma)))
            return false;
        Decl *allocator = pragma_lookup(pragma, name->text);
        if (!allocator) {
            pragma_report_undeclared(pragma, name);
            return false;
        }
        if (allocator->kind == DECL_VARIABLE && !allocator->in_system_header)
            LIST_PUSH(clause->items, item_of_variable(allocator, name->at));
    } while (cursor_accept(&pragma->tokens, ","));
    return true;
}

static bool parse_argument(Pragma *pragma, Clause *clause)
{
    const char *name = clause_name(clause->kind);
    switch (clause_shape(clause->kind)) {
    case ARGUMENT_NONE:
        return true;
    case ARGUMENT_EXPRESSION:
    case ARGUMENT_OPTIONAL_EXPRESSION:
        return parse_modifiers(pragma, clause) && parse_value(pragma, clause, &clause->value);
    case ARGUMENT_EXPRESSIONS:
        return parse_values(pragma, clause);
    case ARGUMENT_KEYWORD:
        return parse_modifiers(pragma, clause) && parse_keyword(pragma, name, &clause->keyword);
    case ARGUMENT_VARIABLES:
        return parse_modifiers(pragma, clause) && item_parse_list(pragma, &clause->items, true);
    case ARGUMENT_LOCATORS:
        return parse_modifiers(pragma, clause) && item_parse_list(pragma, &clause->items, false);
    case ARGUMENT_STEPPED_VARIABLES:
        return parse_stepped_variables(pragma, clause);
    case ARGUMENT_BOUNDS:
        return parse_bounds(pragma, clause);
    case ARGUMENT_SCHEDULE:
        return parse_modifiers(pragma, clause) && parse_keyword(pragma, name, &clause->keyword) &&
               (!cursor_accept(&pragma->tokens, ",") ||
                parse_value(pragma, clause, &clause->value));
    case ARGUMENT_DEFAULTMAP:
        clause->category = KEYWORD_ALL;
        return parse_keyword(pragma, name, &clause->keyword) &&
               (!cursor_accept(&pragma->tokens, ":") ||
                parse_keyword(pragma, "category", &clause->category));
    case ARGUMENT_REDUCTION:
        return (clause->kind == CLAUSE_INDUCTION ? parse_induction : parse_reduction)(pragma,
                                                                                      clause);
    case ARGUMENT_ALLOCATE:
        return parse_allocate(pragma, clause);
    case ARGUMENT_ALLOCATORS:
        return parse_allocators(pragma, clause);
    case ARGUMENT_IGNORED:
        pragma->tokens.next = pragma->tokens.end;
        return true;
    }
    return false;
}

static bool needs_argument(ClauseKind kind)
{
    ArgumentShape shape = clause_shape(kind);
    return shape != ARGUMENT_NONE && shape != ARGUMENT_OPTIONAL_EXPRESSION &&
           shape != ARGUMENT_IGNORED && kind != CLAUSE_DESTROY;
}

static bool find_kind(const Token *word, const Directive *first, ClauseKind *kind)
{
    for (*kind = 0; (int)*kind < CLAUSE_KIND_COUNT; ++*kind)
        if ((clause_places(*kind) & name_leaves(first)) && !strcmp(clause_name(*kind), word->text))
            return true;
    return false;
}

static Keyword map_type(Keyword written, DirectiveKind directive)
{
    bool exits = directive == DIRECTIVE_TARGET_EXIT_DATA;
    if (written == KEYWORD_STORAGE)
        return exits ? KEYWORD_RELEASE : KEYWORD_ALLOC;
    if (written != KEYWORD_ABSENT && written != KEYWORD_TOFROM)
        return written;
    if (directive == DIRECTIVE_TARGET_ENTER_DATA)
        return KEYWORD_TO;
    return exits ? KEYWORD_FROM : KEYWORD_TOFROM;
}

static bool parse_clause(Pragma *pragma, const Directive *first, Clause *clause)
{
    const Token *word = syntax_expect_word(pragma, "a clause");
    if (!word) {
        pragma->tokens.next = pragma->tokens.end;
        return false;
    }
    *clause = (Clause){.at = word->at};
    bool is_known = find_kind(word, first, &clause->kind);
    if (!is_known && !advise_on_clause(first, word, &pragma->tokens))
        pragma->tokens.next = pragma->tokens.end;
    bool has_argument =
        cursor_is(&pragma->tokens, "(") || (is_known && needs_argument(clause->kind));
    Pragma inside;
    if ((has_argument && !syntax_parentheses(pragma, &inside)) || !is_known)
        return false;
    clause->text = syntax_text_since(pragma, word);

    if (clause->kind == CLAUSE_DEPEND && first->kind == DIRECTIVE_ORDERED)
        clause->kind = CLAUSE_DOACROSS;
    if (has_argument && !(parse_leaf_name(&inside, clause, name_leaves(first)) &&
                          parse_argument(&inside, clause) && syntax_expect_end(&inside)))
        return false;
    clause->has_default_type = clause->kind == CLAUSE_MAP && clause->keyword == KEYWORD_ABSENT;
    if (clause->kind == CLAUSE_MAP || clause->keyword == KEYWORD_STORAGE)
        clause->keyword = map_type(clause->keyword, first->kind);
    return true;
}

/* Two `if` clauses may name different leaves, and two defaults different categories. */
static bool is_repeated(const Clause *earlier, const Clause *clause)
{
    if (earlier->kind != clause->kind)
        return false;
    if (clause->kind == CLAUSE_IF)
        return !earlier->leaves || !clause->leaves || earlier->leaves == clause->leaves;
    if (clause_shape(clause->kind) == ARGUMENT_DEFAULTMAP)
        return earlier->category == clause->category || earlier->category == KEYWORD_ALL ||
               clause->category == KEYWORD_ALL;
    return !clause_repeats(clause->kind);
}

static bool check_unique(ClauseList clauses, const Clause *clause)
{
    FOR_EACH (earlier, clauses) {
        if (is_repeated(earlier, clause)) {
            error_at(clause->at, "'%s' repeats '%s'", clause->text, earlier->text);
            return false;
        }
    }
    return true;
}

ClauseList clause_parse_list(Pragma *pragma, const Directive *first)
{
    ClauseList clauses = {0};
    while (!cursor_at_end(&pragma->tokens)) {
        cursor_accept(&pragma->tokens, ",");
        Clause clause;
        if (parse_clause(pragma, first, &clause) && check_unique(clauses, &clause))
            LIST_PUSH(clauses, clause);
    }
    return clauses;
}

Clause clause_implied(ClauseKind kind, Item item)
{
    Clause clause = {.kind = kind, .at = item.at};
    LIST_PUSH(clause.items, item);
    return clause;
}

int64_t clause_constant(const Directive *directive, ClauseKind kind, int64_t if_absent)
{
    const Clause *clause = directive_clause(directive, kind);
    int64_t value;
    if (!clause || !clause->value.expr)
        return if_absent;
    if (constant_integer(clause->value.expr, &value) && value > 0)
        return value;
    error_at(clause->at, "'%s' needs a positive integer constant", clause_name(kind));
    return if_absent;
}
