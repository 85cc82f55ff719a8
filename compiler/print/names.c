/* Gives everything a name that means it alone, as close to the user's as may be.
 *
 * A function's ends in an underscore, because vendors declare thousands of their own. A variable
 * may take the name of one that nothing mentions any more, so a private copy is called like its
 * original, also in a debugger. */
#include "print/printer.h"

#include <string.h>

static const char *numbered(Namespace *space, const char *name)
{
    size_t *suffix = table_get(&space->suffixes, name);
    if (!suffix) {
        suffix = NEW(size_t, 1);
        table_put(&space->suffixes, name, suffix);
    }
    return intern(arena_format("%s_%zu", name, ++*suffix));
}

static const char *give_name(Printer *printer, Namespace *space, const void *named,
                             const char *wish)
{
    const char *first = reserved_avoid(printer->options.dialect, wish), *name = first;
    while (table_get(&space->owners, name))
        name = numbered(space, first);
    table_put(&space->owners, name, named);
    table_put(&printer->names, named, name);
    return name;
}

const char *name_of(const Printer *printer, const void *named)
{
    return table_get(&printer->names, named);
}

const char *name_function(Printer *printer, const IrFunction *function)
{
    if (function->linkage != IR_INTERNAL)
        return function->name;
    const char *name = name_of(printer, function);
    return name ? name
                : give_name(printer, &printer->globals, function,
                            arena_format("%s_", function->name));
}

/* A table that is printed goes by the name of its symbol, whichever copy stands for it. */
const char *name_global(Printer *printer, const IrGlobal *global)
{
    const char *symbol = global->name,
               *name = global->is_constant ? name_of(printer, symbol) : symbol;
    return name ? name
                : give_name(printer, &printer->globals, symbol,
                            arena_format("%.*s_", (int)strcspn(symbol, "."), symbol));
}

const char *name_record(Printer *printer, const IrType *record)
{
    const char *name = name_of(printer, record);
    if (name)
        return name;
    LIST_PUSH(printer->records, record);
    Namespace fields = {0};
    name = give_name(printer, &printer->tags, record, record->record.name);
    /* C++ does not let a member have the name of its class. */
    if (printer->options.dialect == OMPICC_CUDA)
        table_put(&fields.owners, name, record);
    FOR_EACH (field, record->record.fields)
        give_name(printer, &fields, field, field->name);
    return name;
}

const char *name_label(Printer *printer, const IrLabel *label)
{
    const char *name = name_of(printer, label);
    return name ? name : give_name(printer, &printer->labels, label, label->name);
}

/* Variables ------------------------------------------------------------------------------------ */

typedef struct {
    Printer *printer;
    size_t count;
    IrStmt *stmt;
} Numbering;

static void note_mention(IrExpr **slot, void *context)
{
    Numbering *numbering = context;
    if ((*slot)->kind == IR_VARIABLE)
        table_put(&numbering->printer->last_mentions, (*slot)->variable, numbering->stmt);
}

static void number_block(Numbering *numbering, IrBlock block)
{
    FOR_EACH (each, block) {
        IrStmt *stmt = numbering->stmt = *each;
        StmtNumbers *numbers = NEW(StmtNumbers, ++numbering->count, 0);
        table_put(&numbering->printer->numbers, stmt, numbers);
        ir_walk_own_exprs(stmt, note_mention, numbering);
        number_block(numbering, stmt->body);
        number_block(numbering, stmt->other);
        numbers->last = numbering->count;
    }
}

/* A name that is in scope. */
typedef struct Binding {
    const IrVariable *variable;
    const char *name;
    int depth;
    struct Binding *hidden;
} Binding;

typedef struct {
    Printer *printer;
    Namespace space; /* Its owners are Bindings. */
    LIST(Binding *) bindings;
    Table yielding;
} Scopes;

static bool is_free(const Scopes *scopes, const char *name, int depth, size_t position)
{
    const Printer *printer = scopes->printer;
    const Binding *holder = table_get(&scopes->space.owners, name);
    if (table_get(&printer->globals.owners, name))
        return false;
    if (!holder)
        return true;
    const IrStmt *last = table_get(&printer->last_mentions, holder->variable);
    const StmtNumbers *numbers = last ? table_get(&printer->numbers, last) : NULL;
    return holder->depth < depth && (!numbers || numbers->first < position);
}

static void bind(Scopes *scopes, const IrVariable *variable, int depth, size_t position)
{
    const char *first = reserved_avoid(scopes->printer->options.dialect, variable->name);
    const char *name =
        table_get(&scopes->yielding, variable) ? numbered(&scopes->space, first) : first;
    while (!is_free(scopes, name, depth, position))
        name = numbered(&scopes->space, first);
    Binding *binding = NEW(Binding, variable, name, depth, table_get(&scopes->space.owners, name));
    LIST_PUSH(scopes->bindings, binding);
    table_put(&scopes->space.owners, name, binding);
    table_put(&scopes->printer->names, variable, name);
}

static void name_block(Scopes *scopes, IrBlock block, int depth)
{
    size_t outer_count = scopes->bindings.count;
    FOR_EACH (each, block) {
        const IrStmt *stmt = *each;
        const StmtNumbers *numbers = table_get(&scopes->printer->numbers, stmt);
        if (stmt->kind == IR_DECLARE)
            bind(scopes, stmt->variable, depth, numbers->first);
        /* In C++ a loop's body shares its scope with what the loop's head declares. */
        int inner = stmt->kind == IR_LOOP ? depth : depth + 1;
        name_block(scopes, stmt->body, inner);
        name_block(scopes, stmt->other, inner);
    }
    for (; scopes->bindings.count > outer_count; scopes->bindings.count--) {
        const Binding *binding = LIST_LAST(scopes->bindings);
        table_put(&scopes->space.owners, binding->name, binding->hidden);
    }
}

void name_locals(Printer *printer, const IrFunction *function)
{
    printer->function = function;
    printer->labels = (Namespace){0};
    printer->last_mentions = printer->numbers = (Table){0};
    number_block(&(Numbering){.printer = printer}, function->body);
    Scopes scopes = {.printer = printer};
    if (printer->options.flags & OMPICC_DEBUG)
        scopes.yielding = namesakes_that_yield(function);
    FOR_EACH (parameter, function->parameters)
        bind(&scopes, *parameter, 0, 0);
    name_block(&scopes, function->body, 0);
}
