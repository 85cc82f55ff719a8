/* Expressions, with the parentheses that precedence asks for and those that a reader does. */
#include "print/printer.h"

#include "ir/builtin.h"

#include <string.h>

/* Those of the binary operators are in IR_OPERATORS. */
enum { LOOSEST = 0, CONDITIONAL = 3, SHIFT = 11, PREFIX = 14, POSTFIX = 15 };

static void print(Printer *printer, const IrExpr *expr, int least);

static void open_if(Printer *printer, bool needed)
{
    fputs(needed ? "(" : "", printer->out);
}

static void close_if(Printer *printer, bool needed)
{
    fputs(needed ? ")" : "", printer->out);
}

static const IrExpr *operand(const IrExpr *expr, size_t index)
{
    return expr->operands.items[index];
}

static bool is_pointer(const IrExpr *expr)
{
    return expr->type->kind == IR_POINTER;
}

/* Places --------------------------------------------------------------------------------------- */

static IrSpace place_space(const Printer *printer, const IrExpr *place)
{
    if (!place->operands.count)
        return IR_SPACE_PRIVATE;
    const IrExpr *base = operand(place, 0);
    return is_pointer(base) ? type_space(printer, base->type) : place_space(printer, base);
}

static void print_cast(Printer *printer, const IrExpr *cast, const char *type, int least);
static void print_place(Printer *printer, const IrExpr *place, int least);

/* What `[]`, `->` or `*` is applied to. A cast there may be a pun. */
static void print_base(Printer *printer, const IrExpr *base, int least)
{
    if (!is_pointer(base))
        print_place(printer, base, least);
    else if (base->kind == IR_CAST)
        print_cast(printer, base, type_name_aliasing(printer, base->type), least);
    else
        print(printer, base, least);
}

static void print_index(Printer *printer, const IrExpr *index)
{
    bool is_small = index->kind == IR_INTEGER_CONSTANT && index->integer <= INT32_MAX;
    print(printer, is_small ? ir_int((int)index->integer) : index, LOOSEST);
}

/* The place itself, and not an access to it. */
static void print_place(Printer *printer, const IrExpr *place, int least)
{
    if (place->kind == IR_VARIABLE) {
        fputs(name_of(printer, place->variable), printer->out);
    } else if (place->kind == IR_GLOBAL) {
        fputs(name_global(printer, place->global), printer->out);
    } else if (place->kind == IR_DEREFERENCE) {
        open_if(printer, least > PREFIX);
        fputc('*', printer->out);
        print_base(printer, operand(place, 0), PREFIX);
        close_if(printer, least > PREFIX);
    } else if (place->kind == IR_ELEMENT) {
        print_base(printer, operand(place, 0), POSTFIX);
        fputc('[', printer->out);
        print_index(printer, operand(place, 1));
        fputc(']', printer->out);
    } else {
        const IrExpr *record = operand(place, 0);
        bool is_indirect = record->kind == IR_DEREFERENCE;
        print_base(printer, is_indirect ? operand(record, 0) : record, POSTFIX);
        name_record(printer, record->type);
        fprintf(printer->out, "%s%s", is_indirect ? "->" : ".",
                name_of(printer, &record->type->record.fields.items[place->field]));
    }
}

/* The place as it is read or assigned. */
static void print_object(Printer *printer, const IrExpr *place, int least)
{
    if (!place->is_volatile || !ir_is_scalar(place->type)) {
        print_place(printer, place, least);
        return;
    }
    const char *space = type_space_qualifier(printer, place_space(printer, place));
    open_if(printer, least > PREFIX);
    fprintf(printer->out, "*(%s)&",
            type_declare(printer, place->type, arena_format("volatile %s", space), "*"));
    print_place(printer, place, PREFIX);
    close_if(printer, least > PREFIX);
}

static void print_checked(Printer *printer, const IrExpr *place, bool is_write)
{
    fputs("(*", printer->out);
    checked_open(printer, place, is_write);
    fputc('&', printer->out);
    print_object(printer, place, PREFIX);
    fputs("))", printer->out);
}

static bool is_through_any(const Printer *printer, const IrExpr *place)
{
    return place_space(printer, place) == IR_SPACE_ANY;
}

