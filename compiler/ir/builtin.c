#include "ir/builtin.h"

#include "base/table.h"
#include "ir/type.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *name, *signature;
    BuiltinKind kind;
} Row;

static const Row rows[] = {
#define BUILTIN(name, signature, kind) {#name, signature, kind},
#include "ir/builtins.def"
#undef BUILTIN
};

enum { FIRST_PARAMETER = 2 };

static IrType *type_of_letter(int letter)
{
    if (isupper(letter))
        return ir_pointer_type(type_of_letter(tolower(letter)));
    switch (letter) {
    case 'i':
        return IR_INT;
    case 'u':
        return IR_UINT;
    case 'l':
        return IR_LONG;
    case 'w':
        return IR_WORD;
    case 'f':
        return ir_float_type(4);
    case 'd':
        return ir_float_type(8);
    default:
        return ir_void_type();
    }
}

const char *ir_builtin_name(IrBuiltin builtin)
{
    return rows[builtin].name;
}

BuiltinKind ir_builtin_kind(IrBuiltin builtin)
{
    return rows[builtin].kind;
}

bool ir_builtin_find(const char *name, IrBuiltin *builtin)
{
    static Table by_name;
    if (!by_name.entries)
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            table_put(&by_name, intern(rows[i].name), &rows[i]);
    const Row *row = table_get(&by_name, name);
    if (row)
        *builtin = (IrBuiltin)(row - rows);
    return row;
}

IrType *ir_builtin_result(IrBuiltin builtin)
{
    return type_of_letter(rows[builtin].signature[0]);
}

size_t ir_builtin_parameter_count(IrBuiltin builtin)
{
    return strlen(rows[builtin].signature) - FIRST_PARAMETER;
}

IrType *ir_builtin_parameter(IrBuiltin builtin, size_t index)
{
    return type_of_letter(rows[builtin].signature[FIRST_PARAMETER + index]);
}
