/* Making and asking about the types of the IR. Scalar types are unique, so `==` compares them. */
#pragma once

#include "ir/ir.h"

IrType *ir_void_type(void);
IrType *ir_integer_type(uint64_t size, bool is_signed);
IrType *ir_float_type(uint64_t size);
IrType *ir_pointer_type(IrType *target);
IrType *ir_pointer_type_in(IrType *target, IrSpace space);
IrType *ir_array_type(IrType *element, uint64_t length);
/* A record with no fields yet; set its size and alignment, or add fields with ir_record_append. */
IrType *ir_record_type(const char *name, bool is_union);
/* Lays a field out after the others, as C would. Returns its index. */
size_t ir_record_append(IrType *record, const char *name, IrType *type);

#define IR_BYTE ir_integer_type(1, false)
#define IR_INT ir_integer_type(4, true)
#define IR_UINT ir_integer_type(4, false)
#define IR_LONG ir_integer_type(8, true)
#define IR_WORD ir_integer_type(8, false)

bool ir_is_integer(const IrType *type);
bool ir_is_scalar(const IrType *type);
/* Records are equal only to themselves. Address spaces count. */
bool ir_same_type(const IrType *a, const IrType *b);
/* The type in which C would compute with operands of these arithmetic types. */
IrType *ir_common_type(IrType *a, IrType *b);
uint64_t ir_align_up(uint64_t size, uint64_t alignment);
