/* Bit-fields as shifts and masks on the unsigned units that hold them, lowest bits first. A packed
 * one may lie across several units. */
#include "lower/internal.h"

/* The part of a bit-field that lies in one unit. */
typedef struct {
    IrExpr *unit;
    int unit_shift;  /* Where it starts in the unit, */
    int value_shift; /* and in the value. */
    IrExpr *mask;
} Piece;

typedef struct {
    IrType *word; /* Unsigned, and wide enough for a unit and for the value. */
    LIST(Piece) pieces;
} Pieces;

static Pieces split(Lvalue lvalue)
{
    IrExpr *storage = lvalue.place;
    if (lvalue.is_unaligned && storage->type->alignment > 1)
        storage = ir_cast(ir_pointer_type(IR_BYTE), ir_address(storage));
    bool is_single = storage->type->kind == IR_INTEGER;
    int unit_bits = 8 * (int)(lvalue.is_unaligned ? 1 : storage->type->alignment);
    int first = type_field_of(lvalue.bit_field)->first_bit, width = lvalue.bit_field->bit_width;

    Pieces split = {.word = unit_bits > 32 || width > 32 ? IR_WORD : IR_UINT};
    for (int done = 0; done < width;) {
        int shift = (first + done) % unit_bits;
        int count = width - done < unit_bits - shift ? width - done : unit_bits - shift;
        IrExpr *unit =
            is_single ? storage : QUOTE_EXPR("$1[$2]", storage, (first + done) / unit_bits);
        unit->is_volatile = lvalue.type->qualifiers & QUALIFIER_VOLATILE;
        IrExpr *mask = ir_integer(split.word, UINT64_MAX >> (64 - count));
        LIST_PUSH(split.pieces, (Piece){unit, shift, done, mask});
        done += count;
    }
    return split;
}

static IrExpr *shifted(IrOperator op, IrExpr *value, int count)
{
    return count ? ir_binary(op, value, ir_int(count)) : value;
}

static IrExpr *moved_bits(IrType *word, const IrExpr *source, int from, const IrExpr *mask, int to)
{
    IrExpr *low = shifted(IR_SHIFT_RIGHT, ir_cast(word, ir_copy_expr(source)), from);
    return shifted(IR_SHIFT_LEFT, ir_binary(IR_BIT_AND, low, ir_copy_expr(mask)), to);
}

IrExpr *bit_field_load(Lvalue lvalue)
{
    Pieces field = split(lvalue);
    IrExpr *value = NULL;
    FOR_EACH (piece, field.pieces) {
        IrExpr *bits =
            moved_bits(field.word, piece->unit, piece->unit_shift, piece->mask, piece->value_shift);
        value = value ? ir_binary(IR_BIT_OR, value, bits) : bits;
    }
    if (type_is_signed(lvalue.type)) {
        int spare = 8 * (int)field.word->size - lvalue.bit_field->bit_width;
        IrType *with_sign = ir_integer_type(field.word->size, true);
        value = shifted(IR_SHIFT_RIGHT, ir_cast(with_sign, shifted(IR_SHIFT_LEFT, value, spare)),
                        spare);
    }
    return ir_cast(lower_type(lvalue.type), value);
}

void bit_field_store(Lowering *lowering, Lvalue lvalue, IrExpr *value)
{
    Pieces field = split(lvalue);
    /* The value and the address may both depend on the bits that the first piece changes. */
    if (field.pieces.count > 1) {
        value = lower_saved(lowering, "bits", value);
        field = split(lvalue_pinned(lowering, lvalue));
    }
    FOR_EACH (piece, field.pieces) {
        IrExpr *bits =
            moved_bits(field.word, value, piece->value_shift, piece->mask, piece->unit_shift);
        QUOTE(&lowering->out, "$1 = $1 & ~($2 << $3) | $4;", piece->unit, piece->mask,
              piece->unit_shift, bits);
    }
}
