/* Loop transformations for a host compiler that would ignore them. The loops are replaced by ones
 * that count logical iterations, and the innermost computes the user's variables from the counts.
 * Nothing stands before or between them, so a directive around them can still share them. */
#include "ast/constant.h"
#include "planner/transcribe/transcriber.h"

typedef struct {
    const CanonicalLoop *source;
    const char *counter, *count, *step;
} CountedLoop;

typedef LIST(CountedLoop) CountedLoopList;

static CountedLoop count_loop(Transcriber *transcriber, const CanonicalLoop *loop)
{
    bool ascends = loop->comparison == LOOP_LESS || loop->comparison == LOOP_LESS_EQUAL;
    bool is_inclusive =
        loop->comparison == LOOP_LESS_EQUAL || loop->comparison == LOOP_GREATER_EQUAL;
    const char *widen = loop->variable->type->kind == TYPE_POINTER ? "" : "(long)";
    const char *step = arena_format("(%s(long)(%s))", loop->subtracts ? "-" : "",
                                    loop->step ? expr_spelling(loop->step) : "1");
    const char *distance = arena_format("%s(%s) - %s(%s)", widen, expr_spelling(loop->upper), widen,
                                        expr_spelling(loop->lower));
    const char *rounding = is_inclusive ? "" : ascends ? " - 1" : " + 1";
    return (CountedLoop){
        .source = loop,
        .counter = transcriber_name(transcriber, "iteration"),
        .count = arena_format("((%s + %s%s) / %s)", distance, step, rounding, step),
        .step = step,
    };
}

static void write_forward(HostCode *code, const CountedLoop *loop)
{
    const char *name = loop->counter;
    host_code_line(code, "for (long %s = 0; %s < %s; %s++)", name, name, loop->count, name);
}

static void write_reversed(HostCode *code, const CountedLoop *loop)
{
    const char *name = loop->counter;
    host_code_line(code, "for (long %s = %s - 1; %s >= 0; %s--)", name, loop->count, name, name);
}

static void write_interchanged(HostCode *code, const Directive *directive, CountedLoopList loops)
{
    const Clause *permutation = directive_clause(directive, CLAUSE_PERMUTATION);
    for (size_t i = 0; i < loops.count; i++) {
        int64_t position = (int64_t)(loops.count - i);
        if (permutation)
            constant_integer(permutation->values.items[i].expr, &position);
        write_forward(code, &loops.items[position - 1]);
    }
}

static void write_tiled(HostCode *code, const Directive *directive, CountedLoopList loops)
{
    const Operand *sizes = directive_clause(directive, CLAUSE_SIZES)->values.items;
    for (size_t i = 0; i < loops.count; i++) {
        const char *name = loops.items[i].counter;
        host_code_line(code, "for (long %s_tile = 0; %s_tile < %s; %s_tile += (%s))", name, name,
                       loops.items[i].count, name, sizes[i].text);
    }
    for (size_t i = 0; i < loops.count; i++) {
        const char *name = loops.items[i].counter, *count = loops.items[i].count;
        const char *end = arena_format("%s_tile + (%s)", name, sizes[i].text);
        host_code_line(code, "for (long %s = %s_tile; %s < (%s < %s ? %s : %s); %s++)", name, name,
                       name, end, count, end, count, name);
    }
}

/* Whether the loops stand in the text as they are, and not as another transformation's result. */
static bool is_plain_nest(const Stmt *stmt)
{
    const LoopNest *nest = stmt->directive.directive->nest;
    Stmt *next = stmt->directive.body;
    FOR_EACH (loop, nest->loops) {
        if (directive_sole_statement(next) != loop->stmt || !loop->is_rectangular)
            return false;
        next = loop->stmt->loop.body;
    }
    return true;
}

static void write_iteration(Transcriber *transcriber, const LoopNest *nest, CountedLoopList loops)
{
    HostCode *code = transcriber->code;
    host_code_open_block(code);
    FOR_EACH (loop, loops) {
        const Decl *variable = loop->source->variable;
        host_code_line(
            code, "__typeof__(%s) %s = (%s) + %s * %s;",
            loop->source->declares_variable ? type_spelling(variable->type) : variable->name,
            variable->name, expr_spelling(loop->source->lower), loop->counter, loop->step);
    }
    transcribe_text(transcriber, nest->body, nest->body->span.begin, nest->body->span.end);
}

void transcribe_transformation(Transcriber *transcriber, Stmt *stmt)
{
    HostCode *code = transcriber->code;
    const Directive *directive = stmt->directive.directive;
    if (directive->kind == DIRECTIVE_UNROLL || !is_plain_nest(stmt)) {
        /* A program may not rely on the order within tiles, which the loops themselves respect. */
        if (!directive_is(directive, ON(UNROLL) | ON(TILE)))
            error_at(directive->at, "'%s' needs plain, perfectly nested loops with fixed bounds",
                     directive_name(directive->kind));
        transcribe_body(transcriber, stmt);
        return;
    }
    CountedLoopList loops = {0};
    FOR_EACH (loop, directive->nest->loops)
        LIST_PUSH(loops, count_loop(transcriber, loop));
    if (directive->kind == DIRECTIVE_TILE)
        write_tiled(code, directive, loops);
    else if (directive->kind == DIRECTIVE_INTERCHANGE)
        write_interchanged(code, directive, loops);
    else
        write_reversed(code, loops.items);
    write_iteration(transcriber, directive->nest, loops);
}
