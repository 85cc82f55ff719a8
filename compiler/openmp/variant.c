/* `declare variant` names a function that stands in for the one declared next. Between `begin` and
 * `end declare variant`, each definition stands in for the function of its own name, and so gets a
 * new one. The host compiler sees neither form: calls are redirected before it reads them. */
#include "openmp/variant.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "check/make.h"
#include "openmp/declare.h"
#include "openmp/selector.h"
#include "openmp/syntax.h"

#include <string.h>

enum { DEEPEST_BLOCK = 64 };

typedef struct {
    Location at;
    Decl *function;
    Selector selector;
    NameList device_pointers; /* The parameters in `need_device_ptr`. */
    uint64_t device_pointer_positions;
} Variant;
typedef LIST(Variant *) VariantList;

typedef struct {
    Pragma pragma;
    Selector selector; /* With the traits of the blocks around it. */
    bool is_skipped;   /* It applies nowhere, and may not even be C that we can read. */
} Block;

static Table variants_by_name;
static NameList base_names;
static VariantList awaiting_base;
static LIST(Block) open_blocks;
static Table original_names; /* Of the definitions in blocks. */
static int definition_count;

static void add_variant(const char *base_name, Variant *variant)
{
    VariantList *variants = table_get(&variants_by_name, base_name);
    if (!variants) {
        variants = arena_alloc(sizeof *variants);
        table_put(&variants_by_name, base_name, variants);
        LIST_PUSH(base_names, base_name);
    }
    LIST_PUSH(*variants, variant);
}

static bool parse_match(Pragma pragma, Selector *selector)
{
    if (!selector_parse(pragma, selector))
        return false;
    FOR_EACH (trait, *selector) {
        int64_t value;
        if (trait->condition.expr && !constant_integer(trait->condition.expr, &value)) {
            error_at(trait->condition.expr->at,
                     "the condition of a function variant must be a constant; a metadirective "
                     "can test one that is not");
            return false;
        }
    }
    return true;
}

static void parse_adjustment(Pragma pragma, Variant *variant)
{
    if (!cursor_accept(&pragma.tokens, "need_device_ptr"))
        return;
    while (cursor_accept(&pragma.tokens, ":") || cursor_accept(&pragma.tokens, ","))
        LIST_PUSH(variant->device_pointers, cursor_take(&pragma.tokens)->text);
}

static bool parse_clauses(Pragma pragma, Variant *variant)
{
    bool has_match = false;
    while (!cursor_at_end(&pragma.tokens)) {
        Pragma inside;
        if (cursor_accept(&pragma.tokens, "adjust_args")) {
            if (!syntax_parentheses(&pragma, &inside))
                return false;
            parse_adjustment(inside, variant);
        } else if (cursor_is(&pragma.tokens, "append_args")) {
            error_at(syntax_location(&pragma), "'append_args' is not supported");
            return false;
        } else if (!syntax_expect(&pragma, "match") || !syntax_parentheses(&pragma, &inside) ||
                   !parse_match(inside, &variant->selector)) {
            return false;
        } else {
            has_match = true;
        }
        cursor_accept(&pragma.tokens, ",");
    }
    return has_match || syntax_expect(&pragma, "match");
}

static void declare_named_variant(Pragma pragma)
{
    Pragma inside;
    const Token *name;
    if (!syntax_parentheses(&pragma, &inside) ||
        !(name = syntax_expect_word(&inside, "a function's name")))
        return;
    Variant *variant =
        NEW(Variant, .at = pragma.at, .function = pragma_lookup(&pragma, name->text));
    if (!variant->function)
        pragma_report_undeclared(&pragma, name);
    else if (variant->function->kind != DECL_FUNCTION)
        error_at(name->at, "the variant '%s' is not a function", name->text);
    else if (parse_clauses(pragma, variant))
        LIST_PUSH(awaiting_base, variant);
}

/* A system header's variants describe the devices of the compiler that it came with. */
static void begin_block(const Pragma *pragma)
{
    Variant variant = {0};
    bool is_skipped = pragma->in_system_header;
    if (open_blocks.count == DEEPEST_BLOCK)
        error_at(pragma->at, "'begin declare variant' is nested more than %d deep", DEEPEST_BLOCK);
    is_skipped |= open_blocks.count >= DEEPEST_BLOCK || variant_is_skipping();
    if (open_blocks.count > 0 && !is_skipped) {
        FOR_EACH (trait, LIST_LAST(open_blocks).selector)
            LIST_PUSH(variant.selector, *trait);
    }
    is_skipped = is_skipped || !parse_clauses(*pragma, &variant) ||
                 (!selector_can_match(variant.selector, false) &&
                  !selector_can_match(variant.selector, true));
    LIST_PUSH(open_blocks, (Block){*pragma, variant.selector, is_skipped});
}

static void end_block(const Pragma *pragma)
{
    if (open_blocks.count == 0) {
        error_at(pragma->at, "'end declare variant' has no 'begin declare variant' to end");
        return;
    }
    Block block = open_blocks.items[--open_blocks.count];
    if (open_blocks.count > 0 && LIST_LAST(open_blocks).is_skipped)
        return;
    if (block.is_skipped) {
        declare_edit_host((Span){block.pragma.span.begin, pragma->span.end}, "");
    } else {
        declare_edit_host(block.pragma.span, "");
        declare_edit_host(pragma->span, "");
    }
}

