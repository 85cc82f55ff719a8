/* OpenMP 5.2, chapter 7. A file is translated once for all its devices, so a selector can tell the
 * host from a device, but not one device from another: each is of the kinds `nohost` and `gpu`, and
 * has no `arch` or `isa`. A trait that is not known matches nowhere. */
#include "openmp/selector.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"
#include "openmp/declare.h"
#include "openmp/item.h"
#include "openmp/syntax.h"

#include <ctype.h>
#include <string.h>

static const char *const set_names[] = {
    [TRAITS_CONSTRUCT] = "construct",
    [TRAITS_DEVICE] = "device",
    [TRAITS_TARGET_DEVICE] = "target_device",
    [TRAITS_IMPLEMENTATION] = "implementation",
    [TRAITS_USER] = "user",
};

static bool is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool parse_score(Pragma *pragma, Trait *trait)
{
    Pragma inside;
    if (!syntax_find(pragma, ":") || !cursor_accept(&pragma->tokens, "score"))
        return true;
    if (!syntax_parentheses(pragma, &inside))
        return false;
    Operand score = operand_parse(&inside);
    if (score.expr && (!constant_integer(score.expr, &trait->score) || trait->score < 0))
        error_at(score.expr->at, "a score must be an integer constant, and not negative");
    return score.expr && syntax_expect(pragma, ":");
}

static bool parse_properties(Pragma *pragma, Trait *trait)
{
    if (!parse_score(pragma, trait))
        return false;
    if (is(trait->name, "condition") || is(trait->name, "device_num")) {
        trait->condition = operand_parse(pragma);
        return trait->condition.expr && syntax_expect_end(pragma);
    }
    while (!cursor_at_end(&pragma->tokens)) {
        const Token *token = cursor_take(&pragma->tokens);
        if (token->kind == TOKEN_STRING)
            LIST_PUSH(trait->properties, intern_span(token->text + 1, strlen(token->text) - 2));
        else if (token->kind == TOKEN_WORD)
            LIST_PUSH(trait->properties, token->text);
    }
    return true;
}

static bool parse_traits(Pragma *pragma, TraitSet set, Selector *selector)
{
    do {
        const Token *name = syntax_expect_word(pragma, "a trait");
        if (!name)
            return false;
        Trait trait = {.set = set, .name = name->text, .place = arena_copy(pragma, sizeof *pragma)};
        Pragma inside;
        if (cursor_is(&pragma->tokens, "(") &&
            !(syntax_parentheses(pragma, &inside) && parse_properties(&inside, &trait)))
            return false;
        LIST_PUSH(*selector, trait);
    } while (cursor_accept(&pragma->tokens, ","));
    return true;
}

static bool parse_set_name(Pragma *pragma, TraitSet *set)
{
    const Token *name = syntax_expect_word(pragma, "a set of traits, such as 'device'");
    if (!name)
        return false;
    Suggestion suggestion = {.written = name->text};
    for (*set = 0; *set < COUNT_OF(set_names); ++*set) {
        if (is(set_names[*set], name->text))
            return true;
        suggestion_consider(&suggestion, set_names[*set]);
    }
    error_at(name->at, "'%s' is not a set of traits%s", name->text, suggestion_text(&suggestion));
    return false;
}

bool selector_parse(Pragma pragma, Selector *selector)
{
    do {
        TraitSet set;
        if (!parse_set_name(&pragma, &set) || !syntax_expect(&pragma, "=") ||
            !syntax_expect(&pragma, "{") || !parse_traits(&pragma, set, selector) ||
            !syntax_expect(&pragma, "}"))
            return false;
    } while (cursor_accept(&pragma.tokens, ","));
    return syntax_expect_end(&pragma);
}

static bool is_of_kind(const char *kind, bool on_device)
{
    return is(kind, "any") || is(kind, on_device ? "nohost" : "host") ||
           is(kind, on_device ? "gpu" : "cpu");
}