static bool is_accessed_alike(const IrExpr *a, const IrExpr *b)
{
    return ir_same_type(a->type, b->type) && a->is_volatile == b->is_volatile;
}

/* Prints a call of the thin layer's macro for loads or stores, up to the place. */
static void open_any_access(Printer *printer, const char *macro, const IrExpr *place)
{
    size_t number = 0;
    while (number < printer->accessed.count &&
           !is_accessed_alike(printer->accessed.items[number], place))
        number++;
    if (number == printer->accessed.count)
        LIST_PUSH(printer->accessed, place);
    fprintf(printer->out, "%s(%zu, ", macro, number);
    print_object(printer, place, LOOSEST);
}

static void print_load(Printer *printer, const IrExpr *place, int least)
{
    if (is_through_any(printer, place)) {
        open_any_access(printer, "ompicc_load", place);
        fputc(')', printer->out);
    } else if (checked_applies(printer, place)) {
        print_checked(printer, place, false);
    } else {
        print_object(printer, place, least);
    }
}

static void print_address(Printer *printer, const IrExpr *place, int least)
{
    if (place->kind == IR_DEREFERENCE ||
        (place->kind == IR_ELEMENT && ir_is_constant(operand(place, 1), 0))) {
        print_base(printer, operand(place, 0), least);
        return;
    }
    open_if(printer, least > PREFIX);
    fputc('&', printer->out);
    print_place(printer, place, PREFIX);
    close_if(printer, least > PREFIX);
}

/* Operators ------------------------------------------------------------------------------------ */

/* The thin layer's macro that takes a pointer from one space to another, or NULL. */
static const char *space_conversion(const Printer *printer, const IrType *from, const IrType *to)
{
    IrSpace source = type_space(printer, from), target = type_space(printer, to);
    if (source == target)
        return NULL;
    if (target != IR_SPACE_ANY)
        return source == IR_SPACE_ANY ? "ompicc_untag" : "(unsigned long)";
    return source == IR_SPACE_TEAM      ? "ompicc_tag_team"
           : source == IR_SPACE_PRIVATE ? "ompicc_tag_private"
                                        : NULL;
}

static void print_cast(Printer *printer, const IrExpr *cast, const char *type, int least)
{
    const IrExpr *value = operand(cast, 0);
    const char *through = NULL;
    if (is_pointer(cast) && is_pointer(value)) {
        if (printer->options.dialect != OMPICC_OPENCL &&
            ir_same_type(cast->type->pointer.target, value->type->pointer.target)) {
            print(printer, value, least);
            return;
        }
        through = space_conversion(printer, value->type, cast->type);
    } else if (is_pointer(cast) || is_pointer(value)) {
        const IrType *number = is_pointer(cast) ? value->type : cast->type;
        through = number->kind != IR_INTEGER || number->size < 8 ? "(unsigned long)" : NULL;
    }
    bool is_macro = through && *through != '(';
    open_if(printer, least > PREFIX);
    fprintf(printer->out, "(%s)%s", type, through ? through : "");
    open_if(printer, is_macro);
    print(printer, value, is_macro ? LOOSEST : PREFIX);
    close_if(printer, is_macro);
    close_if(printer, least > PREFIX);
}

static void print_constant(Printer *printer, const IrExpr *constant, int least)
{
    const char *text = constant_spelling(printer, constant);
    bool needed = least > PREFIX && (*text == '-' || is_pointer(constant));
    fprintf(printer->out, needed ? "(%s)" : "%s", text);
}

static void print_unary(Printer *printer, const IrExpr *expr, int least)
{
    const IrExpr *inner = operand(expr, 0);
    bool could_fuse = expr->op == IR_NEGATE && !ir_is_place(inner);
    open_if(printer, least > PREFIX);
    fputs(ir_operator_spelling(expr->op), printer->out);
    print(printer, inner, could_fuse ? POSTFIX : PREFIX);
    close_if(printer, least > PREFIX);
}

/* Few readers know how shifts, bitwise operators and `||` bind, and compilers warn of them. */
static int operand_precedence(IrOperator op, const IrExpr *inner, int needed)
{
    bool is_obscure = (op >= IR_BIT_AND && op <= IR_BIT_OR) || ir_operator_precedence(op) == SHIFT;
    if (inner->kind != IR_BINARY || inner->op == op)
        return needed;
    return is_obscure || (op == IR_OR && inner->op == IR_AND) ? PREFIX : needed;
}

