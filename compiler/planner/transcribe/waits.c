/* To wait for a kernel costs more than to launch a small one. So the wait moves from the end of a
 * region to the first host code that could tell, which is any that is not quiet (planner/quiet.h):
 *
 *     for (int step = 0; step < steps; step++) {     for (int step = 0; step < steps; step++) {
 *         #pragma omp target                             launch
 *         ...                                            ompicc_caller_catches_up(), advance(dt);
 *         advance(dt);                                   t += dt;
 *         t += dt;                                       if (step % 100 == 0) {
 *         if (step % 100 == 0) {                             ompicc_catch_up();
 *             printf("%g\n", t);                             printf("%g\n", t);
 *         }                                              }
 *     }                                              }
 *
 * A function that is treated so also waits wherever it returns, unless its caller is one too and
 * says that it will. The runtime waits at any construct but a region for the same device. */
#include "ast/walk.h"
#include "parse/parse.h"
#include "planner/quiet.h"
#include "planner/transcribe/transcriber.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Decl *decl;
    bool is_treated;
} Function;

typedef struct {
    const Decisions *decisions;
    HostEditList *edits;
    LIST(Function *) functions; /* Those that can be treated, and that launch. */
    Table by_decl;
    Table regions_ahead;
    bool is_ahead; /* At the place that the walk has come to, a kernel may be at work. */
} Placer;

static bool is_loop(const Stmt *stmt)
{
    return stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE || stmt->kind == STMT_DO;
}

static const char *start_of(const Stmt *stmt)
{
    return stmt->kind == STMT_DIRECTIVE ? stmt->directive.line.begin : stmt->span.begin;
}

/* Which functions can be treated --------------------------------------------------------------- */

/* The last character of code before the statement, or `#` for a pragma that may belong to it. */
static char what_precedes(const Stmt *stmt, Span body)
{
    for (const char *end = start_of(stmt);;) {
        while (isspace((unsigned char)end[-1]))
            end--;
        const char *newline = memrchr(body.begin, '\n', (size_t)(end - body.begin));
        if (!newline || newline[1] != '#')
            return end[-1];
        if (is_loop(stmt) && strncmp(newline, "\n#pragma ", strlen("\n#pragma ")) == 0 &&
            strncmp(newline, "\n#pragma omp ", strlen("\n#pragma omp ")) != 0)
            return '#';
        end = newline;
    }
}

typedef struct {
    Span body;
    bool is_plain;
} Survey;

/* A wait must not come between a statement and its attributes. `asm` may jump anywhere. */
static bool survey_stmt(Walker *walker, Stmt *stmt)
{
    Survey *survey = walker->context;
    if (stmt->kind == STMT_INVALID || (is_loop(stmt) && what_precedes(stmt, survey->body) == '#'))
        survey->is_plain = false;
    if (stmt->kind == STMT_BLOCK)
        FOR_EACH (item, stmt->block)
            survey->is_plain &=
                (*item)->kind == STMT_EMPTY || strchr(";{}:", what_precedes(*item, survey->body));
    return stmt->kind != STMT_DIRECTIVE || stmt->directive.directive->kind == DIRECTIVE_TARGET_DATA;
}

/* A cleanup is a call that stands nowhere. */
static void survey_decl(Walker *walker, Decl *decl)
{
    ((Survey *)walker->context)->is_plain &= !decl->cleanup;
}

static bool can_be_treated(Decl *function)
{
    Survey survey = {function->definition->body_span, true};
    walk_stmt(&(Walker){.stmt = survey_stmt, .decl = survey_decl, .context = &survey},
              parse_function_body(function));
    FOR_EACH (parameter, function->definition->parameters)
        FOR_EACH (extent, (*parameter)->extents)
            survey.is_plain &= quiet_expr((*extent)->length);
    return survey.is_plain;
}

/* Launches ------------------------------------------------------------------------------------- */

static const DeviceConstruct *construct_of(const Placer *placer, const Stmt *stmt)
{
    return stmt->kind == STMT_DIRECTIVE
               ? decisions_construct_of(placer->decisions, stmt->directive.directive)
               : NULL;
}

/* Behind a host task, a region may be some other thread's. */
static bool is_plain_region(const DeviceConstruct *construct)
{
    const Directive *directive = construct->directive;
    return directive->kind == DIRECTIVE_TARGET && !directive_clause(directive, CLAUSE_NOWAIT) &&
           !directive_clause(directive, CLAUSE_DEPEND) &&
           !directive_clause(directive, CLAUSE_IN_REDUCTION);
}

