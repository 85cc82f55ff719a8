/* Which file's definition a name means. Shared libraries may each have a definition of their own,
 * so a name is bound within its library where it can be, and else in one that the host's linker
 * took something from; but a weak definition gives way to any other. The cpu module gets the same
 * from that linker, by protected and weak symbols. */
#include "program/program.h"

#include "base/arena.h"
#include "lower/lower.h"

#include <limits.h>

typedef struct {
    ProgramUnit *unit;
    IrLinkage linkage;
    void *entity; /* An IrFunction or an IrGlobal. */
} Definition;

typedef LIST(Definition) DefinitionList;

static void add_definition(Table *table, const char *name, Definition definition)
{
    if (definition.linkage == IR_INTERNAL)
        return;
    if (!table_get(table, name))
        table_put(table, name, NEW(DefinitionList, 0));
    DefinitionList *list = table_get(table, name);
    LIST_PUSH(*list, definition);
}

void binding_prepare(Program *program)
{
    if (program->sources.count == 1)
        return;
    FOR_EACH (unit, program->sources) {
        FOR_EACH (function, (*unit)->ir->functions)
            if ((*function)->is_defined && !(*function)->is_library)
                add_definition(&program->defined_functions, (*function)->name,
                               (Definition){*unit, (*function)->linkage, *function});
        FOR_EACH (global, (*unit)->ir->globals)
            if ((*global)->is_defined)
                add_definition(&program->defined_globals, (*global)->name,
                               (Definition){*unit, (*global)->linkage, *global});
    }
}

static int rank(const Definition *definition, const ProgramUnit *user)
{
    uint64_t library = definition->unit->library;
    int is_needed = library < CHAR_BIT * sizeof user->needs && user->needs >> library & 1;
    return 3 * (definition->linkage == IR_EXTERNAL) + (library == user->library ? 2 : is_needed);
}

/* Returns `own` if no file defines the name. */
static Definition find(const Table *table, const char *name, Definition own)
{
    const DefinitionList *list = table_get(table, name);
    if (!list || own.linkage == IR_INTERNAL || own.linkage == IR_COMMON)
        return own;
    const Definition *best = list->items;
    FOR_EACH (definition, *list)
        if (rank(definition, own.unit) > rank(best, own.unit))
            best = definition;
    return *best;
}

SourceFunction binding_function(const Program *program, SourceFunction source)
{
    IrFunction *function = source.function;
    if (function->is_library) {
        IrFunction *definition = function->is_defined ? NULL : library_function(function->name);
        return (SourceFunction){source.unit, definition ? definition : function};
    }
    if (function->is_kernel)
        return source;
    Definition found = find(&program->defined_functions, function->name,
                            (Definition){source.unit, function->linkage, function});
    return (SourceFunction){found.unit, found.entity};
}

static const char *within_library(const char *name, const ProgramUnit *unit)
{
    return unit->library ? intern(arena_format("%s.in%lu", name, unit->library)) : name;
}

const char *binding_function_key(SourceFunction definition)
{
    const char *name = symbols_name(definition.unit, NULL, definition.function);
    return definition.function->is_library ? name : within_library(name, definition.unit);
}

const char *binding_global_key(const Program *program, ProgramUnit *user, const IrGlobal *global)
{
    const char *name = symbols_name(user, global, NULL);
    if (global->linkage == IR_COMMON)
        return name;
    Definition own = {.unit = user, .linkage = global->linkage};
    return within_library(name, find(&program->defined_globals, global->name, own).unit);
}
