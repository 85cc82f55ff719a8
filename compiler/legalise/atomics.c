/* No GPU has atomic instructions for private memory, where a plain update does as well, and
 * OpenCL's need to be told the space. So an atomic through an "any" pointer asks where it points.
 */
#include "legalise/legalise.h"

#include "base/arena.h"
#include "ir/builtin.h"

#include <string.h>

/* By the start of the builtin's name: $1 is the place, and $2 and $3 are the other arguments. */
static const struct {
    const char *name, *update;
} operations[] = {
    {"ompicc_atomic_load", ""},
    {"ompicc_atomic_store", "$1 = $2;"},
    {"ompicc_atomic_swap", "$1 = $2;"},
    {"ompicc_atomic_compare_swap", "if ($1 == $2) $1 = $3;"},
    {"ompicc_atomic_add", "$1 += $2;"},
    {"ompicc_atomic_and", "$1 &= $2;"},
    {"ompicc_atomic_or", "$1 |= $2;"},
    {"ompicc_atomic_xor", "$1 ^= $2;"},
    {"ompicc_atomic_min", "if ($2 < $1) $1 = $2;"},
    {"ompicc_atomic_umin", "if ($2 < $1) $1 = $2;"},
    {"ompicc_atomic_max", "if ($2 > $1) $1 = $2;"},
    {"ompicc_atomic_umax", "if ($2 > $1) $1 = $2;"},
};

/* Returns NULL for a statement that is not atomic. */
static const char *plain_update(const IrStmt *stmt)
{
    for (size_t i = 0; stmt->kind == IR_EFFECT && i < COUNT_OF(operations); i++)
        if (strncmp(ir_builtin_name(stmt->builtin), operations[i].name,
                    strlen(operations[i].name)) == 0)
            return operations[i].update;
    return NULL;
}

static IrExpr *pointer_in(const IrStmt *atomic, IrSpace space)
{
    IrExpr *pointer = ir_copy_expr(atomic->arguments.items[0]);
    return ir_cast(ir_pointer_type_in(pointer->type->pointer.target, space), pointer);
}

static void emit_plain(const IrBuilder *out, const IrStmt *atomic)
{
    IrExpr *place = ir_dereference(pointer_in(atomic, IR_SPACE_PRIVATE));
    IrVariable *old = atomic->target ? ir_define(out, "old", ir_copy_expr(place)) : NULL;
    const IrExpr *second = atomic->arguments.items[atomic->arguments.count > 1];
    QUOTE(out, plain_update(atomic), place, second, LIST_LAST(atomic->arguments));
    if (old)
        QUOTE(out, "$1 = $2;", atomic->target, old);
}

static IrBlock atomic_in(IrStmt *atomic, IrSpace space)
{
    IrBlock copy = ir_copy_block((IrBlock){&atomic, 1, 1}, NULL);
    copy.items[0]->arguments.items[0] = pointer_in(atomic, space);
    return copy;
}

static IrStmt *emit_test(const IrBuilder *out, IrBuiltin test, const IrStmt *atomic)
{
    IrStmt *choice = ir_emit(out, IR_IF);
    choice->value = NEW(IrExpr, .kind = IR_PURE_CALL, .type = IR_INT, .builtin = test);
    LIST_PUSH(choice->value->operands, pointer_in(atomic, IR_SPACE_ANY));
    return choice;
}

static bool dispatch(const IrBuilder *out, IrStmt *stmt, void *context)
{
    const Program *program = context;
    if (!plain_update(stmt))
        return false;
    IrSpace space = stmt->arguments.items[0]->type->pointer.space;
    if (space == IR_SPACE_GLOBAL || space == IR_SPACE_TEAM)
        return false;
    if (space == IR_SPACE_PRIVATE) {
        emit_plain(out, stmt);
        return true;
    }
    IrStmt *choice = emit_test(out, IR_BUILTIN_ompicc_is_private, stmt);
    IrBuilder if_private = ir_into(out, &choice->body), otherwise = ir_into(out, &choice->other);
    emit_plain(&if_private, stmt);
    if (program->target->has_address_spaces) {
        choice = emit_test(&otherwise, IR_BUILTIN_ompicc_is_team, stmt);
        choice->body = atomic_in(stmt, IR_SPACE_TEAM);
    }
    choice->other = atomic_in(stmt, IR_SPACE_GLOBAL);
    return true;
}

void atomics_dispatch(Program *program)
{
    program_rewrite(program, dispatch, program);
}
