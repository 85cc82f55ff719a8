/* Atomic operations on objects of any small type, from the builtins for 32-bit and 64-bit words.
 * Narrower objects go through the word that holds them, in the device library. */
#include "lower/internal.h"

#include "base/arena.h"

/* An object's address, as a pointer to the unsigned integer of its size. */
typedef struct {
    IrExpr *address;
    IrType *type, *bits;
} Cell;

static Cell cell_of(Lowering *lowering, IrExpr *place)
{
    uint64_t size = place->type->size;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        lower_fail(lowering, lowering->out.at,
                   "the device has atomic operations on 1, 2, 4 or 8 bytes, not on %lu", size);
    place->is_volatile = false;
    IrType *bits = ir_integer_type(size, false);
    return (Cell){ir_cast(ir_pointer_type(bits), ir_address(place)), place->type, bits};
}

static IrExpr *to_bits(Lowering *lowering, Cell cell, IrExpr *value)
{
    value = ir_cast(cell.type, value);
    if (cell.type->kind == IR_RECORD)
        return lower_reinterpreted(lowering, value, cell.bits);
    if (cell.type->kind != IR_FLOAT)
        return ir_cast(cell.bits, value);
    return QUOTE_EXPR(
        cell.type->size == 4 ? "ompicc_bits_of_float($1)" : "ompicc_bits_of_double($1)", value);
}

static IrExpr *from_bits(Lowering *lowering, Cell cell, IrVariable *bits)
{
    if (cell.type->kind == IR_RECORD)
        return lower_reinterpreted(lowering, ir_variable(bits), cell.type);
    if (cell.type->kind != IR_FLOAT)
        return ir_cast(cell.type, ir_variable(bits));
    return QUOTE_EXPR(
        cell.type->size == 4 ? "ompicc_float_of_bits($1)" : "ompicc_double_of_bits($1)", bits);
}

/* Emits `old = ompicc_atomic_OPERATIONnn(address, operands)`, and returns `old`. */
static IrVariable *operate(Lowering *lowering, Cell cell, const char *operation, IrExpr *first,
                           IrExpr *second)
{
    IrVariable *old = ir_declare(&lowering->out, "old", cell.bits);
    const char *operands = second ? ", $3, $4" : first ? ", $3" : "";
    QUOTE(&lowering->out,
          arena_format("$1 = ompicc_atomic_%s%lu($2%s);", operation, 8 * cell.bits->size, operands),
          old, cell.address, first, second);
    return old;
}

IrExpr *lower_atomic_load(Lowering *lowering, IrExpr *place)
{
    Cell cell = cell_of(lowering, place);
    return from_bits(lowering, cell, operate(lowering, cell, "load", NULL, NULL));
}

void lower_atomic_store(Lowering *lowering, IrExpr *place, IrExpr *value)
{
    Cell cell = cell_of(lowering, place);
    IrExpr *bits = to_bits(lowering, cell, value);
    if (cell.bits->size < 4)
        operate(lowering, cell, "swap", bits, NULL);
    else
        QUOTE(&lowering->out, arena_format("ompicc_atomic_store%lu($1, $2);", 8 * cell.bits->size),
              cell.address, bits);
}

IrExpr *lower_atomic_exchange(Lowering *lowering, IrExpr *place, IrExpr *value)
{
    Cell cell = cell_of(lowering, place);
    IrExpr *bits = to_bits(lowering, cell, value);
    return from_bits(lowering, cell, operate(lowering, cell, "swap", bits, NULL));
}

IrExpr *lower_atomic_compare_swap(Lowering *lowering, IrExpr *place, IrExpr *expected,
                                  IrExpr *desired)
{
    Cell cell = cell_of(lowering, place);
    IrExpr *old = to_bits(lowering, cell, expected), *new = to_bits(lowering, cell, desired);
    return from_bits(lowering, cell, operate(lowering, cell, "compare_swap", old, new));
}

