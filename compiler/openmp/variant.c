/* `declare variant` names a function that stands in for the one declared next. Between `begin` and
 * `end declare variant`, each definition stands in for the function of its own name, and so gets a
 * new one. The host compiler sees neither form: calls are redirected before it reads them.
 *
 * A block for one maker's GPUs is *foreign*: it may be written for that maker's compiler. Only its
 * functions and constants count, and the host compiler sees nothing of it. */
#include "openmp/variant.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "check/make.h"
#include "openmp/declare.h"
#include "openmp/selector.h"
#include "openmp/syntax.h"
#include "parse/parse.h"

#include <string.h>

enum { DEEPEST_BLOCK = 64 };

typedef struct {
    Location at;
    Decl *function;
    Selector selector;
    NameList device_pointers; /* The parameters in `need_device_ptr`. */
    uint64_t device_pointer_positions;
    AppendedList appended;
    const char *host_test; /* A call that tells whether its conditions hold; NULL if it has none. */
    bool is_foreign;
} Variant;
typedef LIST(Variant *) VariantList;

typedef struct {
    Pragma pragma;
    Selector selector; /* With the traits of the blocks around it. */
    bool is_skipped;   /* It applies nowhere, and may not even be C that we can read. */
    bool is_foreign;
    const char *host_test, *host_text; /* The second stands in the directive's place. */
} Block;

/* How often a variable is defined. */
typedef struct {
    int in_foreign_blocks, elsewhere;
} Definitions;

static Table variants_by_name;
static NameList base_names;
static VariantList awaiting_base;
static LIST(Block) open_blocks;
static Table original_names;   /* Of the definitions in blocks. */
static Table defined_variants; /* From such a definition to its Variant. */
static Table definitions;      /* From a variable to its Definitions. */
static DeclList foreign_variables;
static DeclList foreign_functions; /* Those whose bodies are not parsed yet. */
static int definition_count, test_count;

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

/* The conditions go into a function in the directive's place, where no name of a caller can hide
 * those that they use. Returns its definition, or "". */
static const char *define_host_test(Variant *variant)
{
    OperandList conditions = selector_conditions(variant->selector, false);
    if (!conditions.count || !(selector_processors(variant->selector) & OMPICC_PROCESSOR_HOST))
        return "";
    const char *text = "1";
    FOR_EACH (condition, conditions)
        text = arena_format("%s && (%s)", text, condition->text);
    variant->host_test = arena_format("ompicc_applies_%d()", ++test_count);
    return arena_format("static __attribute__((unused)) int ompicc_applies_%d(void) { return %s; }",
                        test_count, text);
}

static bool parse_appended(Pragma pragma, Variant *variant)
{
    do {
        Pragma types;
        if (!syntax_expect(&pragma, "interop") || !syntax_parentheses(&pragma, &types))
            return false;
        if (!syntax_find(&types, "target") && !syntax_find(&types, "targetsync")) {
            error_at(syntax_location(&types), "expected 'target' or 'targetsync'");
            return false;
        }
        LIST_PUSH(variant->appended, syntax_find(&types, "targetsync") != NULL);
    } while (cursor_accept(&pragma.tokens, ","));
    return syntax_expect_end(&pragma);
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
        } else if (cursor_accept(&pragma.tokens, "append_args")) {
            if (!syntax_parentheses(&pragma, &inside) || !parse_appended(inside, variant))
                return false;
        } else if (!syntax_expect(&pragma, "match") || !syntax_parentheses(&pragma, &inside) ||
                   !selector_parse(inside, &variant->selector)) {
            return false;
        } else {
            has_match = true;
        }
        cursor_accept(&pragma.tokens, ",");
    }
    return has_match || syntax_expect(&pragma, "match");
}