static void print_binary(Printer *printer, const IrExpr *expr, int least)
{
    const IrExpr *left = operand(expr, 0), *right = operand(expr, 1);
    int precedence = ir_operator_precedence(expr->op);
    open_if(printer, least > precedence);
    print(printer, left, operand_precedence(expr->op, left, precedence));
    fprintf(printer->out, " %s ", ir_operator_spelling(expr->op));
    print(printer, right, operand_precedence(expr->op, right, precedence + 1));
    close_if(printer, least > precedence);
}

static void print_select(Printer *printer, const IrExpr *expr, int least)
{
    open_if(printer, least > CONDITIONAL);
    print(printer, operand(expr, 0), CONDITIONAL + 1);
    fputs(" ? ", printer->out);
    print(printer, operand(expr, 1), CONDITIONAL + 1);
    fputs(" : ", printer->out);
    print(printer, operand(expr, 2), CONDITIONAL);
    close_if(printer, least > CONDITIONAL);
}

/* Calls ---------------------------------------------------------------------------------------- */

static const char *builtin_spelling(const Printer *printer, IrBuiltin builtin)
{
    static const char prefix[] = "ompicc_";
    enum ompicc_dialect dialect = printer->options.dialect;
    const char *name = ir_builtin_name(builtin);
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        return name;
    /* The rest is libm: the vendor's, unless the thin layer has its own. */
    const char *own = intern(arena_format("%s%s", prefix, name));
    if (layer_provides(dialect, own))
        return own;
    if (dialect == OMPICC_CPU)
        return arena_format("__builtin_%s", name);
    bool is_overloaded = dialect == OMPICC_OPENCL && ir_builtin_parameter(builtin, 0)->size == 4;
    return is_overloaded ? arena_string(name, strlen(name) - 1) : name;
}

static void print_arguments(Printer *printer, const char *first, IrExprList arguments)
{
    fprintf(printer->out, "(%s", first);
    for (size_t i = 0; i < arguments.count; i++) {
        fputs(i || *first ? ", " : "", printer->out);
        print(printer, arguments.items[i], LOOSEST);
    }
    fputc(')', printer->out);
}

/* Returns false unless it asks about the grid, and the dialect has words for that. */
static bool print_grid_question(Printer *printer, IrBuiltin builtin, IrExprList arguments)
{
    static const struct {
        IrBuiltin builtin;
        const char *spellings[OMPICC_DIALECT_COUNT];
    } questions[] = {
        {IR_BUILTIN_ompicc_group_id,
         {[OMPICC_OPENCL] = "get_group_id", [OMPICC_CUDA] = "blockIdx"}},
        {IR_BUILTIN_ompicc_group_count,
         {[OMPICC_OPENCL] = "get_num_groups", [OMPICC_CUDA] = "gridDim"}},
        {IR_BUILTIN_ompicc_local_id,
         {[OMPICC_OPENCL] = "get_local_id", [OMPICC_CUDA] = "threadIdx"}},
        {IR_BUILTIN_ompicc_local_size,
         {[OMPICC_OPENCL] = "get_local_size", [OMPICC_CUDA] = "blockDim"}},
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const char *spelling = questions[i].spellings[printer->options.dialect];
        if (questions[i].builtin != builtin || !spelling)
            continue;
        int axis = (int)(arguments.items[0]->integer % 3);
        if (printer->options.dialect == OMPICC_CUDA)
            fprintf(printer->out, "%s.%c", spelling, "xyz"[axis]);
        else
            fprintf(printer->out, "(uint)%s(%d)", spelling, axis);
        return true;
    }
    return false;
}

static void print_builtin(Printer *printer, IrBuiltin builtin, IrExprList arguments)
{
    if (print_grid_question(printer, builtin, arguments))
        return;
    fputs(builtin_spelling(printer, builtin), printer->out);
    /* OpenCL's atomics are macros, which cannot find out a pointer's space. */
    const char *space = "";
    if (printer->options.dialect == OMPICC_OPENCL && ir_builtin_kind(builtin) == BUILTIN_EFFECT &&
        arguments.count && is_pointer(arguments.items[0]))
        space = type_space(printer, arguments.items[0]->type) == IR_SPACE_TEAM ? "local" : "global";
    print_arguments(printer, space, arguments);
}