/* For `f(...);` with quiet arguments, an `f` that launches. */
static Function *callee_of(const Placer *placer, const Stmt *stmt)
{
    const Expr *call = stmt->kind == STMT_EXPRESSION ? stmt->expr : NULL;
    while (call && call->kind == EXPR_CAST && call->cast.kind == CAST_TO_VOID)
        call = call->cast.operand;
    const Decl *callee = call && call->kind == EXPR_CALL ? expr_called_function(call) : NULL;
    Function *function = callee ? table_get(&placer->by_decl, callee) : NULL;
    if (!function || !quiet_knows_body(callee))
        return NULL;
    FOR_EACH (argument, call->call.arguments)
        if (!quiet_expr(*argument))
            return NULL;
    return function;
}

typedef struct {
    const Placer *placer;
    int launches; /* One in a loop counts as several. */
    bool has_label;
    LIST(Function *) callees;
} Contents;

static bool skip_expr(Walker *walker, Expr *expr)
{
    (void)walker, (void)expr;
    return false;
}

static bool note_stmt(Walker *walker, Stmt *stmt)
{
    Contents *contents = walker->context;
    const DeviceConstruct *construct = construct_of(contents->placer, stmt);
    Function *callee = callee_of(contents->placer, stmt);
    if (callee)
        LIST_PUSH(contents->callees, callee);
    contents->launches += callee || (construct && is_plain_region(construct));
    contents->has_label |= stmt->kind == STMT_LABEL || stmt->kind == STMT_CASE;
    if (stmt->kind == STMT_DIRECTIVE)
        return construct && construct->directive->kind == DIRECTIVE_TARGET_DATA;
    int before = contents->launches;
    walk_stmt_children(walker, stmt);
    contents->launches += is_loop(stmt) && contents->launches > before;
    return false;
}

static Contents contents_of(const Placer *placer, Stmt *stmt)
{
    Contents contents = {.placer = placer};
    walk_stmt(&(Walker){.stmt = note_stmt, .expr = skip_expr, .context = &contents}, stmt);
    return contents;
}

static void add_if_it_launches(Placer *placer, Decl *decl)
{
    if (table_get(&placer->by_decl, decl) ||
        !contents_of(placer, parse_function_body(decl)).launches || !can_be_treated(decl))
        return;
    Function *function = NEW(Function, .decl = decl);
    table_put(&placer->by_decl, decl, function);
    LIST_PUSH(placer->functions, function);
}

static void find_functions(Placer *placer, const Unit *unit)
{
    FOR_EACH (decl, unit->functions_with_directives)
        add_if_it_launches(placer, *decl);
    /* Both lists may grow. */
    for (size_t i = 0; i < placer->functions.count; i++) {
        const char *name = placer->functions.items[i]->decl->name;
        for (size_t k = 0; k < unit->decls.count; k++) {
            Decl *decl = unit->decls.items[k];
            Span body = decl->definition ? decl->definition->body_span : (Span){0};
            if (body.begin && !decl->in_system_header &&
                memmem(body.begin, span_length(body), name, strlen(name)))
                add_if_it_launches(placer, decl);
        }
    }
}

/* Placing the waits ---------------------------------------------------------------------------- */

static void insert(const Placer *placer, const char *position, const char *text)
{
    LIST_PUSH(*placer->edits, (HostEdit){{position, position}, text, .leads = true});
}

/* Neither form needs an end, and the second leaves a later `else` to the `if` that it had. */
static void wait_before(Placer *placer, const Stmt *stmt, bool is_in_block)
{
    if (placer->is_ahead)
        insert(placer, start_of(stmt),
               arena_format(
                   "%s%c", is_in_block ? "ompicc_catch_up();" : "if (ompicc_catch_up(), 0) {} else",
                   stmt->kind == STMT_DIRECTIVE ? '\n' : ' '));
    placer->is_ahead = false;
}

/* For a whole condition or step, which may be NULL. */
static void place_in_expr(Placer *placer, Expr *expr)
{
    if (!placer->is_ahead || quiet_expr(expr))
        return;
    insert(placer, expr->span.begin, "ompicc_catch_up(), ");
    placer->is_ahead = false;
}

static void place(Placer *placer, Stmt *stmt, bool is_in_block);

static void place_in_branch(Placer *placer, Stmt *stmt)
{
    place_in_expr(placer, stmt->branch.condition);
    bool was_ahead = placer->is_ahead;
    place(placer, stmt->branch.then, false);
    bool is_ahead_after_then = placer->is_ahead;
    placer->is_ahead = was_ahead;
    if (stmt->branch.otherwise)
        place(placer, stmt->branch.otherwise, false);
    placer->is_ahead |= is_ahead_after_then;
}

