/* `([n][m])p` is not C, so the front end never sees it whole. It becomes the lvalue
 * `*(T (*)[n][m])p`, whose text the host compiler can measure and subscript. */
#include "openmp/shaping.h"

#include "base/arena.h"
#include "openmp/item.h"
#include "openmp/syntax.h"

#include <string.h>

static bool is_ahead(const Pragma *pragma, int distance, const char *text)
{
    return strcmp(cursor_peek(&pragma->tokens, distance)->text, text) == 0;
}

bool shaping_is_next(const Pragma *pragma)
{
    int opening = is_ahead(pragma, 1, "(") ? 1 : 0;
    return is_ahead(pragma, 0, "(") && is_ahead(pragma, opening + 1, "[");
}

/* A bound may be left out. */
static bool parse_bound(Pragma *pragma, Operand *bound)
{
    if (is_ahead(pragma, 0, ":") || is_ahead(pragma, 0, "]"))
        return true;
    *bound = operand_parse(pragma);
    return bound->expr;
}

static Type *shaped_type(Type *element, const Operand *lengths, size_t count)
{
    while (count-- > 0) {
        element = type_array(element, ARRAY_LENGTH_UNKNOWN);
        element->array.extent = NEW(Extent, .length = lengths[count].expr);
    }
    return element;
}

bool shaping_made(const Expr *expr)
{
    return expr->kind == EXPR_UNARY && !expr->span.begin && expr->type->kind == TYPE_ARRAY &&
           expr->type != expr->unary.operand->type->base;
}

ExprList shaping_lengths(const Expr *shaped)
{
    ExprList lengths = {0};
    for (const Type *type = shaped->type; type != shaped->unary.operand->type->base;
         type = type->base)
        LIST_PUSH(lengths, type->array.extent->length);
    return lengths;
}

const char *shaping_spell(const Expr *shaped, const Table *substitutes)
{
    const char *pointer = operand_spell(shaped->unary.operand, substitutes), *declarator = "(*)";
    ExprList lengths = shaping_lengths(shaped);
    FOR_EACH (length, lengths)
        declarator = arena_format("%s[%s]", declarator, operand_spell(*length, substitutes));
    return arena_format("(*(__typeof__(*(%s)) %s)(%s))", pointer, declarator, pointer);
}

static bool parse_shaped_pointer(Pragma *pragma, Item *item)
{
    Pragma shape;
    LIST(Operand) lengths = {0};
    if (!syntax_parentheses(pragma, &shape))
        return false;
    while (cursor_accept(&shape.tokens, "[")) {
        LIST_PUSH(lengths, operand_parse(&shape));
        if (!LIST_LAST(lengths).expr || !syntax_expect(&shape, "]"))
            return false;
    }
    Operand pointer = operand_parse(pragma);
    if (!pointer.expr || !syntax_expect_end(&shape))
        return false;
    if (pointer.expr->type->kind != TYPE_POINTER) {
        error_at(item->at, "only a pointer can be shaped, and '%s' is not one", pointer.text);
        return false;
    }
    item->element = shaped_type(pointer.expr->type->base, lengths.items, lengths.count);
    item->base = operand_of(NEW(Expr, .kind = EXPR_UNARY, .at = item->at, .type = item->element,
                                .is_lvalue = true, .unary = {UNARY_DEREFERENCE, pointer.expr}));
    return true;
}

static bool parse_section(Pragma *pragma, Item *item)
{
    Section section = {.type = item->element};
    if (section.type->kind != TYPE_ARRAY) {
        error_at(syntax_location(pragma), "the shape has no dimension left for this subscript");
        return false;
    }
    if (!parse_bound(pragma, &section.lower))
        return false;
    section.is_index = !cursor_accept(&pragma->tokens, ":");
    if (!parse_bound(pragma, &section.length) ||
        (cursor_accept(&pragma->tokens, ":") && !parse_bound(pragma, &section.stride)))
        return false;
    LIST_PUSH(item->sections, section);
    item->element = section.type->base;
    return syntax_expect(pragma, "]");
}

bool shaping_parse(Pragma *pragma, Item *item)
{
    Pragma inside;
    if (is_ahead(pragma, 1, "["))
        return parse_shaped_pointer(pragma, item);
    if (!syntax_parentheses(pragma, &inside) || !parse_shaped_pointer(&inside, item) ||
        !syntax_expect_end(&inside))
        return false;
    while (cursor_accept(&pragma->tokens, "["))
        if (!parse_section(pragma, item))
            return false;
    return true;
}
