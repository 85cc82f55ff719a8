/* A static variable that `allocate` gives a team's allocator exists once for each team. One that a
 * region declares becomes a variable of its `teams` construct, and so starts afresh in each launch.
 * Any other stays a global, which all teams share. */
#include "lower/internal.h"

#include "ast/walk.h"

#include <string.h>

static bool is_team_static(const Decl *variable)
{
    const Directive *allocation = declare_allocation_of(variable);
    const Clause *allocator = allocation ? directive_clause(allocation, CLAUSE_ALLOCATOR) : NULL;
    return allocator && variable->storage == STORAGE_STATIC &&
           (strcmp(allocator->value.text, "omp_pteam_mem_alloc") == 0 ||
            strcmp(allocator->value.text, "omp_cgroup_mem_alloc") == 0);
}

static void declare_copy(Walker *walker, Decl *decl)
{
    Lowering *lowering = walker->context;
    if (!is_team_static(decl) || decl->linkage != LINKAGE_NONE)
        return;
    IrExpr *place = lower_new_local(lowering, decl);
    if (decl->initializer)
        lower_initialize(lowering, (Value){place, decl->type}, decl->initializer);
    else if (ir_is_scalar(place->type))
        ir_assign(&lowering->out, place, ir_cast(place->type, ir_int(0)));
    else
        ir_emit(&lowering->out, IR_ZERO)->target = place;
}

void team_static_declare(Lowering *lowering, Stmt *body)
{
    walk_stmt(&(Walker){.decl = declare_copy, .context = lowering}, body);
}

void team_static_warn(const Decl *variable)
{
    if (is_team_static(variable) && !(type_qualifiers(variable->type) & QUALIFIER_CONST))
        warning_at(declare_allocation_of(variable)->at,
                   "all teams share '%s' despite its allocator; declare it inside 'teams' to give "
                   "each a copy",
                   variable->name);
}
