/* An iteration that a whole team runs together. The nest is written as the user could have written
 * it, `distribute` round `parallel for`, and takes the guarded form from there. */
#include "nest/generate/generate.h"

static void reduce_total(const IrBuilder *out, const Total *total, IrVariable *copy)
{
    IrStmt *reduce = ir_construct(out, IR_REDUCE);
    IrVariable *into = ir_new_variable(copy->name, copy->type),
               *from = ir_new_variable("omp_in", copy->type);
    reduce->construct->level = IR_LEVEL_THREADS;
    reduce->target = ir_variable(total->variable);
    reduce->value = ir_variable(copy);
    LIST_PUSH(reduce->construct->variables, into);
    LIST_PUSH(reduce->construct->variables, from);
    fold_emit(&(IrBuilder){out->unit, &reduce->body, out->at}, total->op, ir_variable(into),
              ir_variable(from));
}

static bool make_parallel(const IrBuilder *outer, IrStmt *stmt, void *spreading)
{
    const SpreadLoop *spread = spreading_loop(spreading, stmt);
    if (!spread)
        return false;
    IrBuilder out = ir_into(outer, &ir_construct(outer, IR_PARALLEL)->body);
    IrVariableList copies = {0};
    Table places = {0};
    FOR_EACH (total, spread->totals) {
        LIST_PUSH(copies,
                  ir_define(&out, total->variable->name, fold_start(total->op, total->variable)));
        table_put(&places, total->variable, ir_variable(LIST_LAST(copies)));
    }
    ir_substitute(stmt->body, &places);
    stmt->construct->level = IR_LEVEL_THREADS;
    LIST_PUSH(*out.block, stmt);
    for (size_t i = 0; i < copies.count; i++)
        reduce_total(&out, &spread->totals.items[i], copies.items[i]);
    return true;
}

void teams_rewrite(Generation *generation)
{
    Nest *nest = generation->nest;
    Kernel *kernel = nest->kernel;
    ir_rewrite_block(kernel->unit, &nest->share->body, make_parallel,
                     (void *)generation->schedule->spreading);
    nest->share->construct->level = IR_LEVEL_TEAMS;
    nest->share->value = nest->share->target = NULL;
    kernel->function->body = nest_code(nest);
    kernel->traits.flags |= OMPICC_HAS_TEAMS | OMPICC_HAS_PARALLEL | OMPICC_DISTRIBUTES;
    kernel->traits.flags &= ~(unsigned)OMPICC_DISTRIBUTES_THREADS;
}