/* Returns what the host compiler sees in the directive's place. */
static const char *declare_named_variant(Pragma pragma)
{
    Pragma inside;
    const Token *name;
    if (!syntax_parentheses(&pragma, &inside) ||
        !(name = syntax_expect_word(&inside, "a function's name")))
        return "";
    Variant *variant =
        NEW(Variant, .at = pragma.at, .function = pragma_lookup(&pragma, name->text));
    if (!variant->function)
        pragma_report_undeclared(&pragma, name);
    else if (variant->function->kind != DECL_FUNCTION)
        error_at(name->at, "the variant '%s' is not a function", name->text);
    else if (parse_clauses(pragma, variant))
        LIST_PUSH(awaiting_base, variant);
    return define_host_test(variant);
}

static const Block *innermost_block(void)
{
    static const Block none;
    return open_blocks.count > 0 ? &LIST_LAST(open_blocks) : &none;
}

/* A system header's variants describe the devices of the compiler that it came with. */
static void begin_block(const Pragma *pragma)
{
    const Block *outer = innermost_block();
    Variant variant = {0};
    bool is_skipped = pragma->in_system_header;
    if (open_blocks.count == DEEPEST_BLOCK)
        error_at(pragma->at, "'begin declare variant' is nested more than %d deep", DEEPEST_BLOCK);
    is_skipped |= open_blocks.count >= DEEPEST_BLOCK || outer->is_skipped;
    if (!is_skipped) {
        FOR_EACH (trait, outer->selector)
            LIST_PUSH(variant.selector, *trait);
    }
    is_skipped = is_skipped || !parse_clauses(*pragma, &variant);
    unsigned processors = is_skipped ? 0 : selector_processors(variant.selector);
    bool is_foreign = !(processors & (OMPICC_PROCESSOR_HOST | OMPICC_PROCESSOR_OTHER_GPU));
    if (outer->is_foreign && !is_foreign)
        processors = 0;
    if (variant.appended.count)
        error_at(pragma->at, "'begin declare variant' cannot have 'append_args'");
    const char *host_text = processors ? define_host_test(&variant) : "";
    Block block = {*pragma,    variant.selector,  !processors,
                   is_foreign, variant.host_test, host_text};
    LIST_PUSH(open_blocks, block);
}

static void end_block(const Pragma *pragma)
{
    if (open_blocks.count == 0) {
        error_at(pragma->at, "'end declare variant' has no 'begin declare variant' to end");
        return;
    }
    Block block = open_blocks.items[--open_blocks.count];
    if (variant_is_skipping())
        return;
    /* Now, for a block for other devices may give its names other meanings. */
    FOR_EACH (function, foreign_functions)
        parse_function_body(*function);
    foreign_functions.count = 0;
    if (block.is_skipped || block.is_foreign) {
        declare_edit_host((Span){block.pragma.span.begin, pragma->span.end}, "");
    } else {
        declare_edit_host(block.pragma.span, block.host_text);
        declare_edit_host(pragma->span, "");
    }
}

bool variant_is_skipping(void)
{
    return innermost_block()->is_skipped || innermost_block()->is_foreign;
}

void variant_directive(const Directive *directive)
{
    if (directive->kind == DIRECTIVE_BEGIN_DECLARE_VARIANT) {
        begin_block(&directive->pragma);
    } else if (directive->kind == DIRECTIVE_END_DECLARE_VARIANT) {
        end_block(&directive->pragma);
    } else if (!variant_is_skipping()) {
        declare_edit_host(directive->pragma.span, declare_named_variant(directive->pragma));
    }
}

const char *variant_definition_name(const char *name)
{
    if (open_blocks.count == 0 || innermost_block()->is_skipped)
        return open_blocks.count == 0 ? name : NULL;
    const char *renamed = intern(arena_format("%s_ompicc_variant_%d", name, ++definition_count));
    table_put(&original_names, renamed, name);
    return renamed;
}

/* A definition in a block declares its base function too. */
static void declare_base(Pragma place, const char *name, const Decl *variant)
{
    if (unit_lookup(place.unit, name))
        return;
    Decl *base = pragma_declare_variable(&place, name, variant->type, variant->at);
    base->kind = DECL_FUNCTION;
    base->storage = STORAGE_STATIC;
    base->linkage = LINKAGE_EXTERNAL;
    base->is_defined = false;
}

