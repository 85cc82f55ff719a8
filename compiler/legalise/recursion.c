/* Recursion, which OpenCL forbids and for which CUDA's own stack is small and unchecked.
 *
 * The functions of one cycle move into a single function, with their variables in frames on the
 * device stack. There a call pushes a frame and jumps, and a return jumps to the place that the
 * frame names. What is left of each function pushes the first frame, for callers outside the cycle.
 *
 * The cpu module uses the thread's own stack, and only checks that some is left. */
#include "legalise/legalise.h"

#include "base/arena.h"

/* The fields of a frame. `locals` is a union, with a struct for each function. */
enum { FRAME_CALLER, FRAME_RESUME, FRAME_LOCALS };
enum { NO_RESUME = 0 };

typedef struct {
    IrFunction *function;
    size_t index;             /* In the cycle, and in the union. */
    IrType *locals;           /* The parameters come first, then the result if there is one. */
    IrVariableList variables; /* One for each field; NULL for the result. */
    IrLabel *start;
} Member;

typedef struct {
    Program *program;
    Table members; /* From IrFunction. */
    IrType *frame_type, *frame_pointer;
    IrVariable *frame;  /* That of the function that is running. */
    IrVariable *callee; /* That of the one that it is about to call, or has just called. */
    IrLabel *leave;
    LIST(IrLabel *) resumes;
    const Member *current;
} Cycle;

static void add_local(Member *member, IrVariable *variable, const char *name, IrType *type)
{
    ir_record_append(member->locals, name, type);
    LIST_PUSH(member->variables, variable);
}

static bool take_declaration(const IrBuilder *out, IrStmt *stmt, void *member)
{
    (void)out;
    if (stmt->kind == IR_DECLARE)
        add_local(member, stmt->variable, stmt->variable->name, stmt->variable->type);
    return stmt->kind == IR_DECLARE;
}

static Member *new_member(Cycle *cycle, IrFunction *function, size_t index)
{
    Member *member =
        NEW(Member, function, index, .start = ir_new_label(function->name),
            .locals = ir_record_type(arena_format("%s_locals", function->name), false));
    FOR_EACH (parameter, function->parameters)
        add_local(member, *parameter, (*parameter)->name, (*parameter)->type);
    if (function->result->kind != IR_VOID)
        add_local(member, NULL, "result", function->result);
    ir_rewrite_block(&cycle->program->unit, &function->body, take_declaration, member);
    table_put(&cycle->members, function, member);
    return member;
}

static void lay_out_frame(Cycle *cycle, IrFunctionList functions)
{
    IrType *locals = ir_record_type("locals", true);
    for (size_t i = 0; i < functions.count; i++)
        ir_record_append(locals, functions.items[i]->name,
                         new_member(cycle, functions.items[i], i)->locals);
    cycle->frame_type = ir_record_type("frame", false);
    cycle->frame_pointer = ir_pointer_type_in(cycle->frame_type, IR_SPACE_GLOBAL);
    ir_record_append(cycle->frame_type, "caller", cycle->frame_pointer);
    ir_record_append(cycle->frame_type, "resume", IR_INT);
    ir_record_append(cycle->frame_type, "locals", locals);
}

static IrExpr *frame_field(IrVariable *frame, size_t field)
{
    return ir_member(ir_dereference(ir_variable(frame)), field);
}

static IrExpr *local(IrVariable *frame, const Member *member, size_t field)
{
    return ir_member(ir_member(frame_field(frame, FRAME_LOCALS), member->index), field);
}

static IrExpr *result(IrVariable *frame, const Member *member)
{
    return local(frame, member, member->function->parameters.count);
}

static void emit_allocation(const Cycle *cycle, const IrBuilder *out, IrVariable *frame,
                            const Member *member)
{
    uint64_t header = cycle->frame_type->record.fields.items[FRAME_LOCALS].offset;
    QUOTE(out, "$1 = ompicc_stack_allocate($2);", frame, header + member->locals->size);
}

static void emit_arguments(const IrBuilder *out, IrVariable *frame, const Member *member,
                           IrExprList arguments)
{
    for (size_t i = 0; i < arguments.count; i++)
        ir_assign(out, local(frame, member, i), arguments.items[i]);
}

static void emit_jump_call(Cycle *cycle, const IrBuilder *out, IrStmt *call, const Member *member)
{
    IrLabel *resume = ir_new_label(arena_format("after_%s", member->function->name));
    LIST_PUSH(cycle->resumes, resume);
    emit_allocation(cycle, out, cycle->callee, member);
    QUOTE(out, "if ($1) return;", stop_flag(cycle->program));
    emit_arguments(out, cycle->callee, member, call->arguments);
    QUOTE(out, "$1 = $2; $3 = $4; $2 = $5;", frame_field(cycle->callee, FRAME_CALLER), cycle->frame,
          frame_field(cycle->callee, FRAME_RESUME), cycle->resumes.count, cycle->callee);
    ir_emit(out, IR_GOTO)->label = member->start;
    ir_emit(out, IR_LABEL)->label = resume;
    if (call->target)
        ir_assign(out, call->target, result(cycle->callee, member));
}

static bool lower_stmt(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Cycle *cycle = context;
    if (stmt->kind == IR_RETURN) {
        if (stmt->value)
            ir_assign(out, result(cycle->frame, cycle->current), stmt->value);
        ir_emit(out, IR_GOTO)->label = cycle->leave;
        return true;
    }
    const Member *member =
        stmt->kind == IR_CALL ? table_get(&cycle->members, stmt->call.function) : NULL;
    if (member)
        emit_jump_call(cycle, out, stmt, member);
    return member;
}

