/* The `induction` clause. Each iteration works its value out from the one before the loop, and the
 * last hands its own back.
 *
 * Teams do not wait for each other, so one may read the original after another has run the last
 * iteration. There the last value goes back by a reduction, which ends after all teams have begun:
 * the last iteration contributes the bits that differ from the start, and `^` applies them. */
#include "lower/openmp/construct.h"

#include "base/arena.h"
#include "check/make.h"

static Value copy_of(IrExpr *place, Type *type)
{
    return (Value){ir_copy_expr(place), type};
}

static void apply(Lowering *lowering, BinaryOperator op, Value place, Value operand)
{
    Value result = lower_binary(lowering, op, copy_of(place.ir, place.type), operand);
    ir_assign(&lowering->out, ir_copy_expr(place.ir), lower_convert(lowering, result, place.type));
}

/* In which steps are collected. Integers may wrap, as a power is squared once too often. */
static Type *step_type(const Outgoing *outgoing)
{
    if (outgoing->induction->induction)
        return outgoing->induction->induction->omp_step->type;
    Type *type = type_unqualified(outgoing->variable->type);
    if (type->kind == TYPE_POINTER)
        return type_basic(TYPE_LONG);
    if (type_is_integer(type) && type_size(type) <= 8)
        return type_basic(TYPE_ULONG);
    return make_binary(BINARY_ADD, make_name(outgoing->variable, outgoing->clause->at),
                       outgoing->clause->value.expr)
        ->type;
}

static IrExpr *value_as(Lowering *lowering, Expr *expr, Type *type)
{
    IrExpr *value = lower_value(lowering, expr);
    return type_is_arithmetic(type)
               ? lower_convert(lowering, (Value){value, type_unqualified(expr->type)}, type)
               : value;
}

static Type *word_type(const Type *type)
{
    int alignment = type_alignment(type);
    return type_basic(alignment >= 4 ? TYPE_UINT : alignment == 2 ? TYPE_USHORT : TYPE_UCHAR);
}

/* Copies a value into a union, and returns that union's array of words. */
static IrExpr *words_of(Lowering *lowering, const Reduction *change, IrExpr *value)
{
    IrType *word = lower_type(change->type), *both = ir_record_type("bits", true);
    ir_record_append(both, "value", value->type);
    ir_record_append(both, "words", ir_array_type(word, value->type->size / word->size));
    IrVariable *bits = ir_declare(&lowering->out, "bits", both);
    ir_assign(&lowering->out, ir_member(ir_variable(bits), 0), ir_copy_expr(value));
    return ir_member(ir_variable(bits), 1);
}

static void begin_change(Lowering *lowering, Line *line, Outgoing *outgoing)
{
    Decl *variable = outgoing->variable;
    Reduction *change = NEW(Reduction, .type = word_type(variable->type), .level = line->level);
    change->item = NEW(Item, .variable = variable, .reduction = REDUCTION_BIT_XOR);
    IrType *word = lower_type(change->type);
    uint64_t count = outgoing->original->type->size / word->size;
    change->length = ir_integer(IR_WORD, count);
    change->original = QUOTE_EXPR("*($1)&$2", ir_pointer_type(word), outgoing->original);
    change->copy =
        QUOTE_EXPR("$1[0]", ir_declare(&lowering->out, "change", ir_array_type(word, count)));
    if (sharing_is_needed_at_once(line, change))
        lower_fail(lowering, outgoing->clause->at,
                   "teams do not wait for each other, so a 'distribute' with an induction of '%s' "
                   "must be the last statement of its 'teams'",
                   variable->name);
    reduction_reset(lowering, change);
    LIST_PUSH(line->reductions, *change);
    outgoing->change = change;
}

