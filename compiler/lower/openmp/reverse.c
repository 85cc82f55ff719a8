/* A device's side of `target device(ancestor: 1)`: it sends the variables, waits while the host
 * runs the region, and takes back what has changed. One thread of the device does so at a time. */
#include "openmp/reverse.h"

#include "lower/internal.h"
#include "lower/openmp/construct.h"
#include "ompicc/reverse.h"

/* The bytes that stand for a variable. */
typedef struct {
    IrExpr *base, *offset, *size;
} Bytes;

static Bytes bytes_of(Lowering *lowering, const Passed *passed)
{
    Type *type = passed->variable->type;
    IrExpr *place = lower_variable(lowering, passed->variable);
    bool is_pointee = passed->flags & OMPICC_REVERSE_POINTEE;
    Bytes bytes = {QUOTE_EXPR(is_pointee ? "($1)$2" : "($1)&$2", ir_pointer_type(IR_BYTE), place),
                   ir_integer(IR_LONG, 0),
                   is_pointee ? ir_integer(IR_WORD, 0) : lower_sizeof(lowering, type)};
    if (passed->member) {
        bytes.offset = QUOTE_EXPR("($1)&$2 - $3", ir_pointer_type(IR_BYTE),
                                  lower_place(lowering, passed->member), bytes.base);
        bytes.size = lower_sizeof(lowering, passed->member->type);
    }
    const Section *section = passed->section;
    if (section) {
        IrExpr *element = lower_saved(lowering, "element", lower_sizeof(lowering, type->base));
        if (section->lower.expr)
            bytes.offset = QUOTE_EXPR(
                "$1 * ($2)$3", lower_operand(lowering, "lower", section->lower.expr, IR_LONG),
                IR_LONG, element);
        bytes.size =
            section->length.expr
                ? QUOTE_EXPR("$1 * $2",
                             lower_operand(lowering, "length", section->length.expr, IR_WORD),
                             element)
                : QUOTE_EXPR("$1 - ($2)$3", bytes.size, IR_WORD, bytes.offset);
    }
    return (Bytes){lower_saved(lowering, "base", bytes.base),
                   lower_saved(lowering, "offset", bytes.offset),
                   lower_saved(lowering, "size", bytes.size)};
}

void lower_reverse(Lowering *lowering, Stmt *stmt)
{
    const Reverse *region = reverse_of(stmt);
    LIST(Bytes) all = {0};
    FOR_EACH (passed, region->passed)
        LIST_PUSH(all, bytes_of(lowering, passed));
    IrBlock body = {0};
    IrBuilder inside = lowering->out;
    inside.block = &body;
    for (size_t i = 0; i < all.count; i++)
        QUOTE(&inside, "ompicc_reverse_send($1, $2, $3, $4);", all.items[i].base,
              all.items[i].offset, all.items[i].size,
              ir_integer(IR_UINT, region->passed.items[i].flags));
    QUOTE(&inside, "ompicc_reverse_run($1);",
          ir_integer(IR_WORD, reverse_key(region, lowering->body->symbols->unit)));
    for (size_t i = 0; i < all.count; i++)
        if (region->passed.items[i].flags & OMPICC_REVERSE_FROM)
            QUOTE(&inside, "ompicc_reverse_receive($1, $2, $3);", all.items[i].base,
                  all.items[i].offset, all.items[i].size);
    lower_locked(&lowering->out, "ompicc_reverse_lock", body);
}
