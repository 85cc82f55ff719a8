/* A list item is parsed as one C expression and then taken apart: the sections come off its end,
 * and the path that is left is followed back to its variable, noting the last pointer on the way
 * and the record that holds the storage. Those are what the rules of mapping speak of. */
#include "openmp/item.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"
#include "check/make.h"
#include "openmp/shaping.h"
#include "openmp/syntax.h"

#include <string.h>

const char *variable_spelling(const Decl *variable)
{
    return variable->is_reference ? arena_format("(*%s)", variable->name) : variable->name;
}

typedef struct {
    FILE *out;
    const char *copied; /* Up to here. */
    const Table *substitutes;
} Speller;

static bool spell_part(Walker *walker, Expr *expr)
{
    Speller *speller = walker->context;
    const char *name = table_get(speller->substitutes, expr);
    bool is_indirect = expr->kind == EXPR_NAME && expr->decl->is_reference;
    /* The parts of `i[a]` are visited out of order. */
    if (!name && !is_indirect && expr->kind == EXPR_INDEX &&
        expr->index.index->span.begin < expr->index.base->span.begin) {
        walk_expr(walker, expr->index.index);
        walk_expr(walker, expr->index.base);
        return false;
    }
    if (!name && !is_indirect)
        return true;
    fwrite(speller->copied, 1, (size_t)(expr->span.begin - speller->copied), speller->out);
    fprintf(speller->out, name ? "(%s)" : "(*%s)", name ? name : expr->decl->name);
    speller->copied = expr->span.end;
    return false;
}

static bool is_dereference(const Expr *expr)
{
    return expr->kind == EXPR_UNARY && expr->unary.op == UNARY_DEREFERENCE;
}

const char *operand_spell(Expr *expr, const Table *substitutes)
{
    if (shaping_made(expr))
        return shaping_spell(expr, substitutes);
    /* The `*p` in `p->member` has no text of its own. */
    if (is_dereference(expr))
        return arena_format("(*(%s))", operand_spell(expr->unary.operand, substitutes));

    Text text;
    Speller speller = {text_open(&text), expr->span.begin, substitutes};
    walk_expr(&(Walker){.expr = spell_part, .context = &speller}, expr);
    fwrite(speller.copied, 1, (size_t)(expr->span.end - speller.copied), speller.out);
    return text_close(&text);
}

Operand operand_of(Expr *expr)
{
    return (Operand){expr, expr ? operand_spell(expr, &(Table){0}) : NULL};
}

static bool report_section(Walker *walker, Expr *expr)
{
    bool *has_section = walker->context;
    if (expr->kind != EXPR_SECTION)
        return true;
    error_at(expr->at, "an array section can only be the end of a list item");
    *has_section = true;
    return false;
}

static bool is_free_of_sections(Expr *expr)
{
    bool has_section = false;
    walk_expr(&(Walker){.expr = report_section, .context = &has_section}, expr);
    return !has_section;
}

Operand operand_parse(Pragma *pragma)
{
    Expr *expr = pragma_parse_expression(pragma);
    if (!expr || !is_free_of_sections(expr))
        return (Operand){0};
    return (Operand){make_value(expr), operand_of(expr).text};
}

/* The array or pointer that `expr` subscripts, as it is written; or NULL. */
static Expr *subscripted(const Expr *expr)
{
    if (expr->kind == EXPR_SECTION)
        return expr->section.base;
    return expr->kind == EXPR_INDEX ? expr_without_implicit_casts(expr->index.base) : NULL;
}

/* Moves the subscripts of `expr`, from its first section on, into `item`. Returns the rest. */
static Expr *take_sections(Item *item, Expr *expr)
{
    Expr *inner = subscripted(expr);
    if (!inner)
        return expr;
    Expr *base = take_sections(item, inner);
    if (expr->kind == EXPR_SECTION)
        LIST_PUSH(item->sections,
                  (Section){operand_of(expr->section.lower), operand_of(expr->section.length),
                            operand_of(expr->section.stride), .type = inner->type});
    else if (item->sections.count > 0)
        LIST_PUSH(item->sections,
                  (Section){operand_of(expr->index.index), .is_index = true, .type = inner->type});
    else
        return expr;
    return base;
}

