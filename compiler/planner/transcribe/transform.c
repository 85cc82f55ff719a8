/* Loop transformations for a host compiler that would ignore them: the generated loops as text,
 * with the user's bodies copied into them. Nothing stands before or between the loops, so a
 * directive around them can still share them. */
#include "openmp/transform.h"
#include "planner/transcribe/transcriber.h"

static void write_stmt(Transcriber *transcriber, Stmt *stmt, bool is_in_loop);

/* The parts of its head stand bare, as OpenMP's canonical form asks. */
static void write_loop(Transcriber *transcriber, Stmt *loop)
{
    const Decl *counter = loop->loop.init->decls.items[0];
    const char *name = expression_spell_variable(counter);
    const Expr *next = loop->loop.step->assign.value;
    host_code_line(transcriber->code, "for (long %s = %s; %s < %s; %s += %s)", name,
                   expression_spell(counter->initializer->items.items[0].value), name,
                   expression_spell(loop->loop.condition->binary.right), name,
                   expression_spell(next->binary.right));
    write_stmt(transcriber, loop->loop.body, true);
}

/* In an iteration a new variable hides the user's, so that threads need not be told of it. */
static void write_assignment(HostCode *code, const Expr *assignment, bool is_in_loop,
                             bool is_declared)
{
    const Decl *variable = assignment->assign.target->decl;
    const char *name = expression_spell_variable(variable);
    const char *value = expression_spell(assignment->assign.value);
    if (is_in_loop)
        host_code_line(code, "__attribute__((unused)) __typeof__(%s) %s = %s;",
                       is_declared ? type_spelling(variable->type) : name, name, value);
    else
        host_code_line(code, "%s = %s;", name, value);
}

static void write_block(Transcriber *transcriber, StmtList block, bool is_in_loop)
{
    HostCode *code = transcriber->code;
    int depth = code->depth;
    host_code_open_block(code);
    FOR_EACH (stmt, block) {
        if ((*stmt)->is_generated && (*stmt)->kind == STMT_EXPRESSION)
            write_assignment(code, (*stmt)->expr, is_in_loop,
                             stmt != block.items && stmt[-1]->kind == STMT_DECLARATION);
        else if ((*stmt)->kind != STMT_DECLARATION)
            write_stmt(transcriber, *stmt, is_in_loop);
    }
    host_code_close_to(code, depth);
}

static void write_stmt(Transcriber *transcriber, Stmt *stmt, bool is_in_loop)
{
    if (!stmt->is_generated) {
        transcribe_text(transcriber, stmt, stmt->span.begin, stmt->span.end);
    } else if (stmt->kind == STMT_FOR) {
        write_loop(transcriber, stmt);
    } else if (stmt->kind == STMT_IF) {
        host_code_line(transcriber->code, "if %s", expression_spell(stmt->branch.condition));
        write_stmt(transcriber, stmt->branch.then, is_in_loop);
    } else {
        write_block(transcriber, stmt->block, is_in_loop);
    }
}

void transcribe_transformation(Transcriber *transcriber, Stmt *stmt)
{
    const Directive *directive = stmt->directive.directive;
    if (!directive->generated)
        transcribe_body(transcriber, stmt);
    else
        write_stmt(transcriber,
                   transform_shared_depth(directive) ? directive->generated_loops
                                                     : directive->generated,
                   false);
}