void induction_begin(Lowering *lowering, Line *line, const Clause *clause, const Item *item)
{
    Decl *variable = item->variable;
    Outgoing outgoing = {variable, clause, lower_variable(lowering, variable), .induction = item};
    bool spans_teams = (line->level & IR_LEVEL_TEAMS) && !ir_root_variable(outgoing.original);
    IrExpr *start = ir_copy_expr(outgoing.original);
    outgoing.start = lower_saved(
        lowering, "start", spans_teams ? reduction_read_original(&lowering->out, start) : start);
    outgoing.step =
        lower_saved(lowering, "step", value_as(lowering, clause->value.expr, step_type(&outgoing)));
    if (spans_teams)
        begin_change(lowering, line, &outgoing);
    line->reads_outgoing |= !spans_teams;
    outgoing.copy = lower_new_local(lowering, variable);
    LIST_PUSH(line->outgoing, outgoing);
}

/* By squaring. `steps` starts as one step. */
static void raise_to(Lowering *lowering, Value steps, IrExpr *exponent)
{
    IrBlock *outer = lowering->out.block;
    IrExpr *square = ir_variable(ir_define(&lowering->out, "square", ir_copy_expr(steps.ir)));
    IrVariable *left = ir_define(&lowering->out, "exponent", exponent);
    ir_assign(&lowering->out, ir_copy_expr(steps.ir),
              lower_convert(lowering, (Value){ir_int(1), type_basic(TYPE_INT)}, steps.type));
    QUOTE(&lowering->out, "for (; $1; $1 >>= 1) { if ($1 & 1) {} }", left);
    IrBlock *round = &LIST_LAST(*outer)->body;
    lowering->out.block = &LIST_LAST(*round)->body;
    apply(lowering, BINARY_MULTIPLY, steps, copy_of(square, steps.type));
    lowering->out.block = round;
    apply(lowering, BINARY_MULTIPLY, (Value){square, steps.type}, copy_of(square, steps.type));
    lowering->out.block = outer;
}

static void advance_declared(Lowering *lowering, const Outgoing *outgoing, Value steps,
                             IrExpr *iteration)
{
    const DeclaredInduction *declared = outgoing->induction->induction;
    ScopeMark mark = lower_open_scope(lowering);
    lower_bind(lowering, declared->omp_var, outgoing->copy);
    lower_bind(lowering, declared->omp_step, steps.ir);
    lower_bind(lowering, declared->omp_idx,
               ir_variable(ir_define(&lowering->out, "omp_idx", iteration)));
    IrExpr *collected = value_as(lowering, declared->collector.expr, steps.type);
    ir_assign(&lowering->out, ir_copy_expr(steps.ir), collected);
    lower_discarded(lowering, declared->inductor.expr);
    lower_close_scope(lowering, mark);
}

void induction_advance(Lowering *lowering, const Outgoing *outgoing, IrExpr *iteration)
{
    Value variable = {outgoing->copy, type_unqualified(outgoing->variable->type)};
    Value steps = {ir_variable(ir_define(&lowering->out, "steps", ir_copy_expr(outgoing->step))),
                   step_type(outgoing)};
    iteration = ir_cast(IR_LONG, iteration);
    ir_assign(&lowering->out, ir_copy_expr(outgoing->copy), ir_copy_expr(outgoing->start));
    if (outgoing->induction->induction) {
        advance_declared(lowering, outgoing, steps, iteration);
    } else if (outgoing->induction->reduction == REDUCTION_ADD) {
        apply(lowering, BINARY_MULTIPLY, steps, (Value){iteration, type_basic(TYPE_LONG)});
        apply(lowering, BINARY_ADD, variable, steps);
    } else {
        raise_to(lowering, steps, iteration);
        apply(lowering, BINARY_MULTIPLY, variable, steps);
    }
}

void induction_note_change(Lowering *lowering, const Outgoing *outgoing)
{
    const Reduction *change = outgoing->change;
    IrExpr *before = words_of(lowering, change, outgoing->start);
    IrExpr *after = words_of(lowering, change, outgoing->copy);
    QUOTE(&lowering->out,
          "for (let word = 0; word < $1; word += 1) (&$2)[word] ^= $3[word] ^ $4[word];",
          change->length, change->copy, before, after);
}