static void emit_member(Cycle *cycle, const IrBuilder *out, const Member *member)
{
    Table places = {0};
    for (size_t i = 0; i < member->variables.count; i++)
        if (member->variables.items[i])
            table_put(&places, member->variables.items[i], local(cycle->frame, member, i));
    IrBlock body = member->function->body;
    ir_substitute(body, &places);
    cycle->current = member;
    ir_rewrite_block(out->unit, &body, lower_stmt, cycle);
    ir_emit(out, IR_LABEL)->label = member->start;
    ir_emit(out, IR_BLOCK)->body = body;
    ir_emit(out, IR_GOTO)->label = cycle->leave;
}

static void emit_case(const IrBuilder *out, IrStmt *choice, size_t number, IrLabel *label)
{
    IrBuilder cases = ir_into(out, &choice->body);
    ir_emit(&cases, IR_CASE)->value = ir_int((int)number);
    ir_emit(&cases, IR_GOTO)->label = label;
}

/* A frame that has been released stays intact until the caller has read the result. */
static void emit_leave(Cycle *cycle, const IrBuilder *out)
{
    ir_emit(out, IR_LABEL)->label = cycle->leave;
    QUOTE(out, "$1 = $2; $2 = $3; ompicc_stack_release($1);", cycle->callee, cycle->frame,
          frame_field(cycle->callee, FRAME_CALLER));
    IrStmt *choice = ir_emit(out, IR_SWITCH);
    choice->value = frame_field(cycle->callee, FRAME_RESUME);
    for (size_t i = 0; i < cycle->resumes.count; i++)
        emit_case(out, choice, i + 1, cycle->resumes.items[i]);
}

/* void run(int function, struct frame *frame) */
static IrFunction *build_runner(Cycle *cycle, IrFunctionList functions)
{
    const IrFunction *first = functions.items[0];
    IrFunction *runner = NEW(IrFunction, intern(arena_format("%s_cycle", first->name)), first->at,
                             .result = ir_void_type(), .is_defined = true);
    IrBuilder out = {&cycle->program->unit, &runner->body, first->at};
    IrVariable *which = ir_new_variable("function", IR_INT);
    cycle->frame = ir_new_variable("frame", cycle->frame_pointer);
    LIST_PUSH(runner->parameters, which);
    LIST_PUSH(runner->parameters, cycle->frame);
    cycle->callee = ir_declare(&out, "callee", cycle->frame_pointer);
    cycle->leave = ir_new_label("leave");

    IrStmt *choice = ir_emit(&out, IR_SWITCH);
    choice->value = ir_variable(which);
    FOR_EACH (function, functions) {
        const Member *member = table_get(&cycle->members, *function);
        emit_case(&out, choice, member->index, member->start);
        emit_member(cycle, &out, member);
    }
    emit_leave(cycle, &out);
    return runner;
}

static void build_entrance(Cycle *cycle, const Member *member, IrFunction *runner)
{
    IrFunction *function = member->function;
    function->body = (IrBlock){0};
    IrBuilder out = {&cycle->program->unit, &function->body, function->at};
    IrExpr *value = NULL;
    if (function->result->kind != IR_VOID) {
        value = ir_variable(ir_declare(&out, "result", function->result));
        ir_emit(&out, IR_ZERO)->target = ir_copy_expr(value);
    }
    IrVariable *frame = ir_declare(&out, "frame", cycle->frame_pointer);
    emit_allocation(cycle, &out, frame, member);

    IrBlock call = {0};
    IrBuilder calling = ir_into(&out, &call);
    IrExprList arguments = {0};
    FOR_EACH (parameter, function->parameters)
        LIST_PUSH(arguments, ir_variable(*parameter));
    emit_arguments(&calling, frame, member, arguments);
    QUOTE(&calling, "$1 = 0; $2 = $3; $4($5, $6);", frame_field(frame, FRAME_CALLER),
          frame_field(frame, FRAME_RESUME), NO_RESUME, runner, member->index, frame);
    if (value)
        ir_assign(&calling, ir_copy_expr(value), result(frame, member));
    QUOTE(&out, "if (!$1) $2", stop_flag(cycle->program), &call);
    ir_emit(&out, IR_RETURN)->value = value;
}

void recursion_lower(Program *program)
{
    Table cycles = graph_cycles(&program->unit);
    IrFunctionList functions = graph_post_order(program->roots);
    FOR_EACH (function, functions) {
        const IrFunctionList *members = table_get(&cycles, *function);
        if (!members || members->items[0] != *function)
            continue;
        Cycle cycle = {.program = program};
        lay_out_frame(&cycle, *members);
        IrFunction *runner = build_runner(&cycle, *members);
        FOR_EACH (member, *members)
            build_entrance(&cycle, table_get(&cycle.members, *member), runner);
    }
    program_prune(program);
}

static bool calls_unknown(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_CALL && !(stmt->call.function && stmt->call.function->is_defined);
}

void recursion_guard(Program *program)
{
    Table cycles = graph_cycles(&program->unit);
    IrFunctionList functions = graph_post_order(program->roots);
    FOR_EACH (each, functions) {
        IrFunction *function = *each;
        bool may_recur =
            table_get(&cycles, function) || ir_any_stmt(function->body, calls_unknown, NULL);
        if (function->is_kernel || !may_recur)
            continue;
        IrBlock check = {0};
        IrBuilder out = {&program->unit, &check, function->at};
        QUOTE(&out, "if (ompicc_stack_is_low()) ompicc_stack_exhausted(0);");
        ir_prepend(&function->body, check);
    }
}