IrExpr *lower_atomic_same_bits(Lowering *lowering, IrExpr *left, IrExpr *right)
{
    Cell cell = {NULL, left->type, ir_integer_type(left->type->size, false)};
    IrExpr *bits = to_bits(lowering, cell, left);
    return ir_binary(IR_EQUAL, bits, to_bits(lowering, cell, right));
}

/* Updates -------------------------------------------------------------------------------------- */

static const char *const integer_operations[] = {
    [BINARY_ADD] = "add",     [BINARY_SUBTRACT] = "add", [BINARY_BIT_AND] = "and",
    [BINARY_BIT_XOR] = "xor", [BINARY_BIT_OR] = "or",    [BINARY_COMMA] = NULL,
};

/* Adding in double and rounding to float is adding in float, if the operand is a float. */
static bool adds_in_own_precision(const Type *type, Update update)
{
    const IrExpr *operand = update.operand.ir;
    if (update.computation->kind == type->kind)
        return true;
    return update.computation->kind == TYPE_DOUBLE && operand->kind == IR_FLOAT_CONSTANT &&
           (float)operand->real == operand->real;
}

/* Returns the old value, or NULL if no builtin does this update. */
static IrExpr *update_at_once(Lowering *lowering, Cell cell, Type *type, Update update)
{
    bool subtracts = update.op == BINARY_SUBTRACT;
    bool is_integer = type_is_integer(type) && type_is_integer(update.computation) &&
                      integer_operations[update.op];
    bool is_float = cell.type->kind == IR_FLOAT && (subtracts || update.op == BINARY_ADD) &&
                    adds_in_own_precision(type, update);
    if (cell.bits->size < 4 || (subtracts && update.is_reversed) || !(is_integer || is_float))
        return NULL;

    Value operand = {ir_copy_expr(update.operand.ir), update.operand.type};
    IrExpr *amount =
        ir_cast(is_float ? cell.type : cell.bits, lower_convert(lowering, operand, type));
    if (subtracts)
        amount = ir_unary(IR_NEGATE, amount);
    if (is_integer)
        return from_bits(lowering, cell,
                         operate(lowering, cell, integer_operations[update.op], amount, NULL));
    IrVariable *old = ir_declare(&lowering->out, "old", cell.type);
    QUOTE(&lowering->out,
          cell.type->size == 4 ? "$1 = ompicc_atomic_add_float($2, $3);"
                               : "$1 = ompicc_atomic_add_double($2, $3);",
          old, cell.address, amount);
    return ir_variable(old);
}

/* No thread waits for another here, so lanes that move in lockstep cannot block each other. */
static Change update_in_loop(Lowering *lowering, Cell cell, Type *type, Update update)
{
    cell.address = lower_saved(lowering, "address", cell.address);
    IrVariable *expected = operate(lowering, cell, "load", NULL, NULL);
    IrVariable *after = ir_declare(&lowering->out, "after", cell.type);

    IrBlock *outer = lowering->out.block, attempt = {0};
    lowering->out.block = &attempt;
    Value before = {from_bits(lowering, cell, expected), type};
    ir_assign(&lowering->out, ir_variable(after), lower_updated(lowering, before, update));
    IrExpr *desired = to_bits(lowering, cell, ir_variable(after));
    IrVariable *seen = operate(lowering, cell, "compare_swap", ir_variable(expected), desired);
    lowering->out.block = outer;

    QUOTE(&lowering->out, "for (;;) { $1 if ($2 == $3) break; $3 = $2; }", &attempt, seen,
          expected);
    return (Change){from_bits(lowering, cell, expected), ir_variable(after)};
}

Change lower_atomic_update(Lowering *lowering, Value place, Update update, bool needs_after)
{
    Cell cell = cell_of(lowering, place.ir);
    Type *type = type_unqualified(place.type);
    update.operand.ir = lower_saved(lowering, "operand", update.operand.ir);
    Change change = {update_at_once(lowering, cell, type, update), NULL};
    if (!change.before)
        change = update_in_loop(lowering, cell, type, update);
    else if (needs_after)
        change.after = lower_updated(lowering, (Value){ir_copy_expr(change.before), type}, update);
    return (Change){change.before, needs_after ? change.after : NULL};
}
