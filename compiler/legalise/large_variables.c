/* Variables that are too large for a thread's private memory move to the start of its stack in
 * device memory, the largest first, until the rest fit. No function is recursive any more, so each
 * has one fixed place there. */
#include "legalise/legalise.h"

#include "base/arena.h"

#include <stdlib.h>

enum { STACK_ALIGNMENT = 64 };

typedef struct {
    IrVariableList variables;
    uint64_t bytes;
} Privates;

static bool note_private(IrStmt *stmt, void *context)
{
    Privates *privates = context;
    if (stmt->kind == IR_DECLARE && !stmt->variable->in_team_memory) {
        privates->bytes += stmt->variable->type->size;
        if (stmt->variable->alignment <= STACK_ALIGNMENT &&
            stmt->variable->type->alignment <= STACK_ALIGNMENT)
            LIST_PUSH(privates->variables, stmt->variable);
    }
    return true;
}

static int by_falling_size(const void *a, const void *b)
{
    uint64_t left = (*(IrVariable *const *)a)->type->size;
    uint64_t right = (*(IrVariable *const *)b)->type->size;
    return (left < right) - (left > right);
}

static bool drop_declaration(const IrBuilder *out, IrStmt *stmt, void *places)
{
    (void)out;
    return stmt->kind == IR_DECLARE && table_get(places, stmt->variable);
}

uint64_t large_variables_move(Program *program)
{
    Privates privates = {0};
    program_walk_stmts(program, note_private, &privates);
    if (privates.bytes <= program->target->private_memory || !privates.variables.count)
        return 0;
    qsort((void *)privates.variables.items, privates.variables.count, sizeof(IrVariable *),
          by_falling_size);

    IrUnit *unit = &program->unit;
    IrGlobal *start = ir_thread_global(unit, "ompicc_large_variables", IR_WORD);
    Table places = {0};
    uint64_t offset = 0;
    FOR_EACH (variable, privates.variables) {
        IrType *type = (*variable)->type;
        if (privates.bytes <= program->target->private_memory)
            break;
        table_put(&places, *variable,
                  QUOTE_EXPR("*($1)($2 + $3)", ir_pointer_type_in(type, IR_SPACE_GLOBAL), start,
                             ir_integer(IR_WORD, offset)));
        offset += ir_align_up(type->size, STACK_ALIGNMENT);
        privates.bytes -= type->size;
    }
    program_rewrite(program, drop_declaration, &places);
    FOR_EACH (function, unit->functions)
        ir_substitute((*function)->body, &places);

    IrFunction *kernel = program->roots.items[0];
    IrBlock head = {0};
    ir_thread_global(unit, "ompicc_stack_end", IR_WORD);
    QUOTE((&(IrBuilder){unit, &head, kernel->at}), "$1 = $2; $2 += $3;", start,
          ir_thread_global(unit, "ompicc_stack_top", IR_WORD), ir_integer(IR_WORD, offset));
    ir_prepend(&kernel->body, head);
    return offset;
}