Expr *item_pointer_origin(Expr *pointer)
{
    for (;;) {
        if (pointer->kind == EXPR_CAST)
            pointer = pointer->cast.operand;
        else if (pointer->kind == EXPR_BINARY && pointer->binary.left->type->kind == TYPE_POINTER)
            pointer = pointer->binary.left;
        else
            return pointer;
    }
}

/* Steps from an element to the array, or from what is pointed at to the pointer. */
static Expr *step_back(Item *item, Expr *pointer)
{
    Expr *origin = item_pointer_origin(pointer);
    if (origin->type->kind == TYPE_POINTER && origin->is_lvalue && !item->base_pointer.expr)
        item->base_pointer = operand_of(origin);
    return origin;
}

static void trace_path(Item *item)
{
    Expr *expr = item->base.expr;
    if (item->sections.count > 0)
        expr = step_back(item, expr);
    for (;;) {
        if (expr->kind == EXPR_MEMBER) {
            expr = expr->member.base;
            if (!item->base_pointer.expr)
                item->container = operand_of(expr);
        } else if (expr->kind == EXPR_INDEX) {
            expr = step_back(item, expr->index.base);
        } else if (is_dereference(expr)) {
            expr = step_back(item, expr->unary.operand);
        } else {
            item->variable = expr->kind == EXPR_NAME ? expr->decl : NULL;
            return;
        }
    }
}

Item item_of(Operand lvalue, Location at)
{
    Item item = {.at = at, .text = lvalue.text, .base = lvalue, .element = lvalue.expr->type};
    trace_path(&item);
    return item;
}

Item item_of_variable(Decl *variable, Location at)
{
    return (Item){.at = at,
                  .text = variable->name,
                  .variable = variable,
                  .base = {make_name(variable, at), variable_spelling(variable)},
                  .element = variable->type};
}

Item item_of_member(const Item *record, Member *member)
{
    Item item = *record;
    item.base.expr = NEW(Expr, .kind = EXPR_MEMBER, .at = item.at, .type = member->type,
                         .is_lvalue = true, .member = {record->base.expr, member});
    item.element = member->type;
    if (member->name) {
        item.base.text = arena_format("%s.%s", record->base.text, member->name);
        item.text = arena_format("%s.%s", record->text, member->name);
    }
    if (!item.container.expr)
        item.container = record->base;
    return item;
}

Expr *item_outermost_record(const Expr *place)
{
    return place->kind == EXPR_MEMBER ? item_outermost_record(place->member.base) : (Expr *)place;
}

Item item_of_path(const Item *record, const Expr *place)
{
    if (place->kind != EXPR_MEMBER)
        return *record;
    Item outer = item_of_path(record, place->member.base);
    return item_of_member(&outer, place->member.member);
}

size_t item_table_depth(const Item *item)
{
    for (size_t i = 1; i < item->sections.count; i++)
        if (item->sections.items[i].type->kind == TYPE_POINTER)
            return i;
    return 0;
}

Item item_of_table(const Item *item)
{
    Item table = *item;
    table.sections.count = item_table_depth(item);
    table.element = item->sections.items[table.sections.count].type;
    return table;
}

Item item_of_row(const Item *item, const char *cursor)
{
    size_t depth = item_table_depth(item);
    Decl *variable = NEW(Decl, .kind = DECL_VARIABLE, .name = cursor, .at = item->at,
                         .type = type_pointer(item->sections.items[depth].type));
    Operand pointer = {make_unary(UNARY_DEREFERENCE, make_value(make_name(variable, item->at))),
                       arena_format("(*%s)", cursor)};
    Item row = {item->at,
                item->text,
                variable,
                .base = pointer,
                .element = item->element,
                .base_pointer = pointer};
    for (size_t i = depth; i < item->sections.count; i++)
        LIST_PUSH(row.sections, item->sections.items[i]);
    return row;
}

static bool constant_or(Operand operand, int64_t if_absent, int64_t *value)
{
    *value = if_absent;
    return !operand.expr || constant_integer(operand.expr, value);
}

