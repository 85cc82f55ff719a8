/* How the host's file names the functions and variables that have device versions. */
#include "planner/transcribe/transcriber.h"

static const char *weak_symbol(const Decl *decl)
{
    if (!decl->is_weak || (!decl->is_defined && !decl->alias) ||
        declare_target_of(decl).device_type == KEYWORD_NOHOST)
        return NULL;
    return decl->alias ? decl->alias : decl->symbol ? decl->symbol : decl->name;
}

static PlanSymbol symbol_of(const Decl *decl)
{
    return (PlanSymbol){
        .name = decl->name,
        .is_per_thread = decl->storage == STORAGE_THREAD || declare_is_threadprivate(decl),
        .is_reference = decl->is_reference,
        .weak_symbol = weak_symbol(decl),
    };
}

PlanSymbolList symbols_on_host(const Decisions *decisions, bool is_companion)
{
    PlanSymbolList symbols = {0};
    FOR_EACH (function, decisions->functions)
        if (!is_companion ||
            (function->target.is_indirect && function->decl->linkage == LINKAGE_EXTERNAL))
            LIST_PUSH(symbols, symbol_of(function->decl));
    FOR_EACH (variable, decisions->variables)
        if (!is_companion || variable->target.device_type != KEYWORD_NOHOST)
            LIST_PUSH(symbols, symbol_of(variable->decl));
    return symbols;
}

PlanSymbolList symbols_weak_aliases(const Unit *unit)
{
    PlanSymbolList aliases = {0};
    FOR_EACH (decl, unit->decls) {
        if (!(*decl)->alias || !(*decl)->is_weak ||
            declare_target_of(*decl).kind == DECLARE_TARGET_NONE)
            continue;
        LIST_PUSH(aliases, symbol_of(*decl));
        LIST_LAST(aliases).aliased = unit_resolve_alias(*decl)->name;
    }
    return aliases;
}