bool variant_is_skipping(void)
{
    return open_blocks.count > 0 && LIST_LAST(open_blocks).is_skipped;
}

void variant_directive(const Directive *directive)
{
    if (directive->kind == DIRECTIVE_BEGIN_DECLARE_VARIANT) {
        begin_block(&directive->pragma);
    } else if (directive->kind == DIRECTIVE_END_DECLARE_VARIANT) {
        end_block(&directive->pragma);
    } else if (!variant_is_skipping()) {
        declare_named_variant(directive->pragma);
        declare_edit_host(directive->pragma.span, "");
    }
}

const char *variant_definition_name(const char *name)
{
    if (open_blocks.count == 0 || variant_is_skipping())
        return open_blocks.count == 0 ? name : NULL;
    const char *renamed = intern(arena_format("%s_ompicc_variant_%d", name, ++definition_count));
    table_put(&original_names, renamed, name);
    return renamed;
}

static void add_defined_variant(Decl *function, Span span)
{
    Selector selector = LIST_LAST(open_blocks).selector;
    add_variant(table_get(&original_names, function->name),
                NEW(Variant, .at = function->at, .function = function, .selector = selector));
    /* The new name means something only in this file. */
    function->linkage = LINKAGE_INTERNAL;
    declare_target_set(function, (DeclareTarget){.device_type = KEYWORD_ANY});
    if (selector_can_match(selector, false))
        declare_edit_host(function->name_span, function->name);
    else
        declare_edit_host(span, "");
}

/* The tree keeps no names for a prototype's parameters, so they are read from its text. Returns -1
 * if there is none of this name. */
static int parameter_position(const Decl *function, Span declaration, const char *name)
{
    const char *text =
        memmem(declaration.begin, span_length(declaration), function->name, strlen(function->name));
    size_t length = strlen(name);
    for (int position = 0, depth = 0; text && text + length < declaration.end; text++) {
        if (*text == ')' && --depth == 0)
            break;
        depth += *text == '(';
        position += *text == ',' && depth == 1;
        if (depth > 0 && !is_name_byte(text[-1]) && strncmp(text, name, length) == 0 &&
            !is_name_byte(text[length]))
            return position;
    }
    return -1;
}

static void find_device_pointers(Variant *variant, const Decl *base, Span declaration)
{
    FOR_EACH (name, variant->device_pointers) {
        int position = parameter_position(base, declaration, *name);
        if (position < 0 || position >= 64)
            error_at(variant->at, "'%s' is not a parameter of '%s'", *name, base->name);
        else
            variant->device_pointer_positions |= (uint64_t)1 << position;
    }
}

void variant_note_declaration(Decl *decl, Span span)
{
    if (open_blocks.count > 0 && table_get(&original_names, decl->name))
        add_defined_variant(decl, span);
    FOR_EACH (cursor, awaiting_base) {
        Variant *variant = *cursor;
        if (decl->kind != DECL_FUNCTION) {
            error_at(variant->at, "'declare variant' must be followed by a function");
        } else if (!type_compatible(decl->type, variant->function->type)) {
            error_at(variant->at, "the variant '%s' must have the type of '%s'",
                     variant->function->name, decl->name);
        } else {
            find_device_pointers(variant, decl, span);
            add_variant(decl->name, variant);
        }
    }
    awaiting_base.count = 0;
}

void variant_finish(void)
{
    FOR_EACH (variant, awaiting_base)
        error_at((*variant)->at, "'declare variant' must be followed by a function");
    FOR_EACH (block, open_blocks)
        error_at(block->pragma.at, "this 'begin declare variant' has no 'end declare variant'");
    awaiting_base.count = open_blocks.count = 0;
}

static VariantList variants_of(const Decl *base)
{
    const VariantList *variants = table_get(&variants_by_name, base->name);
    return variants && variants->items[0]->function->unit == base->unit ? *variants
                                                                        : (VariantList){0};
}

Decl *variant_select(Decl *base, VariantContext context)
{
    VariantList variants = variants_of(base);
    Decl *best = base;
    uint64_t best_score = 0;
    FOR_EACH (variant, variants) {
        SelectorMatch match = selector_match((*variant)->selector, context);
        if (match.is_match && match.score > best_score) {
            best = (*variant)->function;
            best_score = match.score;
        }
    }
    return best;
}

void variant_walk_call(Walker *walker, Decl *base, const Directive *innermost)
{
    walk_expr(walker, make_name(variant_select(base, (VariantContext){true, innermost}), base->at));
}

bool variant_needs_device_pointer(const Decl *base, const Decl *variant, size_t parameter)
{
    VariantList variants = variants_of(base);
    FOR_EACH (candidate, variants)
        if ((*candidate)->function == variant && parameter < 64)
            return (*candidate)->device_pointer_positions >> parameter & 1;
    return false;
}

NameList variant_base_names(void)
{
    return base_names;
}