void item_report_missing_length(const Item *item, const Section *section)
{
    error_at(item->at, "'%s' needs a length, as in [0:n]: the extent of a '%s' is not known",
             item->text, type_spelling(section->type));
}

static bool check_section(Item *item, Section *section)
{
    const Type *type = section->type;
    bool is_array = type->kind == TYPE_ARRAY && (type_is_complete(type) || type->array.extent);
    if (!section->is_index && !section->length.expr && !is_array) {
        if (section != item->sections.items || item_table_depth(item)) {
            item_report_missing_length(item, section);
            return false;
        }
        item->is_assumed_size = true;
        section->length = (Operand){make_integer(type_basic(TYPE_LONG), 0, item->at), "0"};
    }
    int64_t lower, length, stride;
    if (!constant_or(section->length, 0, &length) || !constant_or(section->stride, 1, &stride))
        return true;
    if (length < 0 || stride <= 0) {
        error_at(item->at, "'%s' has a %s", item->text,
                 length < 0 ? "negative length" : "stride that is not positive");
        return false;
    }
    /* A member of length 0 or 1 may be the old spelling of a flexible array. */
    if (!is_array || type->array.length <= 1 || !constant_or(section->lower, 0, &lower))
        return true;
    if (lower < 0 || (length > 0 && (lower >= type->array.length ||
                                     length - 1 > (type->array.length - 1 - lower) / stride))) {
        error_at(item->at, "'%s' reaches outside its array of %lld elements", item->text,
                 (long long)type->array.length);
        return false;
    }
    return true;
}

static bool parse_locator(Pragma *pragma, Item *item, bool only_variables)
{
    const Token *first = pragma->tokens.next;
    Expr *expr = pragma_parse_expression(pragma);
    if (!expr)
        return false;
    if (expr->kind != EXPR_NAME && (only_variables || !expr->is_lvalue)) {
        error_at(item->at, "expected %s, not '%s'",
                 only_variables ? "a variable's name" : "a variable or an array section",
                 syntax_text_since(pragma, first));
        return false;
    }
    item->base = operand_of(take_sections(item, expr));
    item->element = expr->type;
    return is_free_of_sections(item->base.expr);
}

/* The parser would take `a[0:n] b` for one broken expression. */
static bool check_comma_follows(const Pragma *pragma)
{
    TokenCursor rest = pragma->tokens, subscript;
    if (cursor_take(&rest)->kind != TOKEN_WORD)
        return true;
    while (cursor_is(&rest, "[") && cursor_take_brackets(&rest, &subscript))
        continue;
    const Token *next = cursor_peek(&rest, 0);
    if (next->kind == TOKEN_WORD)
        error_at(next->at, "expected ',' before '%s'", next->text);
    return next->kind != TOKEN_WORD;
}

static bool parse_item(Pragma *pragma, Item *item, bool only_variables)
{
    const Token *first = pragma->tokens.next;
    *item = (Item){.at = first->at, .text = first->text};
    if (!only_variables && cursor_accept(&pragma->tokens, "omp_all_memory"))
        return true;
    if (!check_comma_follows(pragma))
        return false;
    bool is_shaped = !only_variables && shaping_is_next(pragma);
    if (is_shaped ? !shaping_parse(pragma, item) : !parse_locator(pragma, item, only_variables))
        return false;
    item->text = syntax_text_since(pragma, first);
    trace_path(item);
    FOR_EACH (section, item->sections)
        if (!check_section(item, section))
            return false;
    return true;
}

bool item_parse_list(Pragma *pragma, ItemList *items, bool only_variables)
{
    bool is_valid = true;
    do {
        /* Go on after a bad item, so that each misspelled name is reported. */
        const Token *comma = syntax_find(pragma, ",");
        Item item;
        if (parse_item(pragma, &item, only_variables)) {
            LIST_PUSH(*items, item);
            continue;
        }
        is_valid = false;
        if (!comma)
            break;
        pragma->tokens.next = comma;
    } while (cursor_accept(&pragma->tokens, ","));
    return is_valid;
}