static void add_defined_variant(Decl *function, Span span)
{
    const Block *block = innermost_block();
    Variant *variant =
        NEW(Variant, .at = function->at, .function = function, .selector = block->selector,
            .host_test = block->host_test, .is_foreign = block->is_foreign);
    add_variant(table_get(&original_names, function->name), variant);
    table_put(&defined_variants, function, variant);
    declare_base(block->pragma, table_get(&original_names, function->name), function);
    if (block->is_foreign)
        LIST_PUSH(foreign_functions, function);
    /* The new name means something only in this file. */
    function->linkage = LINKAGE_INTERNAL;
    declare_target_set(function, (DeclareTarget){.device_type = KEYWORD_ANY});
    if (variant_processors(function) & OMPICC_PROCESSOR_HOST)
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

static void check_conditions(const Variant *variant, const Decl *base, Span declaration)
{
    FOR_EACH (trait, variant->selector) {
        if (!trait->condition.expr)
            continue;
        FOR_EACH (decl, base->unit->decls)
            if ((*decl)->name && expr_mentions(trait->condition.expr, *decl) &&
                parameter_position(base, declaration, (*decl)->name) >= 0)
                error_at(trait->condition.expr->at,
                         "the condition of a variant cannot use the parameter '%s'", (*decl)->name);
    }
}

static bool is_for_dispatch(const Variant *variant)
{
    FOR_EACH (trait, variant->selector)
        if (trait->set == TRAITS_CONSTRUCT && strcmp(trait->name, "dispatch") == 0)
            return true;
    return false;
}

/* After the base function's parameters come the appended ones, each an omp_interop_t. */
static bool has_fitting_type(const Variant *variant, const Decl *base)
{
    Type type = *variant->function->type;
    for (size_t i = 0; i < variant->appended.count; i++) {
        if (!type.function.parameters.count || !base->type->function.has_prototype)
            return false;
        const Type *last = type.function.parameters.items[--type.function.parameters.count];
        if ((last->kind != TYPE_POINTER && !type_is_integer(last)) ||
            type_size(last) != type_size(type_basic(TYPE_LONG)))
            return false;
    }
    return type_compatible(base->type, &type);
}

static void count_definition(Decl *variable)
{
    Definitions *count = table_get(&definitions, variable);
    if (!count) {
        count = arena_alloc(sizeof *count);
        table_put(&definitions, variable, count);
    }
    if (!innermost_block()->is_foreign)
        count->elsewhere++;
    else if (count->in_foreign_blocks++ == 0)
        LIST_PUSH(foreign_variables, variable);
}

void variant_note_declaration(Decl *decl, Span span)
{
    if (decl->kind == DECL_VARIABLE && decl->is_defined)
        count_definition(decl);
    if (open_blocks.count > 0 && table_get(&original_names, decl->name))
        add_defined_variant(decl, span);
    FOR_EACH (cursor, awaiting_base) {
        Variant *variant = *cursor;
        if (decl->kind != DECL_FUNCTION) {
            error_at(variant->at, "'declare variant' must be followed by a function");
        } else if (!has_fitting_type(variant, decl)) {
            error_at(variant->at, "the variant '%s' must have the type of '%s'%s",
                     variant->function->name, decl->name,
                     variant->appended.count ? ", with an omp_interop_t for each appended argument"
                                             : "");
        } else if (variant->appended.count && !is_for_dispatch(variant)) {
            error_at(variant->at, "'append_args' needs 'construct = {dispatch}' in 'match'");
        } else {
            check_conditions(variant, decl, span);
            find_device_pointers(variant, decl, span);
            add_variant(decl->name, variant);
        }
    }
    awaiting_base.count = 0;
}

static bool is_ambiguous(const Decl *variable)
{
    const Definitions *count = table_get(&definitions, variable);
    return count->in_foreign_blocks + count->elsewhere > 1;
}

static bool holds_only_numbers(const Decl *variable)
{
    if (!variable->initializer || type_problem(variable->type) ||
        !(type_qualifiers(variable->type) & QUALIFIER_CONST))
        return false;
    Constant value;
    FOR_EACH (item, variable->initializer->items)
        if (!constant_evaluate(item->value, &value) || value.kind == CONSTANT_ADDRESS ||
            item->type->kind == TYPE_LDOUBLE)
            return false;
    return true;
}

/* The host has no such variable to map. A constant is the device's own; any other is on no device,
 * since the directives that place it were passed over. */
static void place_foreign_variable(const Decl *variable)
{
    const Definitions *count = table_get(&definitions, variable);
    if (count->elsewhere)
        return;
    bool is_usable = !is_ambiguous(variable) && holds_only_numbers(variable);
    declare_target_set(variable, (DeclareTarget){DECLARE_TARGET_LOCAL,
                                                 is_usable ? KEYWORD_NOHOST : KEYWORD_HOST,
                                                 .at = variable->at});
}

void variant_finish(void)
{
    FOR_EACH (variable, foreign_variables)
        place_foreign_variable(*variable);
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

unsigned variant_processors(const Decl *function)
{
    const Variant *variant = function ? table_get(&defined_variants, function) : NULL;
    return variant ? selector_processors(variant->selector) : OMPICC_PROCESSORS;
}

/* Blocks for different devices may each define a variable of one name, of which we keep one. */
static bool uses_ambiguous_variable(const Variant *variant)
{
    if (!variant->is_foreign)
        return false;
    FOR_EACH (variable, foreign_variables)
        if (is_ambiguous(*variable) &&
            stmt_mentions(parse_function_body(variant->function), *variable))
            return true;
    return false;
}

VariantChoiceList variant_choices(Decl *base, VariantContext context)
{
    VariantList variants = variants_of(base);
    VariantChoiceList choices = {0};
    LIST(uint64_t) scores = {0};
    FOR_EACH (each, variants) {
        const Variant *variant = *each;
        SelectorMatch match = selector_match(variant->selector, context);
        if (!match.processors || uses_ambiguous_variable(variant))
            continue;
        VariantChoice choice = {variant->function, match.processors, {0}};
        if (context.on_device)
            choice.conditions = match.conditions;
        else if (variant->host_test)
            LIST_PUSH(choice.conditions, (Operand){.text = variant->host_test});
        LIST_PUSH(choices, choice);
        LIST_PUSH(scores, match.score);
        size_t place = choices.count - 1;
        for (; place > 0 && scores.items[place - 1] < match.score; place--) {
            choices.items[place] = choices.items[place - 1];
            scores.items[place] = scores.items[place - 1];
        }
        choices.items[place] = choice;
        scores.items[place] = match.score;
    }
    LIST_PUSH(choices, (VariantChoice){base, OMPICC_PROCESSORS, {0}});
    return choices;
}

/* A variant for particular processors may turn out not to be translatable, so it hides no other. */
void variant_walk_call(Walker *walker, Decl *base, const Directive *innermost)
{
    VariantChoiceList choices = variant_choices(base, (VariantContext){true, innermost});
    unsigned left = OMPICC_DEVICES;
    FOR_EACH (choice, choices) {
        if (!(choice->processors & left))
            continue;
        FOR_EACH (condition, choice->conditions)
            walk_expr(walker, condition->expr);
        walk_expr(walker, make_name(choice->function, base->at));
        if (!choice->conditions.count && choice->processors & OMPICC_PROCESSOR_OTHER_GPU)
            left &= ~choice->processors;
    }
}

static const Variant *find_variant(const Decl *base, const Decl *function)
{
    static const Variant none;
    VariantList variants = variants_of(base);
    FOR_EACH (variant, variants)
        if ((*variant)->function == function)
            return *variant;
    return &none;
}

bool variant_needs_device_pointer(const Decl *base, const Decl *variant, size_t parameter)
{
    return parameter < 64 && find_variant(base, variant)->device_pointer_positions >> parameter & 1;
}

AppendedList variant_appended(const Decl *base, const Decl *variant)
{
    return find_variant(base, variant)->appended;
}

NameList variant_base_names(void)
{
    return base_names;
}
