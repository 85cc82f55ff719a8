/* The marks that `declare target`, `allocate` and `threadprivate` put on declarations, and the
 * file's requirements. One process translates one file, so they are kept in tables here. */
#include "openmp/declare.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"
#include "openmp/analyze.h"

static Table targets, allocations, threadprivates, groupprivates, required_clauses;
static LIST(DeclareTarget) open_blocks;
static Keyword default_memory_order = KEYWORD_RELAXED;
static HostEditList host_edits;

DeclareTarget declare_target_of(const Decl *decl)
{
    const DeclareTarget *target = table_get(&targets, decl);
    return target ? *target : (DeclareTarget){.device_type = KEYWORD_ANY};
}

void declare_target_set(const Decl *decl, DeclareTarget target)
{
    table_put(&targets, decl, arena_copy(&target, sizeof target));
}

static DeclareTarget attributes_of(const Directive *directive)
{
    const Clause *device_type = directive_clause(directive, CLAUSE_DEVICE_TYPE);
    const Clause *indirect = directive_clause(directive, CLAUSE_INDIRECT);
    int64_t is_indirect = indirect != NULL;
    if (indirect && indirect->value.expr && !constant_integer(indirect->value.expr, &is_indirect))
        error_at(indirect->at, "'indirect' needs a constant");
    return (DeclareTarget){DECLARE_TARGET_ENTER, device_type ? device_type->keyword : KEYWORD_ANY,
                           is_indirect != 0, directive->at, directive->pragma.in_system_header};
}

static void mark_items(ItemList items, DeclareTarget target)
{
    FOR_EACH (item, items) {
        const Decl *decl = item->variable;
        if (!item_is_variable(item)) {
            error_at(item->at, "expected the name of a variable or a function, not '%s'",
                     item->text);
            continue;
        }
        DeclareTarget earlier = declare_target_of(decl);
        bool is_function = decl->kind == DECL_FUNCTION;
        if (is_function && target.kind != DECLARE_TARGET_ENTER)
            error_at(item->at, "the function '%s' can only be in 'enter'", decl->name);
        else if (!is_function && decl->storage == STORAGE_AUTOMATIC)
            error_at(item->at, "'%s' must be static to be in 'declare target'", decl->name);
        else if (earlier.kind != DECLARE_TARGET_NONE && earlier.kind != target.kind)
            error_at(item->at, "'%s' is in another kind of 'declare target' clause on line %d",
                     decl->name, earlier.at.line);
        else
            declare_target_set(decl, target);
    }
}

static bool has_list(const Directive *directive)
{
    FOR_EACH (clause, directive->clauses)
        if (clause->items.count > 0)
            return true;
    return directive->items.count > 0;
}

void declare_target_directive(Directive *directive)
{
    if (directive->kind == DIRECTIVE_END_DECLARE_TARGET) {
        if (open_blocks.count == 0)
            error_at(directive->at, "'end declare target' has no 'declare target' to end");
        else
            open_blocks.count--;
        return;
    }
    bool is_sound = analyze_clauses(directive);
    DeclareTarget target = attributes_of(directive);
    if (directive->kind == DIRECTIVE_BEGIN_DECLARE_TARGET || (is_sound && !has_list(directive)))
        LIST_PUSH(open_blocks, target);
    mark_items(directive->items, target);
    FOR_EACH (clause, directive->clauses) {
        target.kind = clause->kind == CLAUSE_LINK    ? DECLARE_TARGET_LINK
                      : clause->kind == CLAUSE_LOCAL ? DECLARE_TARGET_LOCAL
                                                     : DECLARE_TARGET_ENTER;
        mark_items(clause->items, target);
    }
}

/* A block around the inclusion of a system header says nothing of what that declares, which is left
 * to be found if device code reaches it. A block in the header itself does. */
void declare_note_declaration(const Decl *decl)
{
    if (open_blocks.count > 0 && !table_get(&targets, decl) &&
        (!decl->in_system_header || LIST_LAST(open_blocks).is_in_system_header))
        declare_target_set(decl, LIST_LAST(open_blocks));
}

void declare_finish(void)
{
    FOR_EACH (block, open_blocks)
        error_at(block->at, "this 'declare target' has no 'end declare target'");
    open_blocks.count = 0;
}

void declare_requirement(Directive *directive)
{
    analyze_clauses(directive);
    const char *for_host = "";
    FOR_EACH (clause, directive->clauses) {
        table_put(&required_clauses, intern(clause_name(clause->kind)), clause);
        if (clause->kind == CLAUSE_ATOMIC_DEFAULT_MEM_ORDER) {
            default_memory_order = clause->keyword;
            for_host = arena_format("#pragma omp requires %s", clause->text);
        }
    }
    declare_edit_host(directive->pragma.span, for_host);
}

bool declare_requires(const char *clause)
{
    return table_get(&required_clauses, intern(clause));
}

unsigned declare_requirements(void)
{
    static const struct {
        ClauseKind clause;
        Requirement requirement;
    } meanings[] = {
        {CLAUSE_UNIFIED_ADDRESS, REQUIRES_UNIFIED_ADDRESS},
        {CLAUSE_UNIFIED_SHARED_MEMORY, REQUIRES_UNIFIED_SHARED_MEMORY},
        {CLAUSE_SELF_MAPS, REQUIRES_UNIFIED_SHARED_MEMORY},
        {CLAUSE_SELF_MAPS, REQUIRES_SELF_MAPS},
        {CLAUSE_REVERSE_OFFLOAD, REQUIRES_REVERSE_OFFLOAD},
        {CLAUSE_DYNAMIC_ALLOCATORS, REQUIRES_DYNAMIC_ALLOCATORS},
    };
    unsigned requirements = 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (declare_requires(clause_name(meanings[i].clause)))
            requirements |= meanings[i].requirement;
    return requirements;
}

Keyword declare_default_memory_order(void)
{
    return default_memory_order;
}

void declare_allocation(Directive *directive)
{
    analyze_clauses(directive);
    FOR_EACH (item, directive->items)
        table_put(&allocations, item->variable, directive);
}

const Directive *declare_allocation_of(const Decl *variable)
{
    return table_get(&allocations, variable);
}

/* The host compiler judges this directive, so its names are only looked up. */
void declare_threadprivate(const Directive *directive)
{
    for (TokenCursor cursor = directive->pragma.tokens; !cursor_at_end(&cursor);) {
        const Token *token = cursor_take(&cursor);
        const Decl *variable = pragma_lookup(&directive->pragma, token->text);
        if (variable)
            table_put(&threadprivates, variable, variable);
    }
}

bool declare_is_threadprivate(const Decl *variable)
{
    return table_get(&threadprivates, variable);
}

void declare_groupprivate(Directive *directive)
{
    analyze_clauses(directive);
    FOR_EACH (item, directive->items)
        table_put(&groupprivates, item->variable, directive);
}

bool declare_is_groupprivate(const Decl *variable)
{
    return table_get(&groupprivates, variable);
}

bool declare_has_groupprivate(void)
{
    return groupprivates.entries;
}

void declare_edit_host(Span span, const char *replacement)
{
    LIST_PUSH(host_edits, (HostEdit){span, .replacement = replacement});
}

HostEditList declare_host_edits(void)
{
    return host_edits;
}
