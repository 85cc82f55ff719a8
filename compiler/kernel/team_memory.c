/* Where the variables that a team shares are kept: in the device's fast team memory while they fit,
 * and else in the team's part of the launch's scratch memory. */
#include "kernel/expansion.h"

#include <stdlib.h>

enum { MOST_SUBGROUP_TEAMS = 8 /* In one group. */, SUBGROUP_TEAM_BYTES = 512 };

IrVariable *team_variable(Expansion *expansion, const char *name, IrType *type)
{
    IrVariable *variable = ir_new_variable(name, type);
    LIST_PUSH(expansion->team_variables, variable);
    return variable;
}

uint64_t team_scratch_reserve(Expansion *expansion, uint64_t size, uint64_t alignment)
{
    uint64_t offset = ir_align_up(expansion->scratch_bytes, alignment);
    expansion->scratch_bytes = offset + size;
    return offset;
}

IrExpr *team_scratch_address(const Expansion *expansion, IrType *type, IrExpr *team, IrExpr *offset)
{
    return QUOTE_EXPR("($1)($2 + $3 + $4 * $5 + $6)", ir_pointer_type(type),
                      ir_thread_global(expansion->kernel->unit, "ompicc_scratch", IR_WORD),
                      (int)OMPICC_SCRATCH_HEADER, team,
                      ir_thread_global(expansion->kernel->unit, "ompicc_team_bytes", IR_WORD),
                      offset);
}

static int by_size(const void *a, const void *b)
{
    uint64_t left = (*(IrVariable *const *)a)->type->size;
    uint64_t right = (*(IrVariable *const *)b)->type->size;
    return (left > right) - (left < right);
}

static uint64_t alignment_of(const IrVariable *variable)
{
    return variable->alignment ? variable->alignment : variable->type->alignment;
}

static IrExpr *place_in_scratch(Expansion *expansion, const IrBuilder *out, IrVariable *variable)
{
    uint64_t offset = team_scratch_reserve(expansion, variable->type->size, alignment_of(variable));
    IrExpr *address = team_scratch_address(
        expansion, variable->type, QUOTE_EXPR("ompicc_team_id()"), ir_integer(IR_WORD, offset));
    return ir_dereference(ir_variable(ir_define(out, variable->name, address)));
}

static IrExpr *place_in_slices(const IrBuilder *out, const IrVariable *variable)
{
    IrVariable *slices =
        ir_declare(out, variable->name, ir_array_type(variable->type, MOST_SUBGROUP_TEAMS));
    slices->in_team_memory = true;
    return QUOTE_EXPR("$1[ompicc_local_id(1)]", slices);
}

/* Returns whether each sub-group of a group can have its own copy of the variables. */
static bool fits_subgroup_teams(const Expansion *expansion)
{
    uint64_t total = 0;
    FOR_EACH (variable, expansion->team_variables)
        total += (*variable)->alignment ? UINT32_MAX : (*variable)->type->size;
    return total <= SUBGROUP_TEAM_BYTES;
}

void team_memory_place(Expansion *expansion, bool is_private)
{
    Kernel *kernel = expansion->kernel;
    IrFunction *function = kernel->function;
    IrVariableList variables = expansion->team_variables;
    if (!fits_subgroup_teams(expansion))
        kernel->traits.facts &= ~(unsigned)OMPICC_FACT_SUBGROUP_TEAMS;
    if (variables.count)
        kernel->traits.facts &= ~(unsigned)OMPICC_FACT_THREAD_TEAMS;
    Table sliced = {0}, places = {0};
    if (has_fact(expansion, OMPICC_FACT_SUBGROUP_TEAMS))
        FOR_EACH (variable, variables)
            table_put(&sliced, *variable, *variable);
    FOR_EACH (variable, expansion->subgroup_slots)
        LIST_PUSH(variables, *variable);
    if (variables.count)
        qsort((void *)variables.items, variables.count, sizeof(IrVariable *), by_size);

    IrBlock head = {0};
    IrBuilder out = {expansion->kernel->unit, &head, function->at};
    uint64_t fast_bytes = 0;
    FOR_EACH (next, variables) {
        IrVariable *variable = *next;
        fast_bytes = ir_align_up(fast_bytes, alignment_of(variable)) + variable->type->size;
        if (table_get(&sliced, variable)) {
            table_put(&places, variable, place_in_slices(&out, variable));
        } else if (is_private || fast_bytes <= kernel->target->team_memory) {
            variable->in_team_memory = !is_private;
            ir_emit(&out, IR_DECLARE)->variable = variable;
        } else {
            table_put(&places, variable, place_in_scratch(expansion, &out, variable));
        }
    }
    ir_substitute(function->body, &places);
    ir_emit_block(&out, function->body);
    function->body = head;
}