/* The host compiler's macros describe its processor: `__x86_64__`, `__AVX2__`, `__SSE4_2__`. */
static bool host_has(const Trait *trait, const char *property)
{
    char *macro = arena_format("__%s__", property);
    if (is(trait->name, "isa"))
        for (char *c = macro; *c; c++)
            *c = *c == '.' ? '_' : (char)toupper((unsigned char)*c);
    return pragma_is_macro(trait->place, intern(macro));
}

static bool has_property(const Trait *trait, const char *property, bool on_device)
{
    if (is(trait->name, "arch") || is(trait->name, "isa"))
        return trait->set == TRAITS_DEVICE && !on_device && host_has(trait, property);
    if (trait->set != TRAITS_IMPLEMENTATION)
        return is(trait->name, "kind") &&
               is_of_kind(property, on_device || trait->set == TRAITS_TARGET_DEVICE);
    if (is(trait->name, "vendor"))
        return is(property, "ompicc") || is(property, "unknown");
    return is(trait->name, "requires") && declare_requires(property);
}

/* Whether a trait other than a construct holds, or may when the program runs. */
static bool may_hold(const Trait *trait, bool on_device)
{
    int64_t value;
    if (trait->condition.expr)
        return trait->set != TRAITS_USER || !constant_integer(trait->condition.expr, &value) ||
               value != 0;
    FOR_EACH (property, trait->properties)
        if (!has_property(trait, *property, on_device))
            return false;
    return trait->properties.count > 0 ||
           (trait->set == TRAITS_IMPLEMENTATION && declare_requires(trait->name));
}

bool selector_can_match(Selector selector, bool on_device)
{
    FOR_EACH (trait, selector)
        if (trait->set != TRAITS_CONSTRUCT && !may_hold(trait, on_device))
            return false;
    return true;
}

typedef LIST(DirectiveKind) Constructs;

/* Innermost first, and out to the `target` that all device code is in. */
static Constructs constructs_around(VariantContext context)
{
    const DirectiveSet traits =
        ON(TARGET) | ON(TEAMS) | ON(PARALLEL) | ON(FOR) | ON(SIMD) | ON(DISPATCH);
    Constructs constructs = {0};
    for (const Directive *outer = context.innermost; outer; outer = outer->parent) {
        if (directive_is(outer, traits))
            LIST_PUSH(constructs, outer->kind);
        if (outer->kind == DIRECTIVE_TARGET)
            return constructs;
    }
    if (context.on_device)
        LIST_PUSH(constructs, DIRECTIVE_TARGET);
    return constructs;
}

static uint64_t power_of_two(size_t exponent)
{
    return (uint64_t)1 << (exponent < 40 ? exponent : 40);
}

/* The selector's constructs must be among those around, in order; inner ones score higher. */
static bool match_constructs(Selector selector, Constructs around, uint64_t *score)
{
    size_t next = 0;
    for (size_t i = selector.count; i-- > 0;) {
        const Trait *trait = &selector.items[i];
        if (trait->set != TRAITS_CONSTRUCT)
            continue;
        while (next < around.count && !is(directive_name(around.items[next]), trait->name))
            next++;
        if (next++ == around.count)
            return false;
        *score += power_of_two(around.count - next);
    }
    return true;
}

SelectorMatch selector_match(Selector selector, VariantContext context)
{
    Constructs around = constructs_around(context);
    SelectorMatch match = {.score = 1};
    match.is_match = selector_can_match(selector, context.on_device) &&
                     match_constructs(selector, around, &match.score);
    FOR_EACH (trait, selector) {
        int64_t value;
        match.score +=
            is(trait->name, "kind") ? power_of_two(around.count) : (uint64_t)trait->score;
        if (trait->set == TRAITS_USER && trait->condition.expr &&
            !constant_integer(trait->condition.expr, &value))
            LIST_PUSH(match.conditions, trait->condition);
    }
    return match;
}
