/* Decides which of the variables of one name a debugger knows by that name.
 *
 * It is the one that the user's statements work on. The original of a private copy, and the
 * variables in which a reduction is combined, are mentioned at the directive alone. */
#include "print/printer.h"

typedef struct {
    const IrFunction *function;
    LIST(const IrVariable *) variables;
    Table declared; /* From a name and a line to its variable there, or to `several`. */
    Table used;     /* The variables that the user's statements mention, and their names. */
    int line;
} Census;

static const char several;

static const char *key_of(const IrVariable *variable, int line)
{
    return intern(arena_format("%s:%d", variable->name, line));
}

static bool note_declaration(IrStmt *stmt, void *context)
{
    Census *census = context;
    if (stmt->kind == IR_DECLARE) {
        const char *key = key_of(stmt->variable, stmt->at.line);
        bool is_first = !table_get(&census->declared, key);
        table_put(&census->declared, key, is_first ? (const void *)stmt->variable : &several);
        LIST_PUSH(census->variables, stmt->variable);
    }
    return true;
}

/* Where a namesake is declared, there is a directive. */
static void note_mention(IrExpr **slot, void *context)
{
    Census *census = context;
    if ((*slot)->kind != IR_VARIABLE)
        return;
    const IrVariable *variable = (*slot)->variable;
    const void *declared = table_get(&census->declared, key_of(variable, census->line));
    if (!declared || declared == variable) {
        table_put(&census->used, variable, variable);
        table_put(&census->used, intern(variable->name), variable);
    }
}

static bool note_mentions(IrStmt *stmt, void *context)
{
    Census *census = context;
    census->line = stmt->at.line;
    if (census->line > 0 && census->line != census->function->at.line)
        ir_walk_own_exprs(stmt, note_mention, census);
    return true;
}

Table namesakes_that_yield(const IrFunction *function)
{
    Census census = {.function = function};
    FOR_EACH (parameter, function->parameters)
        LIST_PUSH(census.variables, *parameter);
    ir_walk_block(function->body, note_declaration, &census);
    ir_walk_block(function->body, note_mentions, &census);

    Table yielding = {0};
    FOR_EACH (variable, census.variables) {
        if (!table_get(&census.used, *variable) &&
            table_get(&census.used, intern((*variable)->name)))
            table_put(&yielding, *variable, *variable);
    }
    return yielding;
}