/* Each part is reached by a jump, from code that may have launched. */
static void place_in_loop(Placer *placer, Stmt *stmt, bool is_in_block)
{
    if (!quiet_stmt(stmt->loop.init))
        wait_before(placer, stmt, is_in_block);
    placer->is_ahead = true;
    place_in_expr(placer, stmt->loop.step);
    placer->is_ahead = true;
    place_in_expr(placer, stmt->loop.condition);
    placer->is_ahead |= stmt->kind == STMT_DO;
    place(placer, stmt->loop.body, false);
    placer->is_ahead = true;
}

static void place_at_directive(Placer *placer, Stmt *stmt, bool is_in_block)
{
    const DeviceConstruct *construct = construct_of(placer, stmt);
    if (!construct || !quiet_clauses(construct))
        wait_before(placer, stmt, is_in_block);
    placer->is_ahead = construct && is_plain_region(construct);
    if (placer->is_ahead)
        table_put(&placer->regions_ahead, construct, construct);
    if (construct && construct->directive->kind == DIRECTIVE_TARGET_DATA) {
        place(placer, stmt->directive.body, false);
        placer->is_ahead = false;
    }
}

static void place_in_simple(Placer *placer, Stmt *stmt, bool is_in_block)
{
    if (callee_of(placer, stmt)) {
        insert(placer, stmt->span.begin, "ompicc_caller_catches_up(), ");
        placer->is_ahead = true;
    } else if (placer->is_ahead && !quiet_stmt(stmt)) {
        wait_before(placer, stmt, is_in_block);
    }
}

/* A loop that launches nothing has its wait in front, where it slows no iteration. */
static bool is_entered(const Placer *placer, Stmt *stmt)
{
    Contents contents = contents_of(placer, stmt);
    return contents.launches || contents.has_label;
}

static void place(Placer *placer, Stmt *stmt, bool is_in_block)
{
    switch (stmt->kind) {
    case STMT_BLOCK:
        FOR_EACH (item, stmt->block)
            place(placer, *item, true);
        break;
    case STMT_IF:
        place_in_branch(placer, stmt);
        break;
    case STMT_SWITCH:
        place_in_expr(placer, stmt->selection.value);
        place(placer, stmt->selection.body, false);
        placer->is_ahead = true;
        break;
    case STMT_CASE:
    case STMT_LABEL:
        placer->is_ahead = true;
        place(placer, stmt->kind == STMT_CASE ? stmt->case_label.body : stmt->label.body,
              is_in_block);
        break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR:
        if (is_entered(placer, stmt))
            place_in_loop(placer, stmt, is_in_block);
        else
            place_in_simple(placer, stmt, is_in_block);
        break;
    case STMT_DIRECTIVE:
        place_at_directive(placer, stmt, is_in_block);
        break;
    case STMT_EMPTY:
    case STMT_EXPRESSION:
    case STMT_DECLARATION:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_RETURN:
    case STMT_GOTO:
    case STMT_INVALID:
        place_in_simple(placer, stmt, is_in_block);
        break;
    }
}

/* The body goes into a block of its own, as some things must be the first in theirs. */
static void treat(Placer *placer, const Function *function)
{
    const FunctionDefinition *definition = function->decl->definition;
    insert(placer, definition->body_span.begin,
           "{ __attribute__((cleanup(ompicc_function_end))) int ompicc_is_left_to_caller = "
           "ompicc_function_begin(); ");
    insert(placer, definition->body_span.end, "}");
    placer->is_ahead = true;
    place(placer, definition->body, true);
}

/* A function with one launch gains only if it is called by one with more. */
static void choose_functions(const Placer *placer)
{
    LIST(Function *) wanted = {0};
    FOR_EACH (function, placer->functions)
        if (contents_of(placer, (*function)->decl->definition->body).launches > 1)
            LIST_PUSH(wanted, *function);
    while (wanted.count) {
        Function *function = wanted.items[--wanted.count];
        if (function->is_treated)
            continue;
        function->is_treated = true;
        Contents contents = contents_of(placer, function->decl->definition->body);
        FOR_EACH (callee, contents.callees)
            LIST_PUSH(wanted, *callee);
    }
}

Table waits_place(HostEditList *edits, const Unit *unit, const Decisions *decisions)
{
    Placer placer = {decisions, .edits = edits};
    find_functions(&placer, unit);
    choose_functions(&placer);
    FOR_EACH (function, placer.functions)
        if ((*function)->is_treated)
            treat(&placer, *function);
    return placer.regions_ahead;
}
