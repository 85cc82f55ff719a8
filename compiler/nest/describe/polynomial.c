#include "nest/describe/polynomial.h"

enum { MOST_DIVISION_STEPS = 32 };

Polynomial polynomial_of_term(Term term)
{
    Polynomial result = {0};
    if (term.coefficient)
        LIST_PUSH(result, term);
    return result;
}

Polynomial polynomial_constant(int64_t value)
{
    return polynomial_of_term((Term){.coefficient = value});
}

Polynomial polynomial_factor(IrExpr *factor)
{
    if (factor->kind == IR_INTEGER_CONSTANT)
        return polynomial_constant((int64_t)factor->integer);
    Term term = {.coefficient = 1};
    LIST_PUSH(term.factors, factor);
    return polynomial_of_term(term);
}

/* Takes the factors of `part` out of those of `whole`. Returns false if one is missing. */
static bool remove_factors(IrExprList whole, IrExprList part, IrExprList *rest)
{
    *rest = (IrExprList){0};
    FOR_EACH (factor, whole)
        LIST_PUSH(*rest, *factor);
    FOR_EACH (factor, part) {
        size_t i = 0;
        while (i < rest->count && !ir_same_expr(rest->items[i], *factor))
            i++;
        if (i == rest->count)
            return false;
        rest->items[i] = rest->items[--rest->count];
    }
    return true;
}

static bool are_alike(const Term *a, const Term *b)
{
    IrExprList rest;
    return a->factors.count == b->factors.count && remove_factors(a->factors, b->factors, &rest);
}

static int64_t wrapping_product(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

Polynomial polynomial_add(Polynomial a, Polynomial b)
{
    Polynomial all = {0}, sum = {0};
    FOR_EACH (term, a)
        LIST_PUSH(all, *term);
    FOR_EACH (term, b) {
        size_t i = 0;
        while (i < a.count && !are_alike(&all.items[i], term))
            i++;
        if (i < a.count)
            all.items[i].coefficient =
                (int64_t)((uint64_t)all.items[i].coefficient + (uint64_t)term->coefficient);
        else
            LIST_PUSH(all, *term);
    }
    FOR_EACH (term, all)
        if (term->coefficient)
            LIST_PUSH(sum, *term);
    return sum;
}

Polynomial polynomial_scale(Polynomial a, int64_t factor)
{
    return polynomial_multiply(a, polynomial_constant(factor));
}

Polynomial polynomial_subtract(Polynomial a, Polynomial b)
{
    return polynomial_add(a, polynomial_scale(b, -1));
}

Polynomial polynomial_multiply(Polynomial a, Polynomial b)
{
    Polynomial product = {0};
    FOR_EACH (left, a) {
        FOR_EACH (right, b) {
            Term term = {.coefficient = wrapping_product(left->coefficient, right->coefficient)};
            FOR_EACH (factor, left->factors)
                LIST_PUSH(term.factors, *factor);
            FOR_EACH (factor, right->factors)
                LIST_PUSH(term.factors, *factor);
            product = polynomial_add(product, polynomial_of_term(term));
        }
    }
    return product;
}

static const Term *leading_term(Polynomial a)
{
    const Term *leading = a.items;
    FOR_EACH (term, a)
        leading = term->factors.count > leading->factors.count ? term : leading;
    return leading;
}

/* A term that, times the divisor's leading one, is a term of the highest degree in `a`. */
static bool find_partial_quotient(Polynomial a, const Term *divisor, Term *quotient)
{
    FOR_EACH (term, a) {
        if (term->factors.count == leading_term(a)->factors.count &&
            term->coefficient != INT64_MIN && term->coefficient % divisor->coefficient == 0 &&
            remove_factors(term->factors, divisor->factors, &quotient->factors)) {
            quotient->coefficient = term->coefficient / divisor->coefficient;
            return true;
        }
    }
    return false;
}

bool polynomial_divide(Polynomial a, Polynomial divisor, Polynomial *quotient)
{
    *quotient = (Polynomial){0};
    for (int step = 0; a.count && divisor.count && step < MOST_DIVISION_STEPS; step++) {
        Term part;
        if (!find_partial_quotient(a, leading_term(divisor), &part))
            return false;
        *quotient = polynomial_add(*quotient, polynomial_of_term(part));
        a = polynomial_subtract(a, polynomial_multiply(divisor, polynomial_of_term(part)));
    }
    return !a.count;
}

bool polynomial_equal(Polynomial a, Polynomial b)
{
    return a.count == b.count && !polynomial_subtract(a, b).count;
}

bool polynomial_is_constant(Polynomial a, int64_t *value)
{
    *value = a.count ? a.items[0].coefficient : 0;
    return !a.count || (a.count == 1 && !a.items[0].factors.count);
}

bool polynomial_mentions(Polynomial a, const IrVariable *variable)
{
    FOR_EACH (term, a)
        FOR_EACH (factor, term->factors)
            if (ir_mentions(*factor, variable))
                return true;
    return false;
}

bool polynomial_split(Polynomial a, const IrVariable *variable, Polynomial *coefficient,
                      Polynomial *rest)
{
    Polynomial with = {0}, without = {0};
    FOR_EACH (term, a) {
        Term others = {.coefficient = term->coefficient};
        size_t degree = 0;
        FOR_EACH (factor, term->factors) {
            if (ir_is_variable(*factor, variable))
                degree++;
            else if (ir_mentions(*factor, variable))
                return false;
            else
                LIST_PUSH(others.factors, *factor);
        }
        if (degree > 1)
            return false;
        LIST_PUSH(*(degree ? &with : &without), others);
    }
    *coefficient = with;
    *rest = without;
    return true;
}

static IrExpr *term_expr(const Term *term, IrType *type, bool negates)
{
    IrExpr *product = ir_integer(type, 1);
    FOR_EACH (factor, term->factors)
        product = ir_binary(IR_MULTIPLY, product, ir_cast(type, ir_copy_expr(*factor)));
    uint64_t coefficient = (uint64_t)term->coefficient;
    return ir_binary(IR_MULTIPLY, ir_integer(type, negates ? -coefficient : coefficient), product);
}

IrExpr *polynomial_expr(Polynomial a, IrType *type)
{
    IrType *wide = ir_common_type(type, IR_INT);
    IrExpr *sum = ir_integer(wide, 0);
    FOR_EACH (term, a)
        if (term->coefficient > 0 && term->factors.count)
            sum = ir_binary(IR_ADD, sum, term_expr(term, wide, false));
    FOR_EACH (term, a)
        if (term->coefficient > 0 && !term->factors.count)
            sum = ir_binary(IR_ADD, sum, term_expr(term, wide, false));
    FOR_EACH (term, a)
        if (term->coefficient < 0)
            sum = ir_binary(IR_SUBTRACT, sum, term_expr(term, wide, true));
    return ir_cast(type, sum);
}
