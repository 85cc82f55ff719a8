#include "nest/nest.h"

#include "base/arena.h"
#include "ir/text.h"

size_t nest_depth(const Nest *nest)
{
    return nest->share->construct->variables.count;
}

bool nest_is_scan(const Nest *nest)
{
    return nest->share->construct->is_scan;
}

IrBlock nest_code(const Nest *nest)
{
    IrBlock code = {0};
    IrBuilder out = {.block = &code};
    ir_emit_block(&out, nest->before);
    LIST_PUSH(code, nest->share);
    ir_emit_block(&out, nest->after);
    return code;
}

Nest *nest_copy(const Nest *nest)
{
    Nest *copy = arena_copy(nest, sizeof *nest);
    IrBlock code = ir_copy_block(nest_code(nest), NULL);
    size_t share = nest->before.count;
    copy->before = copy->after = (IrBlock){0};
    for (size_t i = 0; i < code.count; i++)
        if (i != share)
            LIST_PUSH(*(i < share ? &copy->before : &copy->after), code.items[i]);
    copy->share = code.items[share];
    return copy;
}

Nest *nest_without_loops(const Nest *nest)
{
    Nest *copy = arena_copy(nest, sizeof *nest);
    copy->share = arena_copy(nest->share, sizeof *nest->share);
    copy->share->construct = arena_copy(nest->share->construct, sizeof *nest->share->construct);
    copy->share->construct->variables = (IrVariableList){0};
    copy->share->arguments = copy->domain = (IrExprList){0};
    FOR_EACH (test, nest->domain)
        LIST_PUSH(copy->domain, *test);
    return copy;
}

const Description *nest_describe(const Nest *nest)
{
    return describe(nest->kernel, nest_code(nest));
}

const Loop *nest_loop(const Nest *nest, const Description *description, size_t index)
{
    return description_loop(description, nest->share->construct->variables.items[index]);
}

IrExpr *nest_iterations(const Nest *nest, const Description *description)
{
    IrExpr *product = ir_integer(IR_LONG, 1);
    for (size_t i = 0; product && i < nest_depth(nest); i++) {
        IrExpr *most = nest_loop(nest, description, i)->most;
        product = most ? ir_binary(IR_MULTIPLY, product, most) : NULL;
    }
    return product;
}

bool nest_is_inner(const Nest *nest, const Access *access)
{
    const Loop *loop = access->loop;
    while (loop && loop->stmt != nest->share)
        loop = loop->outer;
    return loop && loop != access->loop;
}

void nest_print(FILE *out, const Nest *nest)
{
    ir_print_block(out, nest_code(nest), 1);
    FOR_EACH (test, nest->domain)
        fprintf(out, "    where %s\n", number_text(*test));
    if (!condition_holds(nest->condition))
        fprintf(out, "    if %s\n", number_text(nest->condition));
}

/* From a description back to code -------------------------------------------------------------- */

typedef struct {
    const Nest *nest;
    const Description *description;
    const Table *counters;
    bool has_unknown;
} Spelling;

static IrExpr *spell(Spelling *spelling, const IrExpr *expr);

static IrExpr *spell_counter(Spelling *spelling, const Loop *loop)
{
    const IrExpr *given = spelling->counters ? table_get(spelling->counters, loop->counter) : NULL;
    if (given)
        return ir_cast(IR_LONG, ir_copy_expr(given));
    spelling->has_unknown |= loop->first.base != NULL;
    if (loop->first.base)
        return ir_integer(IR_LONG, 0);
    return QUOTE_EXPR("(($1)$2 - $3) / $4", IR_LONG, loop->variable,
                      spell(spelling, polynomial_expr(loop->first.sum, IR_LONG)),
                      spell(spelling, polynomial_expr(loop->step.sum, IR_LONG)));
}

static IrExpr *spell(Spelling *spelling, const IrExpr *expr)
{
    FOR_EACH (hoisted, spelling->nest->hoisted)
        if (ir_same_expr(hoisted->load, expr))
            return ir_variable(hoisted->variable);
    if (expr->kind == IR_VARIABLE && !table_get(&spelling->description->captures, expr->variable)) {
        const Loop *loop = description_loop(spelling->description, expr->variable);
        if (loop && loop->counter == expr->variable)
            return spell_counter(spelling, loop);
        spelling->has_unknown |= !loop || loop->variable != expr->variable;
    }
    IrExpr *copy = ir_copy_expr(expr);
    FOR_EACH (operand, copy->operands)
        *operand = spell(spelling, *operand);
    return copy->kind == IR_CAST ? ir_cast(copy->type, copy->operands.items[0]) : copy;
}

/* `n * i' + n` is `n * i` where `i` counts from 1. */
static Polynomial in_variables(const Spelling *spelling, Polynomial sum)
{
    for (size_t i = spelling->description->loops.count; i-- > 0;) {
        const Loop *loop = spelling->description->loops.items[i];
        Polynomial coefficient, rest;
        if (!loop->counter || loop->first.base ||
            (spelling->counters && table_get(spelling->counters, loop->counter)) ||
            !polynomial_equal(loop->step.sum, polynomial_constant(1)) ||
            !polynomial_split(sum, loop->counter, &coefficient, &rest))
            continue;
        Polynomial counter =
            polynomial_subtract(polynomial_factor(ir_variable(loop->variable)), loop->first.sum);
        sum = polynomial_add(polynomial_multiply(coefficient, counter), rest);
    }
    return sum;
}

IrExpr *nest_number(const Nest *nest, const Description *description, Polynomial sum, IrType *type,
                    const Table *counters)
{
    Spelling spelling = {nest, description, counters, false};
    IrExpr *number = spell(&spelling, polynomial_expr(in_variables(&spelling, sum), type));
    return spelling.has_unknown ? NULL : number;
}

IrExpr *nest_place(const Nest *nest, const Description *description, const Access *access,
                   IrType *type, const Table *counters)
{
    Spelling spelling = {nest, description, counters, false};
    IrType *pointer = ir_pointer_type(access->place->type);
    Polynomial index;
    bool counts_elements =
        polynomial_divide(access->address.sum, polynomial_constant((int64_t)access->size), &index);
    IrExpr *base = spell(&spelling, access->address.base);
    IrExpr *offset = nest_number(nest, description, counts_elements ? index : access->address.sum,
                                 type, counters);
    if (!offset || spelling.has_unknown)
        return NULL;
    return QUOTE_EXPR(counts_elements ? "(($1)$2)[$3]" : "*($1)(($4)$2 + $3)", pointer, base,
                      offset, ir_pointer_type(IR_BYTE));
}

bool nest_assigns_own_variable(const Nest *nest)
{
    Usage usage = usage_of_block(nest->share->body);
    FOR_EACH (variable, nest->share->construct->variables)
        if (table_get(&usage.written, *variable))
            return true;
    return false;
}