static void print_callee(Printer *printer, const IrStmt *call)
{
    if (call->call.function) {
        fputs(name_function(printer, call->call.function), printer->out);
        return;
    }
    const char *parameters = call->arguments.count ? "" : "void";
    FOR_EACH (argument, call->arguments)
        parameters = arena_format("%s%s%s", parameters, *parameters ? ", " : "",
                                  type_name(printer, (*argument)->type));
    fprintf(printer->out, "((%s)",
            type_declare(printer, call->call.result, "", arena_format("(*)(%s)", parameters)));
    print(printer, call->value, PREFIX);
    fputc(')', printer->out);
}

static void print(Printer *printer, const IrExpr *expr, int least)
{
    switch (expr->kind) {
    case IR_INTEGER_CONSTANT:
    case IR_FLOAT_CONSTANT:
        print_constant(printer, expr, least);
        break;
    case IR_VARIABLE:
    case IR_GLOBAL:
    case IR_DEREFERENCE:
    case IR_ELEMENT:
    case IR_MEMBER:
        print_load(printer, expr, least);
        break;
    case IR_ADDRESS:
        print_address(printer, operand(expr, 0), least);
        break;
    case IR_FUNCTION_ADDRESS:
        fprintf(printer->out, "(unsigned long)%s", name_function(printer, expr->function));
        break;
    case IR_UNARY:
        print_unary(printer, expr, least);
        break;
    case IR_BINARY:
        print_binary(printer, expr, least);
        break;
    case IR_SELECT:
        print_select(printer, expr, least);
        break;
    case IR_CAST:
        print_cast(printer, expr, type_name(printer, expr->type), least);
        break;
    case IR_PURE_CALL:
        print_builtin(printer, expr->builtin, expr->operands);
        break;
    }
}

void expr_print(Printer *printer, const IrExpr *expr)
{
    print(printer, expr, LOOSEST);
}

/* Assignments ---------------------------------------------------------------------------------- */

void expr_print_source(Printer *printer, const IrStmt *stmt)
{
    if (stmt->kind == IR_ASSIGN) {
        print(printer, stmt->value, LOOSEST);
    } else if (stmt->kind == IR_EFFECT) {
        print_builtin(printer, stmt->builtin, stmt->arguments);
    } else {
        print_callee(printer, stmt);
        print_arguments(printer, "", stmt->arguments);
    }
}

static bool is_update(const IrStmt *stmt)
{
    const IrExpr *value = stmt->value;
    if (stmt->kind != IR_ASSIGN || value->kind != IR_BINARY || stmt->target->is_volatile)
        return false;
    bool has_compound =
        value->op <= IR_SHIFT_RIGHT || (value->op >= IR_BIT_AND && value->op <= IR_BIT_OR);
    return has_compound && ir_same_expr(stmt->target, operand(value, 0));
}

static void print_update(Printer *printer, const IrExpr *target, const IrExpr *value)
{
    const char *op = ir_operator_spelling(value->op);
    if ((value->op == IR_ADD || value->op == IR_SUBTRACT) && ir_is_constant(operand(value, 1), 1)) {
        print_object(printer, target, POSTFIX);
        fprintf(printer->out, "%s%s", op, op);
    } else {
        print_object(printer, target, LOOSEST);
        fprintf(printer->out, " %s= ", op);
        print(printer, operand(value, 1), LOOSEST);
    }
}

void expr_print_action(Printer *printer, const IrStmt *stmt)
{
    if (!stmt->target) {
        expr_print_source(printer, stmt);
    } else if (is_through_any(printer, stmt->target)) {
        open_any_access(printer, "ompicc_store", stmt->target);
        fputs(", ", printer->out);
        expr_print_source(printer, stmt);
        fputc(')', printer->out);
    } else if (checked_applies(printer, stmt->target)) {
        print_checked(printer, stmt->target, true);
        fputs(" = ", printer->out);
        expr_print_source(printer, stmt);
    } else if (is_update(stmt)) {
        print_update(printer, stmt->target, stmt->value);
    } else {
        print_object(printer, stmt->target, LOOSEST);
        fputs(" = ", printer->out);
        expr_print_source(printer, stmt);
    }
}
